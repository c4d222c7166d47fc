import json

import pytest

from oddeven.notation import read_record


@pytest.mark.parametrize("grade", [(), ("--difficulty", "easy"), ("--daily", "Sun")])
def test_a_seeded_deal_is_the_same_as_a_record_and_as_json(oddeven, grade):
    record, data = (oddeven("deal", *grade, "--seed", 0, *more).out for more in ((), ("--json",)))
    assert read_record(record) == read_record(json.loads(data)["deal"])


def test_an_unseeded_deal_is_new_and_a_wrong_weekday_is_named(oddeven):
    assert oddeven("deal").out != oddeven("deal").out
    assert "a weekday is" in oddeven("deal", "--daily", "someday").err


def test_a_puzzles_solution_wins_from_its_moves(oddeven):
    data = json.loads(oddeven("puzzle", "--seed", 3, "--json").out)
    start = f"deal: {data['deal']} moves: {data['moves']}"
    assert read_record(start).table == read_record(oddeven("puzzle", "--seed", 3).out).table
    assert read_record(f"{start} {data['solution']}").table.score == 104
