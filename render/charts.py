"""Two charts on the table's felt: how scores are spread, and how a game's prospects ran."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from oddeven.cards import DEAL_SIZE
from render import shapes
from render.canvas import Canvas
from render.frame import Deck
from render.language import ENGLISH, Language
from render.palette import Ink

_WIDTH, _HEIGHT = 880, 520
_TOP, _BOTTOM = 140, 420
"""Of the plot, below the title and above the axis's labels."""

_SCORES_A_BAR = 8
_BAR_STEP = 57
_BADGE = 48


def score_chart(
    scores: Mapping[int, int], *, unit: str = "games", lang: Language = ENGLISH
) -> bytes:
    """A PNG of how many games, or players, ended on each score. Wins have a bar of their own."""
    bars = [0] * (DEAL_SIZE // _SCORES_A_BAR + 1)
    for score, number in scores.items():
        if not 0 <= score <= DEAL_SIZE:
            raise ValueError(f"a score is from 0 to {DEAL_SIZE}, not {score}")
        bars[score // _SCORES_A_BAR] += number
    total, wins = sum(bars), bars[-1]

    canvas = _panel(f"{total:,} {unit.removesuffix('s') if total == 1 else unit}", "cards up")
    left = 36
    if total:
        canvas.write(f"{wins:,} won", _WIDTH - left, 66, 44, Ink.GOLD, Ink.TRAY, "right")
    else:
        canvas.write("No scores yet", _WIDTH // 2, 280, 44, Ink.MUTED, Ink.TRAY, "centre")
    for place, number in enumerate(bars):
        won = place == len(bars) - 1
        x, width = left + place * _BAR_STEP + (14 if won else 0), _BAR_STEP - 5
        middle, ink = x + width // 2, Ink.GOLD if won else Ink.MUTED
        if number:
            height = max(4, (_BOTTOM - _TOP) * number // max(bars))
            canvas.fill(x, _BOTTOM - height, width, height, ink)
            label = Ink.GOLD if won else Ink.CHALK
            canvas.write(
                _short(number), middle, _BOTTOM - height - 9, 26, label, Ink.TRAY, "centre"
            )
        canvas.fill(x, _BOTTOM, width, 3, Ink.LINE)
        if won:
            canvas.write("won", middle, _BOTTOM + 34, 30, ink, Ink.TRAY, "centre")
        else:
            canvas.write(str(place * _SCORES_A_BAR), x, _BOTTOM + 34, 28, ink, Ink.TRAY)
    return canvas.png(Deck.CLASSIC)


def prospects_chart(points: Sequence[tuple[int, float]], mistakes: Sequence[int] = ()) -> bytes:
    """A PNG of the chance to win, from 0 to 1, after each count of moves.

    `mistakes` are counts of moves too, and are numbered from 1 in the order given.
    """
    canvas = _panel("Chance to win", "moves")
    left, right = 112, _WIDTH - 56
    last = max([10, *(moves for moves, _ in points), *mistakes])

    def x_of(moves: int) -> int:
        return left + (right - left) * moves // last

    def y_of(chance: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * min(max(chance, 0), 1))

    curve = [(x_of(moves), y_of(chance)) for moves, chance in sorted(points)]
    if len(curve) > 1:
        outline = [(curve[0][0], _BOTTOM), *curve, (curve[-1][0], _BOTTOM)]
        area = [(100 * x / _WIDTH, 100 * y / _HEIGHT) for x, y in outline]
        canvas.paint(shapes.figure(_WIDTH, _HEIGHT, area), 0, 0, Ink.FELT, Ink.TRAY)
    for chance in (0, 0.5, 1):
        canvas.fill(left, y_of(chance) - 1, right - left, 2, Ink.LINE)
        canvas.write(
            f"{chance:.0%}", left - 16, y_of(chance) + 10, 28, Ink.MUTED, Ink.TRAY, "right"
        )
    for moves in range(0, last + 1, _tick_step(last)):
        canvas.write(str(moves), x_of(moves), _BOTTOM + 38, 28, Ink.MUTED, Ink.TRAY, "centre")
    if curve:
        canvas.paint(shapes.line(_WIDTH, _HEIGHT, curve, 6), 0, 0, Ink.GOLD, Ink.TRAY)
        _spot(canvas, *curve[-1], 18, Ink.GOLD)

    marked = sorted((x_of(moves), number) for number, moves in enumerate(mistakes, 1))
    badges = _spread([x for x, _ in marked], right)
    for (x, number), badge_x in zip(marked, badges, strict=True):
        y, badge_y = _height_at(curve, x), _TOP - 36
        stalk = shapes.line(_WIDTH, _HEIGHT, [(badge_x, badge_y), (x, _TOP), (x, y)], 3)
        canvas.paint(stalk, 0, 0, Ink.HINT, Ink.TRAY)
        _spot(canvas, x, y, 18, Ink.HINT)
        _spot(canvas, badge_x, badge_y, _BADGE, Ink.HINT)
        canvas.write(str(number), badge_x, badge_y + 13, 36, Ink.SHADOW, Ink.HINT, "centre")
    return canvas.png(Deck.CLASSIC)


def _panel(title: str, axis: str) -> Canvas:
    canvas = Canvas(_WIDTH, _HEIGHT)
    canvas.paint(shapes.box(_WIDTH - 24, _HEIGHT - 24, 18), 12, 12, Ink.TRAY, Ink.FELT)
    canvas.write(title, 36, 66, 44, Ink.CHALK, Ink.TRAY)
    canvas.write(axis, _WIDTH // 2, _HEIGHT - 28, 28, Ink.MUTED, Ink.TRAY, "centre")
    return canvas


def _short(number: int) -> str:
    """At most four characters: 950, 1.2k, 37k, 1M."""
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if number >= 10 * size:
            return f"{number // size}{suffix}"
        if number >= size:
            return f"{10 * number // size / 10:g}{suffix}"
    return str(number)


def _tick_step(last: int) -> int:
    """The smallest round step that labels the axis at most eight times."""
    power = 1
    while last // (5 * power) >= 8:
        power *= 10
    return next(step for step in (power, 2 * power, 5 * power) if last // step < 8)


def _spot(canvas: Canvas, x: int, y: int, size: int, ink: Ink) -> None:
    canvas.paint(shapes.box(size, size, size // 2), x - size // 2, y - size // 2, ink, Ink.TRAY)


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
