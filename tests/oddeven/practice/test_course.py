import re
from collections import Counter

import pytest

from oddeven.cards import DEAL_SIZE, Suit
from oddeven.choices import Choice, finish
from oddeven.moves import FLIP, Pile
from oddeven.practice.course import COURSE, Press
from oddeven.strategies import RULE, rule_takes


def test_the_course_is_short_states_the_rule_and_ends_in_a_win():
    said = " ".join(f"{step.title} {step.says}" for step in COURSE)
    assert len(COURSE) <= 15
    assert len(said.split()) <= 300
    assert str(RULE) in said
    end = COURSE[-1].position
    assert end.after(finish(end)).table.score == DEAL_SIZE


@pytest.mark.parametrize("step", COURSE, ids=range(len(COURSE)))
def test_each_table_is_a_real_one_and_offers_finish_only_at_the_end(step):
    table = step.position.table
    hidden = () if table.seen_stock else step.position.stock
    assert Counter(table.unseen_cards()) == Counter(hidden)
    assert table.score + 9 + len(table.waste) + table.stock_size == DEAL_SIZE
    assert bool(finish(step.position)) == (step.wanted is Press.FINISH)


@pytest.mark.parametrize("step", [step for step in COURSE if isinstance(step.wanted, Choice)])
def test_a_step_names_the_card_on_offer_and_keeps_to_the_rule(step):
    table = step.position.table
    assert str(table.waste_top) in str(step.says)
    assert rule_takes(table) == (step.wanted is Choice.TAKE)
    other = next(choice for choice in Choice if choice is not step.wanted)
    assert f"so {step.wanted} {table.waste_top}" in str(step.why_not(other))
    assert "another button" in str(step.why_not(FLIP))


def test_every_card_that_a_step_names_is_in_view_or_has_just_moved():
    for step in COURSE:
        table = step.position.table
        tops = [
            cards[-2:] for suit in Suit for pile in Pile if (cards := table.foundation(suit, pile))
        ]
        shown = {
            *table.reserve,
            table.waste_top,
            *table.needs(table.waste_top),
            *step.change.played,
        }
        named = set(re.findall(r"\w+[♣♦♥♠]", str(step.says)))
        assert named <= set(map(str, shown.union(*tops))), str(step.says)
