"""The facts that the taught rule goes by, the stock's next cards, and a puzzle's whole table."""

from dataclasses import replace

import pytest

from oddeven.moves import FLIP
from oddeven.pacing import PREVIEW
from render import tiles
from render.board import draw_table, lay_out
from render.cards import Marks
from render.frame import MOST_LAID_OUT, Frame
from render.words import alt_text, card_name, text_board
from tests.render.references import opened
from tests.render.scenes import CROWDED, LOSING, SCENES, TWIN, WINNING, puzzle

IN_PLAY = [frame for frame in (TWIN, *WINNING[::8], *LOSING[::8]) if not frame.ending]


def tiles_of(frame):
    return [tile for band in lay_out(frame) for tile in band]


def with_another(cards, place):
    other = cards[place]._replace(rank=cards[place].rank % 13 + 1)
    return (*cards[:place], other, *cards[place + 1 :])


def test_the_wastes_top_card_has_a_dot_for_each_card_that_it_needs_up_to_three():
    met = set()
    for top in (*CROWDED.table.reserve, *CROWDED.table.seen_stock):
        table = replace(CROWDED.table, waste=(*CROWDED.table.waste, top))
        if table.fits(top):
            continue
        count, frame = table.missing_before(top), Frame(table)
        gold = any(card in table.reserve for card in table.cards_before(top))
        marks = Marks(needs=count, waits_for_reserve=gold) if count <= 3 else Marks()
        assert tiles.slot(top, marks, covers=True) in tiles_of(frame)
        said = {0: "only reserve", 1: "1 other", 2: "2 other", 3: "3 other"}.get(count, "more than")
        assert f"Top of the waste: needs {said}" in alt_text(frame)
        met.add(min(count, 4))
    assert met == {0, 1, 2, 3, 4}


def test_no_two_counts_of_dots_look_the_same():
    every = [Marks(False, count, gold) for count in range(4) for gold in (False, True)]
    assert len({tiles.slot(TWIN.table.waste_top, marks, covers=True) for marks in every}) == 8


@pytest.mark.parametrize("highlights", [True, False])
def test_free_slots_and_twins_show_just_when_highlights_are_on(highlights):
    for frame in (replace(frame, highlights=highlights) for frame in IN_PLAY):
        table, lang, drawn = frame.table, frame.language, tiles_of(frame)
        twin = highlights and bool(table.waste) and table.waste_top in table.reserve
        assert tiles.standing(None, table.free_slots if highlights else None, lang) in drawn
        assert tiles.other_labels(lang, twin=twin) in drawn
        for text in (alt_text(frame), text_board(frame).replace("*", "")):
            assert (f"Free slots: {table.free_slots}." in text) == highlights
            assert ("twin" in text) == twin


@pytest.mark.parametrize("show", [lay_out, alt_text, text_board])
@pytest.mark.parametrize("highlights", [True, False])
def test_the_second_pass_shows_the_next_cards_and_no_more(show, highlights):
    frame = replace(CROWDED, highlights=highlights)
    for place in range(PREVIEW + 2):
        table = replace(frame.table, seen_stock=with_another(frame.table.seen_stock, place))
        assert (show(replace(frame, table=table)) != show(frame)) == (place < PREVIEW)


def test_each_stop_of_skip_has_its_own_mark_and_none_changes_the_alt_text():
    frames = [replace(CROWDED, skip_stop=stop) for stop in (None, *range(1, PREVIEW + 4))]
    assert len({tuple(lay_out(frame)) for frame in frames}) == PREVIEW + 2
    assert len({text_board(frame) for frame in frames}) == PREVIEW + 2
    assert "further on" in text_board(frames[-1])
    assert len({alt_text(frame) for frame in frames}) == 1


@pytest.mark.parametrize("show", [lay_out, text_board])
def test_a_finished_game_has_no_skip(show):
    frame = SCENES["resigned"]
    assert show(replace(frame, skip_stop=2)) == show(replace(frame, skip_stop=None))


@pytest.mark.parametrize("waste", [0, 1, 2, 7, 13, 14])
def test_a_puzzle_shows_every_card_in_order(waste):
    frame = puzzle(waste, MOST_LAID_OUT - waste)
    table = frame.table
    assert opened(draw_table(frame)).size == (880, 654)
    for field in ("waste", "seen_stock"):
        for place in range(len(getattr(table, field))):
            other = replace(table, **{field: with_another(getattr(table, field), place)})
            assert lay_out(replace(frame, table=other)) != lay_out(frame)
    for text in (alt_text(frame), text_board(frame)):
        assert ", ".join(map(card_name, table.waste[-2::-1])) in text
        assert ", ".join(map(card_name, table.seen_stock)) in text


def test_a_puzzle_shows_a_hint_to_flip():
    assert lay_out(replace(puzzle(13, 1), hint=FLIP)) != lay_out(puzzle(13, 1))


@pytest.mark.parametrize("frame", [WINNING[1], CROWDED], ids=["first pass", "too many cards"])
def test_a_table_that_cannot_be_laid_out_whole_is_drawn_as_usual(frame):
    assert lay_out(replace(frame, shows_all=True)) == lay_out(frame)
