import pytest

from oddeven.coaching.accuracy import accuracy
from oddeven.coaching.chances import Sides
from oddeven.coaching.falls import Cause, Prospect, falls_in
from oddeven.coaching.mistakes import Weighed
from oddeven.wording.mistakes import MistakeKind


def chart(*chances):
    return [Prospect(10 * index, chance) for index, chance in enumerate(chances)]


def far_cards(count, cost):
    sides = Sides(take=0.8 - cost, turn=0.8, error=0)
    return [Weighed(move, MistakeKind.FAR_CARD, True, sides, True) for move in range(count)]


@pytest.mark.parametrize(
    ("count", "cause"), [(1, Cause.LUCK), (6, Cause.RUN_AND_LUCK), (14, Cause.RUN)]
)
def test_a_fall_is_put_down_to_decisions_as_far_as_their_costs_add_up_to_it(count, cause):
    (fall,) = falls_in(chart(0.9, 0.7, 0.4), [], far_cards(count, 0.03), first_open=99)
    assert fall.cause is cause
    assert cause is Cause.LUCK or f", {count} times," in str(fall.phrase)


def test_a_fall_runs_through_a_small_recovery_but_not_a_large_one():
    falls = falls_in(chart(0.9, 0.75, 0.85, 0.6, 0.95, 0.85, 0.1), [], [], first_open=99)
    assert [(fall.start.chance, fall.end.chance) for fall in falls] == [(0.9, 0.6), (0.95, 0.1)]


def test_luck_is_not_blamed_once_every_card_has_been_seen():
    (fall,) = falls_in(chart(0.9, 1.0, 1.0, 0.0), [], [], first_open=10)
    assert fall.cause is Cause.UNSETTLED


def test_accuracy_charges_for_lost_odds_and_not_for_a_low_chance():
    assert accuracy([]) == accuracy([(0.1, 0.1), (0.5, 0.6)]) == 100
    assert 100 > accuracy([(0.9, 0.8)]) > accuracy([(1, 0)]) > accuracy([(0.9, 0.8)] * 10)
