"""A picture of a race: a lane for each racer and, at the end, the podium. It shows no card."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from render import lettering, shapes
from render.canvas import Canvas
from render.frame import Deck
from render.palette import Ink

MOST_LANES = 90

_WIDTH, _MARGIN, _GUTTER, _CHEQUER = 880, 32, 24, 16
_LANE_HEIGHTS = {1: 80, 2: 60, 3: 44}
"""By the number of columns."""
_PODIUM_HEIGHT, _STEP_WIDTH = 320, 260
_TICK = ((18, 52), (28, 42), (42, 56), (73, 24), (83, 34), (42, 76))
_CROSS = (((22, 32), (32, 22), (78, 68), (68, 78)), ((68, 22), (78, 32), (32, 78), (22, 68)))


class Lane(NamedTuple):
    place: int
    name: str
    """It must be `drawable`."""
    solved: tuple[bool, ...]
    """Whether each puzzle was solved, for those that the racer has finished."""
    time: str
    """It is empty while they run."""


def draw_track(lanes: Sequence[Lane], puzzles: int, has_podium: bool = False) -> bytes:
    """A PNG of the first `MOST_LANES`, which are in order. There must be at least one."""
    lanes = lanes[:MOST_LANES]
    columns = 1 if len(lanes) <= 7 else 2 if len(lanes) <= 20 else 3
    rows, height = math.ceil(len(lanes) / columns), _LANE_HEIGHTS[columns]
    top = 2 * _CHEQUER + 12 + _PODIUM_HEIGHT * has_podium
    canvas = Canvas(_WIDTH, top + rows * height + 36)
    for x in range(0, _WIDTH, _CHEQUER):
        for y in (0, _CHEQUER):
            ink = Ink.CHALK if (x + y) // _CHEQUER % 2 else Ink.SHADOW
            canvas.fill(x, y, _CHEQUER, _CHEQUER, ink)
    if has_podium:
        _podium(canvas, lanes, top)
    canvas.tray(top, rows * height + 24)
    width = (_WIDTH - 2 * _MARGIN + _GUTTER) // columns
    for number, lane in enumerate(lanes):
        column, row = divmod(number, rows)
        x, y = _MARGIN + column * width, top + 12 + row * height
        if row:
            canvas.fill(x, y - 1, width - _GUTTER, 2, Ink.LINE)
        _lane(canvas, lane, puzzles, x, y, width - _GUTTER, height, shows_time=columns == 1)
    return canvas.png(Deck.CLASSIC)


def _lane(
    canvas: Canvas,
    lane: Lane,
    puzzles: int,
    x: int,
    y: int,
    width: int,
    height: int,
    shows_time: bool,
) -> None:
    size, right = height * 11 // 20, x + width
    baseline, pitch = (
        y + (height + size * 7 // 10) // 2,
        height * 3 // 4 if shows_time else size + 2,
    )
    ink = Ink.GOLD if lane.place == 1 and any(lane.solved) else Ink.CHALK
    canvas.write(str(lane.place), x + size, baseline, size, Ink.MUTED, Ink.TRAY, "right")
    if shows_time:
        canvas.write(lane.time, right, baseline, size, ink, Ink.TRAY, "right", width=130)
        right -= 140
    left, side = right - puzzles * pitch, pitch * 7 // 8
    name_x = x + size * 4 // 3
    canvas.write(lane.name, name_x, baseline, size, ink, Ink.TRAY, width=left - name_x - 8)
    for number in range(puzzles):
        at = left + number * pitch, y + (height - side) // 2
        if number >= len(lane.solved):
            is_here = number == len(lane.solved) and not lane.time
            outline = shapes.box(side, side, side // 4, side // (6 if is_here else 16))
            canvas.paint(outline, *at, Ink.CHALK if is_here else Ink.LINE, Ink.TRAY)
        elif lane.solved[number]:
            canvas.box(*at, side, side, side // 4, Ink.GOLD, Ink.TRAY)
            canvas.paint(shapes.figure(side, side, _TICK), *at, Ink.SHADOW, Ink.GOLD)
        else:
            canvas.paint(shapes.figure(side, side, *_CROSS), *at, Ink.BURIED, Ink.TRAY)


def _podium(canvas: Canvas, lanes: Sequence[Lane], floor: int) -> None:
    """The first stands in the middle, and nobody stands on it without a solved puzzle."""
    for lane, side in zip(lanes, (0, -1, 1), strict=False):
        if not any(lane.solved):
            break
        middle, top = _WIDTH // 2 + side * (_STEP_WIDTH + 8), floor - 210 + 42 * lane.place
        ink = Ink.GOLD if lane.place == 1 else Ink.MUTED
        canvas.box(middle - _STEP_WIDTH // 2, top, _STEP_WIDTH, floor - top - 8, 14, ink, Ink.FELT)
        canvas.write(str(lane.place), middle, top + 60, 64, Ink.SHADOW, ink, "centre")
        canvas.write(lane.name, middle, top - 18, 52, Ink.CHALK, Ink.FELT, "centre", width=244)
        if lane.place == 1:
            canvas.paint(shapes.crown(88, 68), middle - 44, top - 138, Ink.GOLD, Ink.FELT)


def drawable(name: str) -> str:
    """The name without its emoji. It is empty if the fonts lack one of its letters."""
    missing = lettering.missing_glyphs(name)
    if any(map(str.isalnum, missing)):
        return ""
    name = " ".join("".join(char for char in name if char not in missing).split())
    return name if len(name) <= 14 else name[:13] + "…"
