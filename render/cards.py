"""How a card looks: its face, its back, and the marks that it can carry."""

from typing import NamedTuple

from oddeven.cards import Card
from render import shapes
from render.canvas import Canvas
from render.palette import SUIT_INKS, Ink

RADIUS = 10
HALO = 7
"""How far the ring round a card reaches beyond it."""

_DOTS = ((8, 25), (27, 25), (17, 42))
"""From a card's lower left corner. In a column, the third would touch the tail of a Q."""


class Size(NamedTuple):
    width: int
    height: int
    rank: int
    pip: int


LARGE = Size(108, 120, rank=68, pip=52)
SMALL = Size(86, 112, rank=56, pip=46)


class Marks(NamedTuple):
    """What is said about a card. Each mark has a shape of its own, so none rests on colour."""

    playable: bool = False
    waits: tuple[bool, ...] = ()
    """For each card that must go up first, whether it is in the reserve."""
    moved: bool = False
    hinted: bool = False


UNMARKED = Marks()


def blank(
    canvas: Canvas, x: int, y: int, size: Size, paper: Ink, on: Ink, ring: Ink | None = None
) -> None:
    """An unprinted card, with either a ring round it or a shadow under it."""
    width, height = size.width, size.height
    if ring is None:
        canvas.paint(shapes.box(width + 2, height + 5, RADIUS + 1), x - 1, y - 1, Ink.SHADOW, on)
    else:
        halo = shapes.box(width + 2 * HALO, height + 2 * HALO, RADIUS + HALO)
        canvas.paint(halo, x - HALO, y - HALO, ring, on)
        canvas.paint(shapes.box(width + 2, height + 2, RADIUS + 1), x - 1, y - 1, Ink.SHADOW, ring)
    canvas.paint(shapes.box(width, height, RADIUS), x, y, paper, Ink.SHADOW)


def face(
    canvas: Canvas,
    x: int,
    y: int,
    card: Card,
    size: Size = LARGE,
    marks: Marks = UNMARKED,
    on: Ink = Ink.FELT,
) -> None:
    paper = Ink.PAPER_LIT if marks.playable else Ink.PAPER
    ring = Ink.HINT if marks.hinted else Ink.GOLD if marks.playable else None
    blank(canvas, x, y, size, paper, on, ring)
    ink, right, bottom = SUIT_INKS[card.suit], x + size.width, y + size.height
    canvas.write(card.face, x + 9, y + 9 + size.rank * 7 // 10, size.rank, ink, paper)
    pip = shapes.pip(card.suit, size.pip)
    canvas.paint(pip, right - size.pip - 8, bottom - size.pip - 7, ink, paper)
    if marks.moved:
        canvas.paint(shapes.corner(34, RADIUS), right - 34, y, Ink.MOVED, Ink.SHADOW)
    if marks.hinted:
        canvas.paint(shapes.box(44, 30, 7), x + 2, bottom - 32, Ink.HINT, paper)
        canvas.write("HINT", x + 24, bottom - 10, 20, Ink.SHADOW, Ink.HINT, "centre")
    elif marks.playable:
        canvas.paint(shapes.arrow_up(26), x + 11, bottom - 37, Ink.SPADES, paper)
    else:
        for (across, up), in_reserve in zip(_DOTS, marks.waits, strict=False):
            _dot(canvas, x + across, bottom - up, in_reserve=in_reserve)


def _dot(canvas: Canvas, x: int, y: int, *, in_reserve: bool) -> None:
    """Stands, on a card's face, for one that must go up before it."""
    canvas.paint(shapes.box(16, 16, 8), x, y, Ink.SHADOW if in_reserve else Ink.LINE, Ink.PAPER)
    if in_reserve:
        canvas.paint(shapes.box(12, 12, 6), x + 2, y + 2, Ink.GOLD, Ink.SHADOW)


def back(canvas: Canvas, x: int, y: int, on: Ink = Ink.FELT, ring: Ink | None = None) -> None:
    blank(canvas, x, y, LARGE, Ink.PAPER, on, ring)
    width, height = LARGE.width, LARGE.height
    canvas.paint(shapes.box(width - 8, height - 8, 7), x + 4, y + 4, Ink.BACK, Ink.PAPER)
    border = shapes.box(width - 14, height - 14, 4, stroke=2)
    canvas.paint(border, x + 7, y + 7, Ink.BACK_LINE, Ink.BACK)


def space(canvas: Canvas, x: int, y: int, size: Size = LARGE, on: Ink = Ink.FELT) -> None:
    """The outline of a place with no card on it."""
    canvas.paint(shapes.box(size.width, size.height, RADIUS, stroke=2), x, y, Ink.LINE, on)
