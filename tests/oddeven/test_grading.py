import pickle
import random

import pytest

from oddeven.cards import DECK, shuffled_deal
from oddeven.choices import choice_made, finish, play_by, press
from oddeven.engine.crowd import CROWD
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.stops import winning_plan
from oddeven.game import Game
from oddeven.grading import DAILY_WIN_RATES, Difficulty, GradedDeal, daily_deal, graded_deal
from oddeven.position import Position
from oddeven.strategies import greedy, patient, play_out, rule_takes, taught
from tests.oddeven.games import played, positions_of, wins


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


def pressed(deal, takes):
    return Game(deal, play_by(Position.dealt(deal), takes))


def test_the_taught_rule_wins_an_easy_deal():
    deal = graded_deal(Difficulty.EASY, random.Random(0)).deal
    assert pressed(deal, rule_takes).table.score == 104


@pytest.mark.parametrize("level", DAILY_WIN_RATES)
def test_a_daily_is_as_hard_as_its_day_and_is_never_won_by_one_button(level):
    deal = daily_deal(level, random.Random(level)).deal
    start = Position.dealt(deal)
    state = FreeCells.of(start.table, start.stock)
    winners = sum(bool(winning_plan(state, player.takes)) for player in CROWD)
    assert winners / len(CROWD) == pytest.approx(DAILY_WIN_RATES[level], abs=0.05)
    assert not wins(start, play_out(start, greedy))
    assert pressed(deal, lambda _: True).table.score < 104
    assert pressed(deal, lambda _: False).table.score < 104
    by_rule = pressed(deal, rule_takes)
    assert (by_rule.table.score == 104) == wins(start, play_out(start, taught)) == (level <= 4)
    assert level > 4 or len(by_rule.steps) <= 50


@pytest.mark.parametrize("level", [1, 7])
def test_a_dailys_line_is_a_win_with_take_leave_and_finish(level):
    dealt = daily_deal(level, random.Random(level))
    game = Game(dealt.deal)
    while not (rest := finish(game.position)):
        choice = choice_made(game.table, dealt.line[len(game.moves)])
        game = game.take(press(game.position, choice))
    assert game.moves + rest == dealt.line


def test_nobody_in_the_crowd_looks_at_the_order_of_the_stock():
    for position in list(positions_of(played(3, patient)))[::5]:
        state = FreeCells.of(position.table, position.stock)
        if state.can_take:
            reversed_stock = state._replace(stock=state.stock[::-1])
            assert all(player.takes(state) == player.takes(reversed_stock) for player in CROWD)
