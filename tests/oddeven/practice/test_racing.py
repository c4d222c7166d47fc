"""The rules of a race, without a database."""

import random
from functools import cache
from statistics import median

import pytest

from bench.choosers import blind
from oddeven.choices import Choice, finish
from oddeven.practice.puzzles import is_lost, new_puzzle
from oddeven.practice.racing import GRADES, RUN_MS, Race, Run, Try, easiest_first
from oddeven.three_steps import rule_takes

CLOSES_AT = 1000


@cache
def made():
    rng = random.Random(0)
    return [new_puzzle(grade, rng) for grade in reversed(GRADES)]


@cache
def puzzles():
    return easiest_first(made())


def run_by(takes, user_id=1, ms_a_press=1000):
    run = Run(user_id, 0, 0)
    while not run.is_complete:
        table = puzzles()[len(run.tries)].after(run.line).table
        choice = Choice.TAKE if takes(table) else Choice.LEAVE
        run = run.choose(puzzles(), choice, run.pressed_ms + ms_a_press)
    return run


def ran(user_id, solved, seconds, tried=5):
    return Run(user_id, 0, seconds * 1000, tuple(Try(at < solved) for at in range(tried)))


def test_the_puzzles_go_from_easy_to_hard():
    grades = {each.game: each.grade for each in made()}
    assert [grades[each.game] for each in puzzles()] == sorted(grades.values())


@pytest.mark.parametrize("number", range(len(GRADES)))
def test_a_choice_keeps_to_a_winning_line_just_when_the_solver_can_still_win(number):
    puzzle = puzzles()[number]
    assert all(finish(puzzle.after(line)) for line in puzzle.winning_lines)
    for begun in {line[:made] for line in puzzle.winning_lines for made in range(len(line))}:
        for line in ((*begun, choice) for choice in Choice):
            assert (puzzle.answer(line) is None) == is_lost(puzzle.after(line))


def test_a_solved_puzzle_and_a_lost_one_each_bring_the_next_and_keep_their_choices():
    run, answer = Run(1, 0, 0), puzzles()[0].winning_lines[0]
    for choice in answer:
        run = run.choose(puzzles(), choice, 1)
    wrong = next(choice for choice in Choice if not puzzles()[1].answer((choice,)))
    assert run.choose(puzzles(), wrong, 2) == Run(
        1, 0, 2, (Try(True, answer), Try(False, (wrong,)))
    )


def winners(race):
    return [run.user_id for run in race.winners()]


def test_a_quick_blind_run_solves_little_and_loses_to_a_slow_careful_one():
    runs = [run_by(takes, at, 1) for at, (_, takes) in enumerate(blind(random.Random(0)), start=2)]
    assert median(run.solved for run in runs) <= 1
    assert winners(Race(CLOSES_AT, (*runs, run_by(rule_takes, 1, 9000)))) == [1]


def test_more_puzzles_beat_less_time_and_equal_results_share_a_place():
    runs = ran(1, 2, 10), ran(2, 3, 90), ran(3, 3, 90), ran(4, 3, 91), ran(5, 3, 20, tried=3)
    race = Race(CLOSES_AT, runs)
    assert [(place, run.user_id) for place, run in race.places()] == [
        *((1, 2), (1, 3), (3, 4), (4, 5), (5, 1))
    ]
    assert (winners(race), runs[4].time_ms) == ([2, 3], RUN_MS)


def test_a_win_takes_a_solved_puzzle_and_a_rival_who_is_not_hidden():
    assert winners(Race(CLOSES_AT, (ran(1, 0, 5), ran(2, 0, 9)))) == []
    assert winners(Race(CLOSES_AT, (ran(1, 5, 5),))) == []
    assert winners(Race(CLOSES_AT, (ran(1, 5, 5), ran(2, 1, 9)), hidden=frozenset({1}))) == []


def test_a_run_lasts_five_minutes_and_the_race_waits_five_seconds_more_for_its_last_press():
    run = ran(1, 1, 10, tried=1)
    assert (run.is_running(300_000), run.is_running(300_001)) == (True, False)
    duel = Race(CLOSES_AT, (run,), awaited=())
    assert [duel.changes_at(now) for now in (0, 305, 306)] == [306, 306, None]


def test_entry_stays_open_until_the_close_unless_both_duellists_have_run():
    for awaited in None, (2,):
        race = Race(CLOSES_AT, (ran(1, 5, 10),), awaited)
        assert [race.changes_at(now) for now in (20, 1004, 1005)] == [1005, 1005, None]
    assert Race(CLOSES_AT, (ran(1, 5, 10),), awaited=()).changes_at(20) is None
