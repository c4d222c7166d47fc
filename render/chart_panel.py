"""What the charts have in common: a titled tray on the felt, and the ways of marking it."""

from collections.abc import Iterable

from oddeven.cards import DEAL_SIZE
from render import shapes
from render.canvas import Canvas
from render.language import Language
from render.palette import Ink

WIDTH, MARGIN = 880, 36
SCALE_WIDTH = 112
"""The x at which a plot begins if it has a scale to its left."""

_WINS_WIDTH = 280


def panel(height: int, title: str, lang: Language, wins: int | None = None) -> Canvas:
    """An empty chart, with the count of `wins` across from its title."""
    canvas, room = Canvas(WIDTH, height), WIDTH - 2 * MARGIN
    canvas.tray(12, height - 24)
    if wins is not None:
        # Translators: in a chart, of games or of players. About 12 letters.
        won = lang.plural("{count} won", "{count} won", wins)
        canvas.write(won, WIDTH - MARGIN, 66, 44, Ink.GOLD, Ink.TRAY, "right", width=_WINS_WIDTH)
        room -= _WINS_WIDTH + 24
    canvas.write(title, MARGIN, 66, 44, Ink.CHALK, Ink.TRAY, width=room)
    return canvas


def no_scores(canvas: Canvas, baseline: int, lang: Language) -> None:
    # Translators: across an empty chart. About 30 letters.
    text = lang.say("No scores yet")
    canvas.write(text, WIDTH // 2, baseline, 44, Ink.MUTED, Ink.TRAY, "centre", width=WIDTH - 100)


def rule(canvas: Canvas, y: int, right: int, label: str) -> None:
    """A line across the plot, with its place on the scale."""
    canvas.fill(SCALE_WIDTH, y - 1, right - SCALE_WIDTH, 2, Ink.LINE)
    canvas.write(label, SCALE_WIDTH - 16, y + 10, 28, Ink.MUTED, Ink.TRAY, "right", width=70)


def ends(canvas: Canvas, baseline: int, right: int, first: str, last: str) -> None:
    """Names the two ends of the x axis."""
    room = (right - SCALE_WIDTH) // 2 - 12
    canvas.write(first, SCALE_WIDTH, baseline, 30, Ink.MUTED, Ink.TRAY, width=room)
    canvas.write(last, right, baseline, 30, Ink.MUTED, Ink.TRAY, "right", width=room)


def spot(canvas: Canvas, x: int, y: int, size: int, ink: Ink) -> None:
    canvas.paint(shapes.box(size, size, size // 2), x - size // 2, y - size // 2, ink, Ink.TRAY)


def check_scores(scores: Iterable[int]) -> None:
    for score in scores:
        if not 0 <= score <= DEAL_SIZE:
            raise ValueError(f"a score is from 0 to {DEAL_SIZE}, not {score}")
