"""A surface of palette indices, on which shapes are pasted."""

from collections.abc import Iterable
from typing import Literal

from PIL import Image

from render import lettering, shapes
from render.frame import Deck
from render.palette import Ink, colours
from render.png import Tile, encode
from render.shapes import Shape

Align = Literal["left", "centre", "right"]

_SMALLEST = 12
"""The size below which a paragraph no longer shrinks."""


class Canvas:
    """A picture being drawn. Each shape names the ink that it lies `on`, and fades into that."""

    def __init__(self, width: int, height: int, ground: Ink = Ink.FELT) -> None:
        self._image = Image.new("L", (width, height), ground)

    def fill(self, x: int, y: int, width: int, height: int, ink: Ink) -> None:
        self._image.paste(ink, (x, y, x + width, y + height))

    def paint(self, shape: Shape, x: int, y: int, ink: Ink, on: Ink) -> None:
        self._image.paste(shape.sprite(ink, on), (x, y), shape.mask)

    def trace(self, pieces: Iterable[tuple[Shape, int, int]], ink: Ink, on: Ink) -> None:
        for shape, x, y in pieces:
            self.paint(shape, x, y, ink, on)

    def tray(self, top: int, height: int) -> None:
        """A dark panel across the felt. As one shape, a tall one would take megabytes."""
        end = shapes.box(self._image.width - 24, 40, 18)
        for y in (top, top + height - end.height):
            self.paint(end, 12, y, Ink.TRAY, Ink.FELT)
        self.fill(12, top + end.height // 2, end.width, height - end.height, Ink.TRAY)

    def write(
        self,
        text: str,
        x: int,
        baseline: int,
        size: int,
        ink: Ink,
        on: Ink,
        align: Align = "left",
        *,
        width: int | None = None,
    ) -> int:
        """Writes one line, shrunk to `width` if need be, and returns the x at which it ends."""
        shape = lettering.line(text, size, width)
        x -= {"left": 0, "centre": shape.width // 2, "right": shape.width}[align]
        self.paint(shape, x, baseline - size, ink, on)
        return x + shape.width

    def paragraph(
        self,
        text: str,
        x: int,
        top: int,
        size: int,
        ink: Ink,
        on: Ink,
        align: Align = "left",
        *,
        width: int,
        height: int,
    ) -> int:
        """Wraps `text` to `width`, as large as `size` and `height` allow; returns its bottom."""
        while True:
            lines, step = lettering.wrap(text, size, width), size * 6 // 5
            if len(lines) * step <= height or size <= _SMALLEST:
                break
            size -= 2
        for place, line in enumerate(lines):
            self.write(
                line, x, top + place * step + size * 9 // 10, size, ink, on, align, width=width
            )
        return top + len(lines) * step

    def tile(self) -> Tile:
        pixels, width = self._image.tobytes(), self._image.width
        return tuple(pixels[start : start + width] for start in range(0, len(pixels), width))

    def png(self, deck: Deck) -> bytes:
        return encode([(self.tile(),)], colours(deck))
