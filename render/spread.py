"""The foot of a puzzle's table: the whole waste and the whole stock, side by side in order."""

from oddeven.moves import FLIP
from render import cards, labels, tiles
from render.canvas import Canvas
from render.cards import LARGE, Size
from render.frame import Frame
from render.palette import Ink
from render.png import Band, Tile
from render.tiles import CARD_X, CELL_WIDTH, ROW_HEIGHT, SKIP_HEIGHT

_WIDTH = tiles.WIDTH - 2 * tiles.MARGIN
_WIDEST_STEP = 74
_LEAST_SIDE = 120
"""The room on either side of the waste's top card, which a name needs even over no cards."""


def spread(frame: Frame, top: Tile) -> list[Band]:
    """The labels, and the cards round `top`, which is the tile of the waste's top card."""
    under, room = len(frame.table.waste[:-1]), _WIDTH - CELL_WIDTH
    step = next(
        step
        for step in range(_WIDEST_STEP, 0, -1)
        if _side(under, step) + _side(len(frame.preview), step) <= room
    )
    size = Size(step - 3, 86, rank=min(46, step), pip=min(32, step - 12))
    left = _side(under, step)
    return [
        (tiles.tray_foot() + _labels(frame, left),),
        (_waste(frame, left, size, step), top, _stock(frame, room - left, size, step)),
    ]


def _side(count: int, step: int) -> int:
    return max(_LEAST_SIDE, count * step + 4)


def _labels(frame: Frame, left: int) -> Tile:
    table, lang, above = frame.table, frame.language, len(tiles.tray_foot())
    height, y = tiles.LABEL_HEIGHT - above, tiles.LABEL_BASELINE - above
    canvas, right = Canvas(_WIDTH, height), left + CELL_WIDTH + 4
    labels.counted(canvas, labels.waste(lang), len(table.waste), CARD_X, y, left - CARD_X)
    if frame.shows_twin:
        top = height - labels.TAG_HEIGHT
        labels.tag(canvas, labels.twin(lang), left + CARD_X, top, LARGE.width)
    labels.counted(canvas, labels.stock(lang), table.stock_size, right, y, _WIDTH - right)
    return canvas.tile()


def _waste(frame: Frame, width: int, size: Size, step: int) -> Tile:
    canvas = Canvas(width, ROW_HEIGHT)
    for depth, card in enumerate(reversed(frame.table.waste[:-1]), 1):
        cards.narrow_face(canvas, width - step * depth + 2, 24, card, size, Ink.PAPER_DIM)
    return canvas.tile()


def _stock(frame: Frame, width: int, size: Size, step: int) -> Tile:
    canvas, y = Canvas(width, ROW_HEIGHT), ROW_HEIGHT - SKIP_HEIGHT
    for place, card in enumerate(frame.preview):
        x, stops = 4 + step * place, place + 1 == frame.skip_stop
        cards.narrow_face(canvas, x, 6, card, size, Ink.PAPER if stops else Ink.PAPER_DIM)
        if stops and frame.hint != FLIP:
            labels.skip_mark(canvas, x + size.width // 2, y, (4, width), frame.language)
    if frame.hint == FLIP:
        text = labels.flip(frame.language)
        labels.tag(canvas, text, 4, y + 6, labels.tag_width(text, width - 4), ink=Ink.HINT)
    return canvas.tile()
