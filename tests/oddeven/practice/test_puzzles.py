import random

import pytest

from oddeven.cards import DEAL_SIZE
from oddeven.choices import Choice, finish, is_stop
from oddeven.notation import read_record, write_record
from oddeven.practice.puzzles import (
    MOST_IN_LINE,
    is_lost,
    new_puzzle,
    press,
    why_it_loses,
)
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, play_out
from tests.oddeven.games import next_choice


@pytest.mark.parametrize("seed", range(6))
def test_a_puzzle_is_small_proved_and_lost_by_playing_whatever_fits(seed):
    puzzle = new_puzzle(1200 + 150 * seed, random.Random(seed))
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


@pytest.mark.parametrize("seed", range(6))
def test_the_answer_wins_with_the_buttons_and_only_a_chosen_move_ever_loses(seed):
    start = new_puzzle(1200 + 150 * seed, random.Random(seed)).game.position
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
                assert str(position.table.waste_top) in str(why_it_loses(position.table, step[0]))
            elif not finish(after):
                waiting.add(after)
    assert losing_presses


def test_a_harder_grade_gets_a_harder_puzzle():
    easy, hard = (new_puzzle(grade, random.Random(1)) for grade in (1200, 1900))
    assert easy.grade + 400 < hard.grade
