"""Every mark of the table, beside the sentence that explains it."""

from oddeven.cards import Card, Suit
from render import cards, labels, lettering, shapes, words
from render.canvas import Canvas
from render.cards import Marks, Size
from render.language import Language
from render.palette import Ink

_STEP, _ROWS = 118, 10
HEIGHT = _ROWS * _STEP + 16

_LEFT, _MIDDLE, _RIGHT = 28, 112, 196
"""The left edge, the middle and the right edge of the samples."""
_TEXT_X, _TEXT_WIDTH = 216, 636
_SIZE = Size(100, 100, rank=52, pip=44)


def draw(canvas: Canvas, top: int, lang: Language) -> None:
    """Draws the legend on a tray, in the order of `words.marks`."""
    tops = range(top + 16, top + 16 + _ROWS * _STEP, _STEP)
    for y, text in zip(tops, words.marks(lang), strict=True):
        indent = 30 if lettering.measure(text, 36) <= _TEXT_WIDTH else 6
        canvas.paragraph(
            text, _TEXT_X, y + indent, 36, Ink.CHALK, Ink.TRAY, width=_TEXT_WIDTH, height=100
        )
    fits, dots, gold, far, free, twin, wanted, skip, moved, hint = tops

    x = _MIDDLE - _SIZE.width // 2
    for y, card, marks in (
        (fits, Card(7, Suit.SPADES), Marks(playable=True)),
        (dots, Card(3, Suit.HEARTS), Marks(needs=2)),
        (gold, Card(9, Suit.SPADES), Marks(waits_for_reserve=True)),
        (far, Card(12, Suit.DIAMONDS), Marks()),
        (moved, Card(4, Suit.CLUBS), Marks(moved=True)),
    ):
        cards.face(canvas, x, y, card, _SIZE, marks, Ink.TRAY)
    cards.hinted_face(canvas, x, hint, Card(7, Suit.SPADES), _SIZE, Marks(True), lang, Ink.TRAY)

    width, count = _RIGHT - _LEFT, labels.free_slots(2, lang)
    canvas.paragraph(
        count, _MIDDLE, free + 12, 32, Ink.GOLD, Ink.TRAY, "centre", width=width, height=80
    )
    labels.tag(canvas, labels.twin(lang), x - 4, twin + 34, _SIZE.width + 8, Ink.TRAY)
    canvas.write(labels.wanted(lang), x, wanted + 22, 25, Ink.MUTED, Ink.TRAY, width=116)
    end = canvas.write("7", x, wanted + 72, 58, Ink.GOLD, Ink.TRAY)
    canvas.paint(shapes.pip(Suit.SPADES, 36), end + 2, wanted + 34, Ink.GOLD, Ink.TRAY)
    cards.ticks(canvas, x, wanted + 92, 3)
    labels.skip_mark(canvas, _MIDDLE, skip + 26, (_LEFT, _RIGHT), lang, Ink.TRAY)
