"""Two charts on the table's felt: how scores are spread, and how a game's prospects ran."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from babel.numbers import format_compact_decimal

from oddeven.cards import DEAL_SIZE
from oddeven.wording import Plural
from render import shapes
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

# Translators: a chart's title. About 20 letters.
GAMES = Plural("{count} game", "{count} games")
# Translators: a chart's title. About 20 letters.
PLAYERS = Plural("{count} player", "{count} players")

_HEIGHT = 520
_TOP, _BOTTOM = 140, 420
"""Of the plot, below the title and above the axis's labels."""

_SCORES_A_BAR = 8
_BAR_STEP, _BAR_WIDTH = 57, 52
_BADGE = 48


def score_chart(
    scores: Mapping[int, int], *, unit: Plural = GAMES, lang: Language = ENGLISH
) -> bytes:
    """A PNG of how many games, or players, ended on each score. Wins have a bar of their own."""
    check_scores(scores)
    bars = [0] * (DEAL_SIZE // _SCORES_A_BAR + 1)
    for score, number in scores.items():
        bars[score // _SCORES_A_BAR] += number
    total = sum(bars)

    canvas = panel(_HEIGHT, lang.tell(unit(count=total)), lang, bars[-1] if total else None)
    if not total:
        no_scores(canvas, 280, lang)
    for place, number in enumerate(bars):
        won = place == len(bars) - 1
        x = MARGIN + place * _BAR_STEP + (14 if won else 0)
        middle, ink = x + _BAR_WIDTH // 2, Ink.GOLD if won else Ink.MUTED
        if number:
            top = _BOTTOM - max(4, (_BOTTOM - _TOP) * number // max(bars))
            canvas.fill(x, top, _BAR_WIDTH, _BOTTOM - top, ink)
            count, count_ink = _short(number, lang), Ink.GOLD if won else Ink.CHALK
            canvas.write(
                count, middle, top - 9, 26, count_ink, Ink.TRAY, "centre", width=_BAR_WIDTH
            )
        canvas.fill(x, _BOTTOM, _BAR_WIDTH, 3, Ink.LINE)
        canvas.write(str(place * _SCORES_A_BAR), x, _BOTTOM + 34, 28, ink, Ink.TRAY)
    # Translators: under a chart's axis of scores. About 30 letters.
    axis = lang.say("cards up")
    canvas.write(axis, WIDTH // 2, _HEIGHT - 28, 28, Ink.MUTED, Ink.TRAY, "centre", width=600)
    return canvas.png(Deck.CLASSIC)


def prospects_chart(
    points: Sequence[tuple[int, float]], mistakes: Sequence[int] = (), lang: Language = ENGLISH
) -> bytes:
    """A PNG of the chance to win, from 0 to 1, after each count of moves.

    `mistakes` are counts of moves too, and are numbered from 1 in the order given. The axis shows
    no count, as no board does.
    """
    # Translators: a chart's title. About 35 letters.
    canvas = panel(_HEIGHT, lang.say("Chance to win"), lang)
    left, right = SCALE_WIDTH, WIDTH - 56
    last = max([1, *(moves for moves, _ in points), *mistakes])

    def x_of(moves: int) -> int:
        return left + (right - left) * moves // last

    def y_of(chance: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * min(max(chance, 0), 1))

    curve = [(x_of(moves), y_of(chance)) for moves, chance in sorted(points)]
    if len(curve) > 1:
        outline = [(curve[0][0], _BOTTOM), *curve, (curve[-1][0], _BOTTOM)]
        canvas.trace(shapes.area(outline), Ink.FELT, Ink.TRAY)
    for chance in (0.0, 0.5, 1.0):
        rule(canvas, y_of(chance), right, lang.write(chance))
    # Translators: the left end of a chart's axis. About 25 letters.
    start = lang.say("start of the game")
    # Translators: the right end of a chart's axis. About 25 letters.
    ends(canvas, _BOTTOM + 52, right, start, lang.say("end of the game"))
    if curve:
        canvas.trace(shapes.line(curve, 6), Ink.GOLD, Ink.TRAY)
        spot(canvas, *curve[-1], 18, Ink.GOLD)

    marked = sorted((x_of(moves), number) for number, moves in enumerate(mistakes, 1))
    badges = _spread([x for x, _ in marked], right)
    for (x, number), badge_x in zip(marked, badges, strict=True):
        y, badge_y = _height_at(curve, x), _TOP - 36
        stalk = shapes.line([(badge_x, badge_y), (x, _TOP), (x, y)], 3)
        canvas.trace(stalk, Ink.HINT, Ink.TRAY)
        spot(canvas, x, y, 18, Ink.HINT)
        spot(canvas, badge_x, badge_y, _BADGE, Ink.HINT)
        canvas.write(str(number), badge_x, badge_y + 13, 36, Ink.SHADOW, Ink.HINT, "centre")
    return canvas.png(Deck.CLASSIC)


def _short(number: int, lang: Language) -> str:
    """As the language shortens it: 950, 1.2K, 37K, 1M."""
    return format_compact_decimal(number, locale=lang.locale, fraction_digits=int(number < 10_000))


def _spread(places: Sequence[int], right: int) -> list[int]:
    """The rising `places`, moved apart far enough for a badge each, and none past `right`."""
    step, spread = _BADGE + 6, list[int]()
    for place in places:
        spread.append(max(place, spread[-1] + step) if spread else place)
    return [min(x, right - step * after) for after, x in enumerate(reversed(spread))][::-1]


def _height_at(curve: Sequence[tuple[int, int]], x: int) -> int:
    """The y of the curve at `x`, or of its nearer end."""
    after = bisect_left(curve, (x, 0))
    if not 0 < after < len(curve):
        return curve[min(after, len(curve) - 1)][1] if curve else _BOTTOM
    (x0, y0), (x1, y1) = curve[after - 1], curve[after]
    return y0 + (y1 - y0) * (x - x0) // (x1 - x0)
