import random
from itertools import product

import pytest

from oddeven.cards import Card, Suit
from oddeven.engine.bitmasks import (
    BEFORE,
    BITS,
    CARDS,
    NUMBERS,
    OVERTAKEN,
    RAISED,
    WANTED,
    stages_of,
)
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, move_for
from oddeven.engine.rollouts import rollout
from oddeven.moves import Pile
from oddeven.table import RUNS, Status, Table, fitting_pile
from tests.oddeven.games import dealt, positions_of
from tests.oddeven.walks import random_game

HEARTS = [card for card in CARDS if card.suit is Suit.HEARTS]


def hearts_at(odd, even):
    table = Table((), (), (0, 0, 0, 0, odd, even, 0, 0), 0, 0)
    return table, stages_of(table.heights)[Suit.HEARTS]


def mask(cards):
    return sum(BITS[NUMBERS[card]] for card in cards)


def state_of(position):
    return FreeCells.of(position.table, position.stock)


def test_the_look_up_tables_agree_with_the_rules_at_every_stage():
    for odd, even in product(range(14), repeat=2):
        table, stage = hearts_at(odd, even)
        assert WANTED[stage] == mask(filter(table.fits, CARDS)) & mask(HEARTS)
        for card in filter(table.fits, HEARTS):
            on_odd = fitting_pile(table.heights, card) is Pile.ODD
            assert RAISED[stage][mask([card])] == hearts_at(odd + on_odd, even + (not on_odd))[1]
        for rank in RUNS[Pile.ODD][odd:] + RUNS[Pile.EVEN][even:]:
            card = Card(rank, Suit.HEARTS)
            assert BEFORE[stage][NUMBERS[card]] == mask(table.needs(card))


@pytest.mark.parametrize("seed", range(12))
def test_the_table_counts_free_slots_and_needs_as_the_engine_does(seed):
    for position in positions_of(random_game(seed)):
        table, state = position.table, state_of(position)
        if table.waste:
            needs = table.needs(table.waste_top)
            assert (table.free_slots, mask(needs)) == (state.free, state.top_lacks)
            assert (not needs) == state.top_fits
            for card in needs:
                assert table.is_to_come(card) == (card in position.stock)
                assert table.is_to_come(card) or card in table.waste


def test_overtaking_leaves_the_same_cards_up():
    cards_up = {
        hearts_at(odd, even)[1]: sorted(RUNS[Pile.ODD][:odd] + RUNS[Pile.EVEN][:even])
        for odd, even in product(range(14), repeat=2)
    }
    assert all(cards_up[OVERTAKEN[stage]] == cards for stage, cards in cards_up.items())


@pytest.mark.parametrize("seed", range(12))
def test_a_decision_and_its_real_move_lead_to_the_same_place(seed):
    rng, position = random.Random(seed), dealt(seed)
    while position.table.status is Status.PLAYING and not (state := state_of(position)).won:
        moves = position.table.legal_moves()
        assert state.can_turn == (not moves[-1].is_play)
        assert state.can_take == (moves[0].is_play and bool(position.table.waste))
        decision = rng.choice([TAKE] * state.can_take + [TURN] * state.can_turn)
        position = position.play(move_for(position.table, decision))
        expected, reached = state.after(decision), state_of(position)
        # The real game plays its cards later, which may let the shorter foundation overtake.
        assert reached.score >= expected.score
        assert (reached.waste, reached.stock) == (expected.waste, expected.stock)


@pytest.mark.parametrize("seed", range(12))
def test_a_rollout_scores_what_its_decisions_score_on_the_state(seed):
    state = state_of(dealt(seed))
    score, plan = rollout(state)
    for decision in plan:
        assert state.can_take if decision is TAKE else state.can_turn
        state = state.after(decision)
    assert (state.score, state.can_take, state.can_turn) == (score, False, False)


def test_the_rule_of_thumb_wins_two_deals_in_three():
    assert sum(rollout(state_of(dealt(seed)))[0] == 104 for seed in range(500)) >= 320
