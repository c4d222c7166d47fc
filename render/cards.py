"""How a card looks: its face, its back, the place where one could lie, and its marks.

A table has some thirty cards, so each is drawn once, as a tile that is kept and pasted.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from oddeven.cards import Card
from render import shapes
from render.canvas import Canvas
from render.palette import SUIT_INKS, Ink

_RADIUS = 8
_NARROW = 68
"""A card that is narrower than this has its suit under its rank."""


class Size(NamedTuple):
    width: int
    height: int
    rank: int
    pip: int


_CHIP = Size(70, 34, rank=33, pip=24)
"""The smallest card that can be read on a phone."""


def fitted(width: int, height: int) -> Size:
    """The size of a card in a row that leaves it so much room."""
    if width < _NARROW:
        return Size(width, height, rank=34, pip=24)
    return Size(width, height, rank=width // 2, pip=width * 3 // 8)


@lru_cache(maxsize=768)
def face(card: Card, size: Size, paper: Ink, on: Ink) -> Canvas:
    (width, height, rank, pip), ink = size, SUIT_INKS[card.suit]
    tile, capital = Canvas(width, height), rank * 7 // 10
    tile.box(0, 0, width, height, _RADIUS, paper, on)
    if width < _NARROW:
        inset, pip_x = 6, (width - pip) // 2
        tile.write(card.face, width // 2, inset + capital, rank, ink, paper, "centre", width=width)
    else:
        inset = min(width // 12, (height - capital) // 2)
        pip_x = width - pip - inset
        tile.write(card.face, inset, inset + capital, rank, ink, paper)
    tile.paint(shapes.pip(card.suit, pip), pip_x, height - pip - inset, ink, paper)
    return tile


@cache
def backs(size: Size, width: int, step: int) -> Canvas:
    """Face-down cards on the felt, spread from the left over `width`."""
    tile = Canvas(width, size.height)
    for x in range(0, width - size.width + 1, step):
        tile.box(x, 0, size.width, size.height, _RADIUS, Ink.PAPER_DIM, Ink.FELT)
        tile.box(x + 3, 3, size.width - 6, size.height - 6, 5, Ink.BACK, Ink.PAPER_DIM)
    return tile


@cache
def free_slot(card: Card, size: Size) -> Canvas:
    """A slot drawn as room. Its card is as good as up, so it is no larger than it must be."""
    tile = room(size.width, size.height, Ink.GOLD, Ink.FELT)
    chip = face(card, _CHIP, Ink.PAPER_DIM, Ink.SHADOW)
    tile.paste(chip, (size.width - _CHIP.width) // 2, (size.height - _CHIP.height) // 2)
    return tile


def room(width: int, height: int, ink: Ink, on: Ink) -> Canvas:
    """A dark hollow with a dashed edge, which is the sign of free slots."""
    tile = Canvas(width, height)
    tile.box(0, 0, width, height, _RADIUS, Ink.SHADOW, on)
    tile.paint(shapes.dashes(width, height, _RADIUS), 0, 0, ink, Ink.SHADOW)
    return tile


def space(canvas: Canvas, x: int, y: int, size: Size, on: Ink) -> None:
    """Draws the outline of a place with no card on it."""
    canvas.paint(shapes.box(size.width, size.height, _RADIUS, stroke=2), x, y, Ink.LINE, on)


def mark_moved(canvas: Canvas, x: int, y: int, size: Size) -> None:
    side = min(size.width, size.height) * 3 // 8
    canvas.paint(shapes.corner(side, _RADIUS), x + size.width - side, y, Ink.MOVED, Ink.FELT)


def ring(canvas: Canvas, x: int, y: int, size: Size, ink: Ink) -> None:
    shape = shapes.box(size.width + 8, size.height + 8, _RADIUS + 5, stroke=8)
    canvas.paint(shape, x - 4, y - 4, ink, Ink.SHADOW)
