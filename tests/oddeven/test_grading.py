import pickle
import random
from functools import cache

import pytest

from bench.choosers import TAUGHT, blind, pattern
from bench.grades import points
from oddeven.cards import DECK, shuffled_deal
from oddeven.choices import choice_made, finish, played_by, press
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.stops import by_steps, winning_plan
from oddeven.game import Game
from oddeven.grading import RULE_WINS, Difficulty, GradedDeal, daily_deal, graded_deal, what_it_asks
from oddeven.position import Position
from oddeven.strategies import greedy, patient, play_out
from oddeven.three_steps import rule_takes, steps_take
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


def won_by(deal, takes):
    return played_by(deal, takes).table.score == 104


@pytest.mark.parametrize("seed", range(3))
def test_each_grade_is_what_the_command_says_of_the_two_buttons(seed):
    easy, normal, hard = (
        graded_deal(grade, random.Random(seed)).deal for grade in list(Difficulty)[:3]
    )
    assert (won_by(easy, rule_takes), won_by(easy, steps_take)) == (True, True)
    assert (won_by(normal, steps_take), won_by(normal, pattern("t"))) == (True, False)
    assert (won_by(hard, steps_take), won_by(hard, rule_takes)) == (False, False)


@cache
def dailies(level):
    rng = random.Random(level)
    return [daily_deal(level, rng).deal for _ in range(6 if level in (1, 7) else 1)]


@pytest.mark.parametrize("level", RULE_WINS)
def test_the_three_steps_win_every_daily_and_no_one_button_does(level):
    for deal in dailies(level):
        game, start = played_by(deal, steps_take), Position.dealt(deal)
        assert (game.table.score, len(game.steps) <= 50) == (104, True)
        assert not wins(start, play_out(start, greedy))
        assert not won_by(deal, pattern("t"))
        assert not won_by(deal, pattern("l"))


def test_step_1_is_enough_on_a_monday_and_seldom_on_a_sunday():
    monday, sunday = (sum(won_by(deal, rule_takes) for deal in dailies(n)) for n in (1, 7))
    assert (monday, sunday <= 2) == (6, True)
    assert ("usually" in str(what_it_asks(1)), "seldom" in str(what_it_asks(6))) == (True, True)


@pytest.mark.parametrize("level", RULE_WINS)
def test_a_level_counts_the_wins_in_twelve_tries_with_a_slip_in_twenty_choices(level):
    def slipping_wins(deal):
        start = Position.dealt(deal)
        state = FreeCells.of(start.table, start.stock)
        dice = random.Random(state.stock)
        return sum(
            bool(winning_plan(state, lambda at: by_steps(at, 1) != (dice.random() < 0.05)))
            for _ in range(12)
        )

    fewest, most = RULE_WINS[level]
    assert all(fewest <= slipping_wins(deal) <= most for deal in dailies(level))


def test_a_week_of_dailies_pays_each_step_and_no_blind_player():
    def week(takes):
        return sum(points(played_by(deal, takes)) for level in RULE_WINS for deal in dailies(level))

    rule, two, three = map(week, TAUGHT.values())
    assert max(week(takes) for _, takes in blind(random.Random(0))) < rule < two < three


@pytest.mark.parametrize("level", [1, 7])
def test_a_dailys_line_is_a_win_with_take_leave_and_finish(level):
    dealt = daily_deal(level, random.Random(level))
    game = Game(dealt.deal)
    while not (rest := finish(game.position)):
        choice = choice_made(game.table, dealt.line[len(game.moves)])
        game = game.take(press(game.position, choice))
    assert game.moves + rest == dealt.line
