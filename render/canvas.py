"""A surface of palette indices, on which shapes are pasted."""

from collections.abc import Iterable
from typing import Literal

from PIL import Image

from render import lettering, png, shapes
from render.frame import Deck
from render.palette import Ink, colours
from render.shapes import Shape

Align = Literal["left", "centre", "right"]

_SMALLEST = 12
"""The size below which a paragraph no longer shrinks."""


class Canvas:
    """A picture being drawn. Each shape names the ink that it lies `on`, and fades into that."""

    def __init__(self, width: int, height: int, ground: Ink = Ink.FELT) -> None:
        self.image = Image.new("L", (width, height), ground)

    def fill(self, x: int, y: int, width: int, height: int, ink: Ink) -> None:
        self.image.paste(ink, (x, y, x + width, y + height))

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        self.image.paste(other.image, (x, y))

    def paint(self, shape: Shape, x: int, y: int, ink: Ink, on: Ink) -> None:
        self.image.paste(shape.sprite(ink, on), (x, y), shape.mask)

    def box(self, x: int, y: int, width: int, height: int, radius: int, ink: Ink, on: Ink) -> None:
        """Paints a rounded rectangle. It is quick, because it paints the corners' ground too."""
        self.image.paste(shapes.box(width, height, radius).sprite(ink, on), (x, y))

    def trace(self, pieces: Iterable[tuple[Shape, int, int]], ink: Ink, on: Ink) -> None:
        for shape, x, y in pieces:
            self.paint(shape, x, y, ink, on)

    def tray(self, top: int, height: int) -> None:
        """A dark panel across the felt. As one shape, a tall one would take megabytes."""
        width = self.image.width - 24
        for y in (top, top + height - 40):
            self.box(12, y, width, 40, 18, Ink.TRAY, Ink.FELT)
        self.fill(12, top + 20, width, height - 40, Ink.TRAY)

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

    def encode(self, palette: bytes) -> bytes:
        return png.encode(self.image, palette)

    def png(self, deck: Deck) -> bytes:
        return self.encode(colours(deck))
