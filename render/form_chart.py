"""A chart of a player's recent form: the running win rate, over the score of each game."""

from collections.abc import Sequence

from oddeven.cards import DEAL_SIZE
from render import shapes
from render.canvas import Canvas
from render.chart_panel import (
    MARGIN,
    SCALE_WIDTH,
    WIDTH,
    check_scores,
    ends,
    no_scores,
    panel,
    rule,
    spot,
)
from render.frame import Deck
from render.language import ENGLISH, Language
from render.palette import Ink

MOST_GAMES = 50
WINDOW = 10
"""How many games the running win rate looks back over."""

_HEIGHT, _RIGHT = 680, 670
_RATE_TOP, _RATE_BOTTOM = 150, 390
_SCORE_TOP, _SCORE_BOTTOM = 480, 610
_LABEL_HEIGHT = 36


def form_chart(
    scores: Sequence[int], taught_rate: float, coach_rate: float, lang: Language = ENGLISH
) -> bytes:
    """A PNG of the last `MOST_GAMES` of `scores`, oldest first. The rates are from 0 to 1."""
    check_scores(scores)
    scores = scores[-MOST_GAMES:]
    # Translators: a chart's title. About 22 letters.
    title = lang.plural("Your last game", "Your last {count} games", len(scores))
    if not scores:
        # Translators: a chart's title. About 35 letters.
        canvas = panel(_HEIGHT, lang.say("Your last games"), lang)
        no_scores(canvas, _HEIGHT // 2, lang)
        return canvas.png(Deck.CLASSIC)

    canvas = panel(_HEIGHT, title, lang, scores.count(DEAL_SIZE))
    step = (_RIGHT - SCALE_WIDTH) / len(scores)
    places = [round(SCALE_WIDTH + step * (game + 0.5)) for game in range(len(scores))]
    _scale(canvas, lang)
    _yardsticks(canvas, taught_rate, coach_rate, lang)
    curve = [(x, _y_of(rate)) for x, rate in zip(places, running_rates(scores), strict=True)]
    canvas.trace(shapes.line(curve, 6), Ink.GOLD, Ink.TRAY)
    spot(canvas, *curve[-1], 18, Ink.GOLD)

    width = min(48, int(step) - 3)
    for x, score in zip(places, scores, strict=True):
        height = max(3, (_SCORE_BOTTOM - _SCORE_TOP) * score // DEAL_SIZE)
        ink = Ink.GOLD if score == DEAL_SIZE else Ink.MUTED
        canvas.fill(x - width // 2, _SCORE_BOTTOM - height, width, height, ink)
    return canvas.png(Deck.CLASSIC)


def running_rates(scores: Sequence[int]) -> list[float]:
    """After each game, the share of wins in it and those before it, `WINDOW` at most."""
    windows = (scores[max(0, end - WINDOW) : end] for end in range(1, len(scores) + 1))
    return [window.count(DEAL_SIZE) / len(window) for window in windows]


def _y_of(rate: float) -> int:
    return round(_RATE_BOTTOM - (_RATE_BOTTOM - _RATE_TOP) * min(max(rate, 0), 1))


def _scale(canvas: Canvas, lang: Language) -> None:
    # Translators: over a chart's line. About 50 letters.
    rate = lang.say("Win rate, over 10 games at a time")
    # Translators: over a chart's bars. About 50 letters.
    score = lang.say("Score of each game")
    for heading, top, ink in ((rate, _RATE_TOP, Ink.GOLD), (score, _SCORE_TOP, Ink.CHALK)):
        canvas.write(heading, MARGIN, top - 30, 30, ink, Ink.TRAY, width=WIDTH - 2 * MARGIN)
    for share in (0.0, 1.0):
        rule(canvas, _y_of(share), _RIGHT, lang.write(share))
    rule(canvas, _SCORE_TOP, _RIGHT, str(DEAL_SIZE))
    rule(canvas, _SCORE_BOTTOM, _RIGHT, "0")
    # Translators: the left end of a chart's axis of games. About 18 letters.
    oldest = lang.say("oldest")
    # Translators: the right end of a chart's axis of games. About 18 letters.
    ends(canvas, _SCORE_BOTTOM + 38, _RIGHT, oldest, lang.say("newest"))


def _yardsticks(canvas: Canvas, taught_rate: float, coach_rate: float, lang: Language) -> None:
    """Two dashed lines, whose labels keep clear of each other."""
    lines = [
        # Translators: the win rate of the hints, beside a line in a chart. About 14 letters.
        (_y_of(coach_rate), lang.say("Coach {rate}", rate=float(coach_rate))),
        # Translators: the win rate of the three steps, beside a line in a chart. About 16 letters.
        (_y_of(taught_rate), lang.say("3 steps {rate}", rate=float(taught_rate))),
    ]
    baseline, left = 0, _RIGHT + 14
    for y, label in sorted(lines):
        for x in range(SCALE_WIDTH, _RIGHT - 10, 18):
            canvas.fill(x, y - 1, 10, 3, Ink.CHALK)
        baseline = max(y + 10, baseline + _LABEL_HEIGHT)
        canvas.write(label, left, baseline, 30, Ink.CHALK, Ink.TRAY, width=WIDTH - 28 - left)
