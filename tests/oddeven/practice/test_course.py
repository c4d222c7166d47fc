import re
from collections import Counter

import pytest

from oddeven.cards import DEAL_SIZE, Suit
from oddeven.choices import Choice, finish, play_by, press
from oddeven.moves import FLIP, Pile
from oddeven.practice.course import FIRST_COURSE, SECOND_COURSE, Press
from oddeven.solver import Result, solve
from oddeven.three_steps import COUNT_BURIED, RULE, WAIT_FOR_TWIN, Offer, steps_take


def test_the_course_is_short_states_the_rule_and_ends_in_a_win():
    said = " ".join(f"{step.title} {step.says}" for step in FIRST_COURSE)
    assert len(FIRST_COURSE) <= 15
    assert len(said.split()) <= 300
    assert str(RULE) in said
    end = FIRST_COURSE[-1].position
    assert end.after(finish(end)).table.score == DEAL_SIZE


def test_the_second_course_is_ten_presses_at_most_and_each_new_step_decides_its_game():
    said = " ".join(str(step.says) for step in SECOND_COURSE)
    assert (len(SECOND_COURSE) <= 10, str(COUNT_BURIED) in said) == (True, True)
    assert str(WAIT_FOR_TWIN) in said
    for step, number in (SECOND_COURSE[0], 2), (SECOND_COURSE[4], 3):
        start = step.position
        assert Offer.on(start.table).left_by == number
        assert solve(start.after(press(start, Choice.TAKE))).result is Result.LOST
        assert start.after(sum(play_by(start, steps_take), ())).table.score == DEAL_SIZE


STEPS = FIRST_COURSE + SECOND_COURSE


@pytest.mark.parametrize("step", STEPS, ids=range(len(STEPS)))
def test_each_table_is_a_real_one_and_taking_wins_only_at_the_end(step):
    table = step.position.table
    hidden = () if table.seen_stock else step.position.stock
    assert Counter(table.unseen_cards()) == Counter(hidden)
    assert table.score + 9 + len(table.waste) + table.stock_size == DEAL_SIZE
    assert bool(finish(step.position)) == (step.wanted is Press.FINISH)


@pytest.mark.parametrize("step", [step for step in STEPS if isinstance(step.wanted, Choice)])
def test_a_step_names_the_card_on_offer_and_keeps_to_the_steps(step):
    table = step.position.table
    assert str(table.waste_top) in str(step.says)
    assert steps_take(table) == (step.wanted is Choice.TAKE)
    other = next(choice for choice in Choice if choice is not step.wanted)
    assert f"So {step.wanted} {table.waste_top}" in str(step.why_not(other))
    assert step not in FIRST_COURSE or "Step 1" in str(step.why_not(other))
    assert "another button" in str(step.why_not(FLIP))


def test_every_card_that_a_step_names_is_in_view_or_has_just_moved():
    for step in STEPS:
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
