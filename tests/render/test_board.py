import ast
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean

import pytest
from PIL import ImageChops

import render
from oddeven.changes import Change
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL
from render import lettering
from render.board import HEIGHT, WIDTH, draw_table, lay_out, prepare
from render.frame import Deck, Frame
from render.palette import Ink
from tests.render.references import opened
from tests.render.scenes import FIRST_PASS, LOSING, PRESSED, SCENES, WINNING, forget_what_was_drawn


def changed(one, other):
    """The bounds of what differs between two frames' pictures."""
    return ImageChops.difference(opened(draw_table(one)), opened(draw_table(other))).getbbox()


def test_every_picture_has_one_size_and_is_no_wider_than_11_to_7():
    frames = (*WINNING[::20], *LOSING[::20], *SCENES.values())
    ((width, height),) = {opened(draw_table(frame)).size for frame in frames}
    assert 1 <= width / height <= 11 / 7


def test_the_mean_picture_is_at_most_30_kib():
    assert fmean(len(draw_table(frame)) for frame in PRESSED) <= 30 * 1024


def test_every_move_changes_the_picture():
    for game in (WINNING, LOSING):
        assert len({draw_table(Frame(frame.table)) for frame in game}) == len(game)


def test_the_reserve_lies_in_three_rows_as_its_buttons_do():
    plain = Frame(FIRST_PASS.table, highlights=False)
    empty = replace(plain.table, waste=(), heights=(13,) * 8, reserve=(None,) * 9)
    marked = (replace(plain, change=Change((play,), (empty, empty))) for play in PLAY_SLOT)
    corners = [changed(plain, frame)[1::-1] for frame in marked]
    rows, columns = (sorted(set(each)) for each in zip(*corners, strict=True))
    assert (len(rows), corners) == (3, list(product(rows, columns)))


@pytest.mark.parametrize("highlights", [True, False])
def test_every_legal_move_can_be_hinted_and_no_two_look_the_same(highlights):
    hinted = set()
    for frame in (*WINNING[::2], *LOSING[::2], SCENES["hint-redeal"]):
        hints = (None, *frame.table.legal_moves())
        pictures = {draw_table(replace(frame, hint=h, highlights=highlights)) for h in hints}
        assert len(pictures) == len(hints)
        hinted.update(hints)
    assert hinted == {None, *PLAY_SLOT, PLAY_WASTE, FLIP, REDEAL}


def test_without_highlights_only_the_piles_show_what_the_piles_want():
    bare = replace(FIRST_PASS.table, heights=(0,) * 8)
    left, _, _, bottom = changed(*(Frame(t, highlights=False) for t in (FIRST_PASS.table, bare)))
    assert left > WIDTH / 2
    assert bottom < HEIGHT / 2


@pytest.mark.parametrize("highlights", [True, False])
@pytest.mark.parametrize("place", ["slot", "foundation", "depth"])
def test_the_players_card_is_ringed_wherever_it_went_even_in_a_free_slot(place, highlights):
    def is_there(frame):
        own = frame.change.own_card
        return own and getattr(own, place) and (place != "depth" or own.depth == 1)

    frames = [frame for frame in (*PRESSED, *WINNING) if is_there(frame) and not frame.ending]
    frame = next(
        f for f in frames if place != "slot" or f.change.own_card.slot in f.table.free_reserve
    )
    frame = replace(frame, highlights=highlights)
    no_choice = replace(frame.change.tables[0], waste=())
    by_the_bot = replace(frame.change, tables=(no_choice, *frame.change.tables[1:]))
    assert blue(frame) > blue(replace(frame, change=by_the_bot)) + 500
    assert blue(replace(frame, change=by_the_bot)) > blue(replace(frame, change=Change())) == 0


def blue(frame):
    return lay_out(frame).image.histogram()[Ink.MOVED]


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
    expected = draw_table(FIRST_PASS)
    forget_what_was_drawn()
    prepare()
    assert draw_table(FIRST_PASS) == expected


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
    engine = {"cards", "moves", "table", "changes", "three_steps", "typed", "wording"}
    secret = {"Deal", "shuffled_deal", "Game", "Position", "change_from"}
    for path in Path(render.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert {name.name for name in node.names} <= modules, path
            elif isinstance(node, ast.ImportFrom) and node.module.split(".")[0] not in modules:
                assert node.module.split(".")[1] in engine
                assert not secret & {name.name for name in node.names}, path
