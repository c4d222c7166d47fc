import pickle
import random

import pytest

from oddeven.cards import DECK, shuffled_deal
from oddeven.engine.crowd import CROWD
from oddeven.engine.free_cells import FreeCells, line_for
from oddeven.grading import DAILY_WIN_RATES, Difficulty, GradedDeal, daily_deal, graded_deal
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


@pytest.mark.parametrize("level", [1, 7])
def test_a_daily_is_as_hard_as_its_day_and_is_won_without_peeking_but_not_by_greedy(level):
    dealt = daily_deal(level, random.Random(level))
    start = Position.dealt(dealt.deal)
    state = FreeCells.of(start.table, start.stock)
    plans = [plan for player in CROWD if (plan := player.winning_plan(state))]
    assert len(plans) / len(CROWD) == pytest.approx(DAILY_WIN_RATES[level], abs=0.05)
    assert dealt.line in {line_for(start, plan) for plan in plans}
    assert not wins(start, play_out(start, greedy))


def test_nobody_in_the_crowd_looks_ahead_in_the_stock():
    start = Position.dealt(daily_deal(1, random.Random(1)).deal)
    for cut in (60, 80):
        stocks = start.stock, start.stock[:cut] + start.stock[cut:][::-1]
        plans = [[p.winning_plan(FreeCells.of(start.table, s)) for p in CROWD] for s in stocks]
        both = [pair for pair in zip(*plans, strict=True) if all(pair)]
        assert both
        assert all(one[:cut] == other[:cut] for one, other in both)
