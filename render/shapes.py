"""Antialiased outlines with no colour yet: boxes, the suits and a few symbols."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from oddeven.cards import Suit
from render.palette import STEPS, Ink, ramp

FINE = 4
"""Shapes are drawn this many times too large and reduced. That smooths their edges, and leaves
little of the hinting by which one build of FreeType differs from another."""

Point = tuple[float, float]

_STRIP = 32
_STEP_OF = bytes(round(coverage * STEPS / 255) for coverage in range(256))


class Shape:
    """How much of each pixel an outline covers."""

    def __init__(self, fine: Image.Image) -> None:
        coverage = fine.reduce(FINE)
        self.width, self.height = coverage.size
        self._steps = coverage.tobytes().translate(_STEP_OF)
        self.mask = Image.frombytes("1", coverage.size, self._steps, "raw", "1;8")
        self._sprites: dict[tuple[Ink, Ink], Image.Image] = {}

    def sprite(self, ink: Ink, ground: Ink) -> Image.Image:
        """The shape in `ink`, fading to `ground` at its edge, to be pasted through `mask`."""
        if (ink, ground) not in self._sprites:
            pixels = self._steps.translate(bytes(ramp(ground, ink)).ljust(256))
            self._sprites[ink, ground] = Image.frombytes("L", self.mask.size, pixels)
        return self._sprites[ink, ground]


def _sheet(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    fine = Image.new("L", (width * FINE, height * FINE))
    return fine, ImageDraw.Draw(fine)


@lru_cache(maxsize=128)
def box(width: int, height: int, radius: int, stroke: int = 0) -> Shape:
    """A rounded rectangle: solid, or only its border if `stroke` is given."""
    fine, draw = _sheet(width, height)
    bounds = (0, 0, fine.width - 1, fine.height - 1)
    draw.rounded_rectangle(bounds, radius * FINE, 0 if stroke else 255, 255, stroke * FINE)
    return Shape(fine)


@cache
def dashes(width: int, height: int, radius: int) -> Shape:
    """The border of a rounded rectangle, in dashes that leave its corners whole."""
    fine, draw = _sheet(width, height)
    draw.rounded_rectangle((0, 0, fine.width - 1, fine.height - 1), radius * FINE, 0, 255, 3 * FINE)
    for length, across in ((fine.width, True), (fine.height, False)):
        count = length // (17 * FINE)
        for gap in range(1, count):
            at = length * gap / count
            draw.line((at, 0, at, fine.height) if across else (0, at, fine.width, at), 0, 7 * FINE)
    return Shape(fine)


def figure(width: int, height: int, *polygons: Iterable[Point]) -> Shape:
    """The union of polygons whose points are given in hundredths of the width and height."""
    fine, draw = _sheet(width, height)
    across, down = (fine.width - 1) / 100, (fine.height - 1) / 100
    for polygon in polygons:
        draw.polygon([(x * across, y * down) for x, y in polygon], 255)
    return Shape(fine)


def line(points: Sequence[Point], stroke: int) -> Iterator[tuple[Shape, int, int]]:
    """A line with round joints through `points`, in pixels, as pieces and where each goes."""
    for fine, fine_points, x, y in _strips(points, stroke):
        draw = ImageDraw.Draw(fine)
        draw.line(fine_points, 255, stroke * FINE)
        for point in fine_points:
            draw.circle(point, stroke * FINE / 2 - 1, 255)
        yield Shape(fine), x, y


def area(points: Sequence[Point]) -> Iterator[tuple[Shape, int, int]]:
    """The polygon of `points`, in pixels, as pieces and where each goes."""
    for fine, fine_points, x, y in _strips(points, 0):
        ImageDraw.Draw(fine).polygon(fine_points, 255)
        yield Shape(fine), x, y


def _strips(
    points: Sequence[Point], margin: int
) -> Iterator[tuple[Image.Image, list[Point], int, int]]:
    """Sheets that cover `points` between them. One sheet for a whole chart would take 7 MiB."""
    across, down = zip(*points, strict=True)
    left, right = int(min(across)) - margin, int(max(across)) + margin + 1
    for top in range(int(min(down)) - margin, int(max(down)) + margin + 1, _STRIP):
        fine, _ = _sheet(right - left, _STRIP)
        yield fine, [((x - left) * FINE, (y - top) * FINE) for x, y in points], left, top


def _curve(*points: Point) -> list[Point]:
    """Cubic Bézier curves: a start, then two control points and an end for each."""
    path = []
    for first in range(0, len(points) - 1, 3):
        a, b, c, d = (complex(*point) for point in points[first : first + 4])
        for t in (step / 20 for step in range(21)):
            at = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
            path.append((at.real, at.imag))
    return path


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(100 - x, y) for x, y in reversed(half)]


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> list[Point]:
    angles = map(math.radians, range(start, end + 1, 5))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


# The club's lobes stand well apart, so that it is not taken for a spade on a phone.
_STEM = _mirrored(_curve((47, 45), (47, 78), (43, 92), (31, 100)))
_PIPS = {
    Suit.CLUBS: (_arc(50, 22, 22), _arc(22, 60, 22), _arc(78, 60, 22), _arc(50, 52, 13), _STEM),
    Suit.DIAMONDS: (
        _mirrored(_curve((50, 0), (38, 18), (24, 35), (7, 50), (24, 65), (38, 82), (50, 100))),
    ),
    Suit.HEARTS: (
        _mirrored(_curve((50, 24), (42, -6), (1, -3), (1, 32), (1, 57), (32, 72), (50, 99))),
    ),
    Suit.SPADES: (
        _mirrored(_curve((50, 0), (34, 22), (4, 36), (4, 60), (4, 86), (40, 90), (50, 64))),
        _STEM,
    ),
}


@cache
def pip(suit: Suit, size: int) -> Shape:
    return figure(size, size, *_PIPS[suit])


@cache
def arrow_round(size: int) -> Shape:
    ring = _arc(48, 52, 45, 30, 320) + _arc(48, 52, 29, 30, 320)[::-1]
    return figure(size, size, ring, [(96, 6), (96, 48), (54, 48)])


@cache
def corner(size: int, radius: int) -> Shape:
    """A card's top right corner, cut off along the diagonal."""
    bend = 100 * radius / size
    return figure(size, size, [(0, 0), *_arc(100 - bend, bend, bend, 270, 360), (100, 100)])


@cache
def crown(width: int, height: int) -> Shape:
    points = _mirrored([(50, 8), (31, 52), (7, 26), (16, 82)])
    rim = [(16, 88), (84, 88), (84, 100), (16, 100)]
    stretch = width / height
    pearls = (
        [(x + dx, y + dy * stretch) for dx, dy in _arc(0, 0, 6)]
        for x, y in ((7, 24), (50, 9), (93, 24))
    )
    return figure(width, height, points, rim, *pearls)
