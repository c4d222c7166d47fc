import ast
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import ImageChops

import render
from oddeven.game import Change
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL
from render import lettering, tiles
from render.board import draw_table, lay_out, prepare
from render.frame import Deck, Frame
from tests.render.references import opened
from tests.render.scenes import CROWDED, LOSING, SCENES, WINNING, forget_what_was_drawn


def changed(one, other):
    """The bounds of what differs between two frames' pictures."""
    return ImageChops.difference(opened(draw_table(one)), opened(draw_table(other))).getbbox()


def test_every_frame_of_a_game_is_one_size_and_under_50_kib():
    files = [draw_table(frame) for frame in (*WINNING, *LOSING, *SCENES.values())]
    assert max(map(len, files)) <= 50 * 1024
    assert {opened(file).size for file in files[::20]} == {(880, 654)}


def test_every_move_changes_the_picture():
    for game in (WINNING, LOSING):
        assert len({tuple(lay_out(Frame(frame.table))) for frame in game}) == len(game)


def test_a_flip_leaves_the_reserve_and_the_score_where_they_were():
    before, after = (Frame(frame.table, highlights=False) for frame in WINNING[:2])
    assert WINNING[1].change.turned
    _, top, right, _ = changed(before, after)
    assert top > tiles.HEAD_HEIGHT + 3 * tiles.ROW_HEIGHT
    assert right <= tiles.MARGIN + tiles.PLAY_WIDTH


@pytest.mark.parametrize("slot", range(9))
def test_a_reserve_card_lies_where_its_button_does(slot):
    plain = Frame(CROWDED.table)
    left, top, _, _ = changed(plain, replace(plain, change=Change(refilled=frozenset({slot}))))
    row, column = (
        (top - tiles.HEAD_HEIGHT) // tiles.ROW_HEIGHT,
        (left - tiles.MARGIN) // tiles.CELL_WIDTH,
    )
    assert (row, column) == divmod(slot, 3)


@pytest.mark.parametrize("highlights", [True, False])
def test_every_legal_move_can_be_hinted_and_no_two_look_the_same(highlights):
    hinted = set()
    for frame in (*WINNING, *LOSING):
        hints = (None, *frame.table.legal_moves())
        pictures = {tuple(lay_out(replace(frame, hint=h, highlights=highlights))) for h in hints}
        assert len(pictures) == len(hints)
        hinted.update(hints)
    assert hinted == {None, *PLAY_SLOT, PLAY_WASTE, FLIP, REDEAL}


def test_without_highlights_the_cards_look_the_same_whatever_the_foundations_want():
    cards = (0, tiles.HEAD_HEIGHT, tiles.MARGIN + tiles.PLAY_WIDTH, 654)
    tables = CROWDED.table, replace(CROWDED.table, heights=(0,) * 8)

    def looks(highlights):
        files = (draw_table(Frame(table, highlights=highlights)) for table in tables)
        return len({opened(file).crop(cards).tobytes() for file in files})

    assert (looks(highlights=True), looks(highlights=False)) == (2, 1)


def test_without_highlights_what_just_moved_still_shows():
    frame = replace(CROWDED, highlights=False)
    assert changed(frame, replace(frame, change=Change()))


@pytest.mark.parametrize("name", ["won", "lost"])
def test_a_game_played_to_its_end_is_never_shown_as_resigned(name):
    assert draw_table(replace(SCENES[name], ended_early=True)) == draw_table(SCENES[name])


def test_threads_that_start_with_nothing_drawn_agree_with_one_thread():
    rng = random.Random(1)
    frames = [replace(frame, deck=rng.choice(list(Deck))) for frame in rng.sample(WINNING, 40)]
    expected = [draw_table(frame) for frame in frames]
    forget_what_was_drawn()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(draw_table, frames)) == expected


def test_prepare_changes_no_picture():
    expected = draw_table(CROWDED)
    forget_what_was_drawn()
    prepare()
    assert draw_table(CROWDED) == expected


@pytest.mark.parametrize("content", [None, b"not a font"], ids=["missing", "damaged"])
def test_prepare_raises_oserror_without_the_font(content, tmp_path, monkeypatch):
    monkeypatch.setattr(lettering, "FOLDER", tmp_path)
    font = tmp_path / "BarlowSemiCondensed-Bold.ttf"
    if content:
        font.write_bytes(content)
    forget_what_was_drawn()
    with pytest.raises(OSError, match=font.name):
        prepare()


def test_render_imports_nothing_that_holds_an_unturned_card():
    modules = {"PIL", "babel", "isal", "render", *sys.stdlib_module_names}
    engine = {"cards", "moves", "table", "game", "pacing", "typed", "wording"}
    secret = {"Deal", "shuffled_deal", "Game", "Position", "change_from"}
    for path in Path(render.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert {name.name for name in node.names} <= modules, path
            elif isinstance(node, ast.ImportFrom) and node.module.split(".")[0] not in modules:
                assert node.module.split(".")[1] in engine
                assert not secret & {name.name for name in node.names}, path
