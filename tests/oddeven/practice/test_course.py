import re
from collections import Counter

import pytest

from oddeven.cards import DEAL_SIZE
from oddeven.moves import FLIP, Move
from oddeven.pacing import finish
from oddeven.practice.course import COURSE, Press
from oddeven.strategies import taught


def test_the_course_is_short_and_ends_in_a_win():
    assert len(COURSE) <= 40
    assert all(len(re.findall(r"[.?](?:\*\*)?(?: |$)", str(step.says))) <= 2 for step in COURSE)
    end = COURSE[-1].position
    assert end.after(finish(end)).table.score == DEAL_SIZE


@pytest.mark.parametrize("step", COURSE, ids=range(len(COURSE)))
def test_each_table_is_a_real_one(step):
    table = step.position.table
    hidden = () if table.seen_stock else step.position.stock
    assert Counter(table.unseen_cards()) == Counter(hidden)
    assert table.score + 9 + len(table.waste) + table.stock_size == DEAL_SIZE


def test_once_the_rule_is_taught_the_course_keeps_to_it():
    first = next(n for n, step in enumerate(COURSE) if str(step.title) == "Saving a free slot")
    for step in COURSE[first:]:
        if isinstance(step.wanted, Move) or step.wanted is Press.SKIP:
            wanted = FLIP if step.wanted is Press.SKIP else step.wanted
            assert taught(step.position.table) == wanted, str(step.says)


def test_a_step_that_wants_a_play_has_only_one():
    for step in COURSE:
        if isinstance(step.wanted, Move) and step.wanted.is_play:
            plays = [move for move in step.position.table.legal_moves() if move.is_play]
            assert plays == [step.wanted], str(step.says)
