"""How a card looks: its face, its back, and the marks that it can carry."""

from typing import NamedTuple

from oddeven.cards import Card
from render import shapes
from render.canvas import Canvas
from render.palette import SUIT_INKS, Ink

RADIUS = 10
RING = 5


class Size(NamedTuple):
    width: int
    height: int
    rank: int
    pip: int


LARGE = Size(108, 120, rank=70, pip=54)
SMALL = Size(84, 104, rank=56, pip=44)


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
        reach = RING + 2
        halo = shapes.box(width + 2 * reach, height + 2 * reach, RADIUS + reach)
        canvas.paint(halo, x - reach, y - reach, ring, on)
        canvas.paint(shapes.box(width + 4, height + 4, RADIUS + 2), x - 2, y - 2, Ink.SHADOW, ring)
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
        canvas.paint(shapes.corner(34, RADIUS), right - 34, y, Ink.MOVED, paper)
    if marks.playable:
        canvas.paint(shapes.arrow_up(26), x + 11, bottom - 37, Ink.SPADES, paper)
    for place, in_reserve in enumerate(marks.waits):
        dot = shapes.box(15, 15, 7, stroke=0 if in_reserve else 3)
        canvas.paint(dot, x + 11, bottom - 23 - 17 * place, Ink.LINE, paper)
    if marks.hinted:
        hint_tab(canvas, x, y, paper)


def hint_tab(canvas: Canvas, x: int, y: int, paper: Ink) -> None:
    """Names the ring round a large card, in its lower left corner."""
    top = y + LARGE.height - 42
    canvas.paint(shapes.box(38, 38, 19), x + 5, top, Ink.HINT, paper)
    canvas.paint(shapes.arrow_up(22), x + 13, top + 7, Ink.SHADOW, Ink.HINT)


def back(canvas: Canvas, x: int, y: int, size: Size = LARGE, ring: Ink | None = None) -> None:
    blank(canvas, x, y, size, Ink.PAPER, Ink.FELT, ring)
    width, height = size.width, size.height
    canvas.paint(shapes.box(width - 10, height - 10, 6), x + 5, y + 5, Ink.BACK, Ink.PAPER)
    border = shapes.box(width - 18, height - 18, 3, stroke=2)
    canvas.paint(border, x + 9, y + 9, Ink.BACK_LINE, Ink.BACK)


def space(canvas: Canvas, x: int, y: int, size: Size = LARGE, on: Ink = Ink.FELT) -> None:
    """The outline of a place with no card on it."""
    canvas.paint(shapes.box(size.width, size.height, RADIUS, stroke=2), x, y, Ink.LINE, on)
