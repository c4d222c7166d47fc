"""What can be read on a phone, where Discord shows the picture 265 px wide."""

from dataclasses import replace
from itertools import product

import pytest

from render import lettering, shapes
from render.board import WIDTH, draw_table
from render.canvas import Canvas
from render.language import available
from render.palette import SUIT_INKS, Ink
from tests.render.scenes import PRESSED, SCENES, farthest, forget_what_was_drawn, puzzle

PHONE, LEAST = 265, 9
PLACES = ("RESERVE", "ODD", "EVEN", "WASTE", "STOCK", "NEXT IN THE STOCK", "pass {number}/2")
FRAMES = (
    *SCENES.values(),
    *PRESSED[::12],
    *map(farthest, (0, 1, 11, 12)),
    *(puzzle(waste, 14 - waste) for waste in (0, 2, 13, 14)),
)


def on_a_phone(shape):
    _, top, _, bottom = shape.mask.getbbox()
    return (bottom - top) * PHONE / WIDTH


@pytest.mark.parametrize("lang", available(), ids=lambda lang: lang.code)
def test_all_lettering_but_the_names_of_places_is_9_px_high(lang, monkeypatch):
    forget_what_was_drawn()
    lines, line = set(), lettering.line
    monkeypatch.setattr(lettering, "line", lambda *args: lines.add(args) or line(*args))
    for frame in FRAMES:
        draw_table(replace(frame, language=lang))
    names = {lang.say_as("picture", name, number=n) for name, n in product(PLACES, (1, 2))}
    heights = {args: on_a_phone(line(*args)) for args in lines if args[0] not in {*names, "/104"}}
    assert lang.say_as("picture", "BURIED") in {text for text, _, _ in heights}
    assert {args: height for args, height in heights.items() if height < LEAST} == {}


def test_every_suit_is_9_px_high_and_in_its_own_colour(monkeypatch):
    forget_what_was_drawn()
    suits, painted, pip, paint = {}, set(), shapes.pip, Canvas.paint

    def note_pip(suit, size):
        suits[pip(suit, size)] = suit
        return pip(suit, size)

    def note_paint(canvas, shape, x, y, ink, on):
        painted.add((shape, ink))
        paint(canvas, shape, x, y, ink, on)

    monkeypatch.setattr(shapes, "pip", note_pip)
    monkeypatch.setattr(Canvas, "paint", note_paint)
    for frame in FRAMES:
        draw_table(frame)
    assert min(map(on_a_phone, suits)) >= LEAST
    for shape, ink in painted:
        # An empty pile has only the outline of a card.
        assert shape not in suits or ink in (SUIT_INKS[suits[shape]], Ink.LINE)
