from dataclasses import replace

import pytest

from oddeven.coaching.advice import Advice
from oddeven.coaching.chances import NOT_KNOWN, WON, Chance
from oddeven.coaching.falls import Cause, Prospect, falls_in
from oddeven.coaching.mistakes import Weighed, accuracy
from oddeven.engine.free_cells import TURN
from oddeven.table import Table
from oddeven.wording.mistakes import MistakeKind


def tables(*unturned):
    return [Table((), (), (0,) * 8, cards, redeals_left=1) for cards in unturned]


FLIPS = tables(*range(95, 0, -1))


def chart(*chances):
    return [Prospect(10 * index, chance) for index, chance in enumerate(chances)]


def take(at, better, made, own=True, by_steps=True):
    advice = Advice(TURN, Chance(better, better), Chance(made, made))
    return Weighed(at, own, MistakeKind.FAR_CARD, False, by_steps, advice)


def cause(prospects, weighed=(), costly=(), seen=FLIPS):
    (fall,) = falls_in(prospects, seen, weighed, costly)
    return fall.cause


@pytest.mark.parametrize(
    ("count", "expected"), [(1, Cause.UNSETTLED), (6, Cause.RUN_AND_LUCK), (14, Cause.RUN)]
)
def test_a_fall_is_put_down_to_moves_as_far_as_their_costs_add_up_to_it(count, expected):
    takes = [take(at, 0.8, 0.77) for at in range(count)]
    (fall,) = falls_in(chart(0.9, 0.7, 0.4), FLIPS, takes, [])
    assert (fall.cause, fall.count, fall.costliest) == (expected, count, 0)


def test_a_fall_is_luck_alone_only_if_every_press_in_it_followed_the_hint():
    harmless = take(3, 0.8, 0.8)
    assert cause(chart(0.9, 0.4), [replace(harmless, followed=True)]) is Cause.LUCK
    assert cause(chart(0.9, 0.4), [harmless]) is Cause.UNSETTLED


def test_a_fall_that_holds_a_listed_mistake_is_never_luck_alone():
    slip = [take(0, 0.9, 0.87)]
    assert cause([Prospect(0, 0.9), Prospect(1, 0.87), Prospect(40, 0)], slip, slip) is (
        Cause.RUN_AND_LUCK
    )


def test_a_fall_with_no_new_card_turned_is_never_luck():
    prospects, seen = [Prospect(0, 0.9), Prospect(2, 0.4)], tables(30, 30, 30)
    assert cause(prospects, seen=seen) is Cause.UNSETTLED
    assert cause(prospects, [take(1, 0.9, 0.89)], seen=seen) is Cause.RUN


def test_luck_is_not_blamed_once_every_card_has_been_seen():
    assert cause(chart(0.9, 1.0, 1.0, 0.0), seen=tables(*[5] * 10, *[0] * 21)) is Cause.UNSETTLED


def test_luck_is_not_blamed_past_a_move_that_is_undecided():
    unsure = Weighed(3, True, MistakeKind.TWIN, False, True, Advice(TURN, WON, NOT_KNOWN))
    assert cause(chart(1.0, 0.0), [unsure]) is Cause.UNSETTLED


def test_what_the_bot_gave_up_is_neither_a_mistake_nor_luck():
    unasked = [take(4, 0.9, 0.4, own=False)]
    assert (cause(chart(0.9, 0.4), unasked), accuracy(unasked)) == (Cause.PLAYED_ON, 100)


def test_a_fall_runs_through_a_small_recovery_but_not_a_large_one():
    falls = falls_in(chart(0.9, 0.75, 0.85, 0.6, 0.95, 0.85, 0.1), FLIPS, [], [])
    assert [(fall.start.chance, fall.end.chance) for fall in falls] == [(0.9, 0.6), (0.95, 0.1)]


def test_accuracy_charges_for_lost_odds_and_no_move_makes_up_for_another():
    slip, fatal, gain = take(0, 0.9, 0.8), take(0, 1, 0), take(0, 0.1, 0.9)
    assert accuracy([]) == accuracy([take(0, 0.1, 0.1), gain]) == 100
    assert 100 > accuracy([slip, gain]) == accuracy([slip]) > accuracy([fatal])
    assert accuracy([fatal]) > accuracy([slip] * 10)
    assert accuracy([take(0, 0.51, 0.49)]) < 100


def test_going_against_both_the_steps_and_the_coach_costs_accuracy_even_if_the_game_survives():
    assert accuracy([take(0, 1, 1, by_steps=False)]) < accuracy([take(0, 1, 1)]) == 100


@pytest.mark.parametrize(
    ("cost", "error", "expected"),
    [(0.03, 0.005, True), (0.03, 0.02, False), (0.15, 0.1, False), (0.33, 0.17, True)],
)
def test_a_press_is_listed_if_its_cost_is_beyond_noise_or_large(cost, error, expected):
    press = take(0, 0.5 + cost, 0.5)
    assert replace(press, advice=replace(press.advice, error=error)).is_clearly_costly is expected
