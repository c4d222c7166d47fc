"""How a card looks: its face, its back, and the marks that it can carry."""

from typing import NamedTuple

from oddeven.cards import Card
from oddeven.table import FULL_PILE
from render import shapes
from render.canvas import Canvas
from render.language import Language
from render.palette import SUIT_INKS, Ink

RADIUS = 10
HALO = 7
"""How far the ring round a card reaches beyond it."""

_DOTS = ((8, 25), (27, 25), (8, 44), (27, 44))
"""The places of the dots, measured from a card's lower left corner."""


class Size(NamedTuple):
    width: int
    height: int
    rank: int
    pip: int


LARGE = Size(108, 120, rank=68, pip=52)
SMALL = Size(86, 112, rank=56, pip=46)
PILE = Size(76, 90, rank=48, pip=38)


class Marks(NamedTuple):
    """What is said about a card. Each mark has a shape of its own, so none rests on colour."""

    playable: bool = False
    needs: int = 0
    """How many other cards must go up first: a dot for each."""
    waits_for_reserve: bool = False
    """Whether any reserve card must go up first, which is not counted: one gold dot."""
    moved: bool = False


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
    blank(canvas, x, y, size, paper, on, Ink.GOLD if marks.playable else None)
    _print(canvas, x, y, card, size, paper, marks)
    bottom = y + size.height
    if marks.playable:
        canvas.paint(shapes.arrow_up(26), x + 11, bottom - 37, Ink.SPADES, paper)
    dots = [False] * marks.needs + [True] * marks.waits_for_reserve
    for (across, up), gold in zip(_DOTS, dots, strict=False):
        _dot(canvas, x + across, bottom - up, in_reserve=gold)


def hinted_face(
    canvas: Canvas,
    x: int,
    y: int,
    card: Card,
    size: Size,
    marks: Marks,
    lang: Language,
    on: Ink = Ink.FELT,
) -> None:
    """The card that a hint says to play."""
    paper, above = Ink.PAPER_LIT if marks.playable else Ink.PAPER, size.height - 22
    blank(canvas, x, y, size, paper, on, Ink.HINT)
    _print(canvas, x, y, card, size._replace(height=above + 4, pip=size.pip * 3 // 4), paper, marks)
    canvas.fill(x - 1, y + above, size.width + 2, 23, Ink.HINT)
    # Translators: across the foot of a card. Capitals, about 8 letters.
    text, middle = lang.say_as("picture", "HINT"), x + size.width // 2
    canvas.write(text, middle, y + above + 22, 25, Ink.SHADOW, Ink.HINT, "centre", width=size.width)


def narrow_face(
    canvas: Canvas, x: int, y: int, card: Card, size: Size, paper: Ink, on: Ink = Ink.FELT
) -> None:
    """A card that is not in play, with its suit under its rank."""
    ink, middle = SUIT_INKS[card.suit], x + size.width // 2
    blank(canvas, x, y, size, paper, on)
    baseline = y + 9 + size.rank * 7 // 10
    canvas.write(card.face, middle, baseline, size.rank, ink, paper, "centre", width=size.width - 4)
    pip = shapes.pip(card.suit, size.pip)
    canvas.paint(pip, middle - size.pip // 2, y + size.height - size.pip - 8, ink, paper)


def _print(
    canvas: Canvas, x: int, y: int, card: Card, size: Size, paper: Ink, marks: Marks
) -> None:
    ink, right, bottom = SUIT_INKS[card.suit], x + size.width, y + size.height
    canvas.write(card.face, x + 9, y + 9 + size.rank * 7 // 10, size.rank, ink, paper)
    pip = shapes.pip(card.suit, size.pip)
    canvas.paint(pip, right - size.pip - 8, bottom - size.pip - 7, ink, paper)
    if marks.moved:
        corner = min(34, size.width // 3 + 2)
        canvas.paint(shapes.corner(corner, RADIUS), right - corner, y, Ink.MOVED, Ink.SHADOW)


def _dot(canvas: Canvas, x: int, y: int, *, in_reserve: bool) -> None:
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


def ticks(canvas: Canvas, x: int, bottom: int, height: int, *, moved: bool = False) -> None:
    """A tall tick for each card on a pile, and a short one for each that is to come."""
    for place in range(FULL_PILE):
        newest = moved and place == height - 1
        ink = Ink.MOVED if newest else Ink.CHALK if place < height else Ink.LINE
        tall = 10 if place < height else 4
        canvas.fill(x + 8 * place, bottom - tall, 6, tall, ink)
