import pickle
import random

import pytest

from oddeven.cards import DECK, shuffled_deal
from oddeven.grading import Difficulty, GradedDeal, graded_deal
from oddeven.position import Position
from oddeven.strategies import greedy, patient, play_out
from tests.oddeven.games import wins


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("difficulty", [Difficulty.EASY, Difficulty.NORMAL, Difficulty.HARD])
def test_a_graded_deal_is_won_by_its_line_and_by_no_weaker_player(difficulty, seed):
    graded = graded_deal(difficulty, random.Random(seed))
    position = Position.dealt(graded.deal)
    assert wins(position, graded.line)
    assert wins(position, play_out(position, greedy)) == (difficulty is Difficulty.EASY)
    if difficulty is not Difficulty.EASY:
        assert wins(position, play_out(position, patient)) == (difficulty is Difficulty.NORMAL)


def test_a_random_deal_is_the_plain_shuffle_with_no_line():
    shuffle = shuffled_deal(random.Random(1))
    assert graded_deal(Difficulty.RANDOM, random.Random(1)) == GradedDeal(shuffle, ())


def test_deals_come_from_the_systems_randomness_by_default():
    deals = set()
    for _ in range(2):
        random.seed(0)
        deals.add(graded_deal(Difficulty.NORMAL).deal)
    assert len(deals) == 2
    assert all(sorted(deal) == sorted(DECK * 2) for deal in deals)


def test_a_graded_deal_can_cross_to_another_process():
    graded = graded_deal(Difficulty.NORMAL, random.Random(0))
    assert pickle.loads(pickle.dumps(graded)) == graded
