import random
import re
from functools import cache

import pytest

from bench.choosers import blind
from bench.puzzles import career, looking_ahead, pressing, state_of
from oddeven.cards import DEAL_SIZE
from oddeven.choices import Choice, finish, is_stop
from oddeven.notation import read_record, write_record
from oddeven.practice.lines import winning_lines
from oddeven.practice.puzzles import (
    MOST_IN_LINE,
    is_lost,
    new_puzzle,
    press,
    why_it_loses,
)
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, play_out
from oddeven.three_steps import rule_takes
from tests.oddeven.games import next_choice


@pytest.mark.parametrize("seed", range(3))
def test_a_puzzle_is_small_proved_and_lost_by_playing_whatever_fits(seed):
    puzzle = new_puzzle(1200 + 300 * seed, random.Random(seed))
    start = read_record(write_record(puzzle.game)).position
    assert start.table.pass_number == 2
    assert len(start.table.waste) + start.table.stock_size <= MOST_IN_LINE
    assert start.after(play_out(start, greedy)).table.score < DEAL_SIZE
    assert start.after(puzzle.solution).table.score == DEAL_SIZE
    assert 3 <= len(puzzle.answer) <= 20
    position, losing_moves = start, 0
    assert not finish(start.after(puzzle.answer[:-1]))
    for move in play_out(start, greedy):
        if is_lost(position):
            break
        for other in position.table.legal_moves():
            assert solve(position.play(other)).result is not Result.UNKNOWN
            if is_lost(position.play(other)):
                losing_moves += 1
                assert "None" not in str(why_it_loses(position.table, other))
        position = position.play(move)
    assert losing_moves


@pytest.mark.parametrize("seed", range(3))
def test_the_answer_wins_with_the_buttons_and_only_a_chosen_move_ever_loses(seed):
    start = new_puzzle(1200 + 300 * seed, random.Random(seed)).game.position
    waiting, losing_presses = {start}, 0
    while waiting:
        position = waiting.pop()
        assert is_stop(position.table)
        for choice in Choice:
            step = press(position, choice)
            if is_lost(after := position.after(step)):
                losing_presses += 1
                assert len(step) == 1
                assert choice is not next_choice(position)
                why = str(why_it_loses(position.table, step[0]))
                assert f"ing {position.table.waste_top} loses." in why
                assert re.search(r"[♣♦♥♠] gets stuck (under|behind) \w+[♣♦♥♠]", why)
            elif not finish(after):
                waiting.add(after)
    assert losing_presses


@cache
def pool(grade):
    rng = random.Random(grade)
    return [new_puzzle(grade, rng) for _ in range(8)]


@pytest.mark.parametrize("grade", [1050, 1850])
def test_every_answer_takes_and_leaves_and_no_blind_player_solves_many(grade):
    for puzzle in pool(grade):
        lines = list(winning_lines(state_of(puzzle)))
        assert len({line[:3] for line in lines}) == 1
        assert all(set(line) == {True, False} for line in lines)
    for name, takes in blind(random.Random(0)):
        solved = sum(map(pressing(takes), pool(grade)))
        assert solved <= (2 if name in ("a coin", "Take and Leave by turns") else 0), name


def test_the_rule_solves_most_easy_puzzles_and_few_hard_ones():
    easy, hard = (sum(map(pressing(rule_takes), pool(grade))) for grade in (1050, 1850))
    assert (easy >= 6, hard <= 1) == (True, True)


def test_a_blind_players_rating_falls_far_below_a_thinking_ones():
    rng, puzzles = random.Random(0), pool(1050) + pool(1850)
    blind_best = max(career(pressing(takes), puzzles, rng)[0] for _, takes in blind(rng))
    assert blind_best < 1200 < career(looking_ahead(10, rng), puzzles, rng)[0]


def test_a_harder_grade_gets_a_harder_puzzle():
    assert max(each.grade for each in pool(1050)) + 200 < min(each.grade for each in pool(1850))
