"""The facts that a choice goes by, the stock's next cards, and a puzzle's whole table."""

from collections import defaultdict
from dataclasses import replace

import pytest

from oddeven.three_steps import Offer
from render.board import WIDTH, draw_table, lay_out
from render.frame import MOST_LAID_OUT, PREVIEW, Frame
from render.palette import Ink
from render.words import alt_text, card_name, text_board
from tests.render.scenes import FIRST_PASS, LOSING, PRESSED, SECOND_PASS, WINNING, needs, puzzle

IN_PLAY = [frame for frame in (*PRESSED[::3], *WINNING[::5], *LOSING[::5]) if not frame.ending]


def with_another(frame, field, place):
    """The frame with one card of its waste or its stock exchanged for another."""
    held = list(getattr(frame.table, field))
    held[place] = next(card for card in frame.table.reserve if card != held[place])
    return replace(frame, table=replace(frame.table, **{field: tuple(held)}))


def test_the_picture_tells_apart_any_two_offers_that_differ_in_a_fact():
    """The facts stand to the right of the card: what it needs, what is buried, and the slots."""
    panels, beside_the_card = defaultdict(set), (224, 370, WIDTH, 590)
    for frame in (frame for frame in PRESSED if frame.table.waste and not frame.ending):
        facts = Offer.on(frame.table)
        panel = lay_out(Frame(frame.table)).image.crop(beside_the_card).tobytes()
        panels[panel].add((len(facts.needs), len(facts.buried), facts.free_slots))
    assert len({each for facts in panels.values() for each in facts}) > 10
    assert all(len(facts) == 1 for facts in panels.values())


def test_a_needed_card_is_drawn_on_dimmer_paper_just_when_it_is_buried():
    for frame in (frame for frame in IN_PLAY if frame.table.waste):
        inks = set(lay_out(Frame(frame.table)).image.tobytes())
        assert (Ink.PAPER_BURIED in inks) == bool(Offer.on(frame.table).buried)


@pytest.mark.parametrize("highlights", [True, False])
@pytest.mark.parametrize("describe", [alt_text, text_board])
def test_the_words_give_those_facts_just_when_highlights_are_on(describe, highlights):
    for frame in IN_PLAY:
        table, text = frame.table, describe(replace(frame, highlights=highlights)).replace("*", "")
        facts = [f"Free slots: {table.free_slots}."]
        if table.waste:
            facts.append(f"On offer: {table.waste_top.name}. It needs: {len(needs(frame))} card")
        for heading, to_come in (("To come", True), ("Buried", False)):
            if names := [card.name for card in needs(frame) if table.is_to_come(card) == to_come]:
                facts.append(f"{heading}: {', '.join(names)}.")
        if table.waste and table.pass_number == 2:
            facts.append(
                "Its twin: to come." if table.waste_top in table.seen_stock else "Its twin: "
            )
        assert {fact in text.replace("\n", " ") for fact in facts} == {highlights}
        assert text.count("(free)") == table.free_slots * highlights


@pytest.mark.parametrize("show", [draw_table, alt_text, text_board])
@pytest.mark.parametrize("highlights", [True, False])
def test_the_next_cards_of_the_stock_are_shown_and_so_is_the_one_under_the_offer(show, highlights):
    frame = replace(SECOND_PASS, highlights=highlights)
    for place in range(PREVIEW + 2):
        assert (show(with_another(frame, "seen_stock", place)) != show(frame)) == (place < PREVIEW)
    assert show(with_another(frame, "waste", -2)) != show(frame)


def test_the_second_pass_shows_where_the_twin_is_even_beyond_the_next_cards():
    table, top = SECOND_PASS.table, SECOND_PASS.table.waste_top
    heights = (*table.heights[:2], 0, 0, *table.heights[4:])
    buried = replace(table, heights=heights, waste=(top, *table.waste[1:]))
    to_come = replace(buried, waste=table.waste, seen_stock=(*table.seen_stock[:-1], top))
    under_the_card = (20, 520, 220, 590)
    pictures = (
        lay_out(Frame(each)).image.crop(under_the_card) for each in (table, buried, to_come)
    )
    assert len({picture.tobytes() for picture in pictures}) == 3


@pytest.mark.parametrize("waste", [0, 1, 2, 7, 13, 14])
def test_a_puzzle_shows_every_card_in_order(waste):
    frame = replace(puzzle(waste, MOST_LAID_OUT - waste), highlights=False)
    table = frame.table
    for field in ("waste", "seen_stock"):
        for place in range(len(getattr(table, field))):
            assert draw_table(with_another(frame, field, place)) != draw_table(frame)
    for text in (alt_text(frame), text_board(frame)):
        assert ", ".join(map(card_name, table.waste[-2::-1])) in text
        assert ", ".join(map(card_name, table.seen_stock)) in text


@pytest.mark.parametrize("frame", [FIRST_PASS, SECOND_PASS], ids=["first pass", "too many cards"])
def test_a_table_that_cannot_be_laid_out_whole_is_drawn_as_usual(frame):
    assert draw_table(replace(frame, shows_all=True)) == draw_table(frame)
