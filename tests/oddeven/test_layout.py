import random
from itertools import product

import pytest

from oddeven.cards import Card, Suit
from oddeven.layout import TAKE, TURN, Layout, move_for
from oddeven.moves import Pile
from oddeven.rollout import rollout
from oddeven.suits import BEFORE, BITS, CARDS, NUMBERS, OVERTAKEN, RAISED, WANTED, stages_of
from oddeven.table import RUNS, Status, Table, fitting_pile
from tests.oddeven.games import dealt

HEARTS = [card for card in CARDS if card.suit is Suit.HEARTS]


def hearts_at(odd, even):
    table = Table((), (), (0, 0, 0, 0, odd, even, 0, 0), 0, 0)
    return table, stages_of(table.heights)[Suit.HEARTS]


def mask(cards):
    return sum(BITS[NUMBERS[card]] for card in cards)


def layout_of(position):
    return Layout.of(position.table, position.stock)


def test_the_look_up_tables_agree_with_the_rules_at_every_stage():
    for odd, even in product(range(14), repeat=2):
        table, stage = hearts_at(odd, even)
        assert WANTED[stage] == mask(filter(table.fits, CARDS)) & mask(HEARTS)
        for card in filter(table.fits, HEARTS):
            on_odd = fitting_pile(table.heights, card) is Pile.ODD
            assert RAISED[stage][mask([card])] == hearts_at(odd + on_odd, even + (not on_odd))[1]
        for rank in RUNS[Pile.ODD][odd:] + RUNS[Pile.EVEN][even:]:
            card = Card(rank, Suit.HEARTS)
            assert BEFORE[stage][NUMBERS[card]] == mask(table.cards_before(card))


def test_overtaking_leaves_the_same_cards_up():
    cards_up = {
        hearts_at(odd, even)[1]: sorted(RUNS[Pile.ODD][:odd] + RUNS[Pile.EVEN][:even])
        for odd, even in product(range(14), repeat=2)
    }
    assert all(cards_up[OVERTAKEN[stage]] == cards for stage, cards in cards_up.items())


@pytest.mark.parametrize("seed", range(12))
def test_a_decision_and_its_real_move_lead_to_the_same_place(seed):
    rng, position = random.Random(seed), dealt(seed)
    while position.table.status is Status.PLAYING and not (layout := layout_of(position)).won:
        moves = position.table.legal_moves()
        assert layout.can_turn == (not moves[-1].is_play)
        assert layout.can_take == (moves[0].is_play and bool(position.table.waste))
        decision = rng.choice([TAKE] * layout.can_take + [TURN] * layout.can_turn)
        position = position.play(move_for(position.table, decision))
        expected, reached = layout.after(decision), layout_of(position)
        # The real game plays its cards later, which may let the shorter foundation overtake.
        assert reached.score >= expected.score
        assert (reached.waste, reached.stock) == (expected.waste, expected.stock)


@pytest.mark.parametrize("seed", range(12))
def test_a_rollout_scores_what_its_decisions_score_on_the_layout(seed):
    layout = layout_of(dealt(seed))
    score, plan = rollout(layout)
    for decision in plan:
        assert layout.can_take if decision is TAKE else layout.can_turn
        layout = layout.after(decision)
    assert (layout.score, layout.can_take, layout.can_turn) == (score, False, False)


def test_the_rule_of_thumb_wins_two_deals_in_three():
    assert sum(rollout(layout_of(dealt(seed)))[0] == 104 for seed in range(500)) >= 320
