import random
import statistics

import pytest

from bench import trials
from bench.choosers import TAUGHT, as_on_the_board, blind
from bench.play import READINGS
from oddeven.choices import played_by
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.stops import by_steps
from oddeven.three_steps import Offer, Place, steps_take
from tests.oddeven.games import positions_of
from tests.oddeven.walks import position, random_game

RESERVE = "AH AD KD KH QD QD QH QH JH"
"""Two free slots."""


@pytest.mark.parametrize(
    ("waste", "stock", "redeals", "left_by", "twin"),
    [
        ("5C", "", 1, None, None),
        ("7C", "", 1, 1, None),
        ("AC AC 3C", "", 1, None, None),
        ("AC AC 5C", "", 1, 2, None),
        ("3C", "3C", 0, 3, Place.TO_COME),
        ("AC", "AC", 0, None, Place.TO_COME),
        ("3C 3C", "AC", 0, None, Place.BURIED),
        ("KD", "", 0, 1, Place.IN_RESERVE),
    ],
)
def test_the_first_step_that_objects_leaves_the_card(waste, stock, redeals, left_by, twin):
    offer = Offer.on(position(RESERVE, waste, stock, redeals=redeals).table)
    assert (offer.left_by, offer.twin) == (left_by, twin)


@pytest.mark.parametrize("seed", range(4))
def test_the_engines_steps_are_the_taught_ones_whatever_the_order_of_the_stock(seed):
    for each in positions_of(random_game(seed)):
        state = FreeCells.of(each.table, each.stock[::-1])
        for steps in (1, 2, 3) if state.waste else ():
            assert by_steps(state, steps) == steps_take(each.table, steps)


def won(takes, size):
    return sum(played_by(deal, takes).table.score == 104 for deal in trials.deals(size))


def test_each_step_wins_more_and_blind_presses_win_little():
    rule, two, three = (won(takes, 120) for takes in TAUGHT.values())
    assert 70 <= rule < two < three
    assert max(won(takes, 30) for _, takes in blind(random.Random(0))) < 15


def test_a_game_by_the_three_steps_takes_few_presses():
    games = [as_on_the_board(deal, steps_take) for deal in trials.deals(30)]
    assert statistics.median(len(game.steps) for game in games) <= 42


@pytest.mark.parametrize("reading", READINGS)
def test_each_honest_reading_of_the_steps_wins_most_games(reading):
    assert won(READINGS[reading], 30) > 18
