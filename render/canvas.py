"""A surface of palette indices, on which shapes are pasted."""

from typing import Literal

from PIL import Image

from render.frame import Deck
from render.palette import Ink, colours
from render.png import Tile, compress, encode
from render.shapes import Shape, lettering


class Canvas:
    """Whatever is painted names the ink that it lies `on`, which its edge then fades into."""

    def __init__(self, width: int, height: int, ground: Ink = Ink.FELT) -> None:
        self._image = Image.new("L", (width, height), ground)

    def fill(self, x: int, y: int, width: int, height: int, ink: Ink) -> None:
        self._image.paste(ink, (x, y, x + width, y + height))

    def paint(self, shape: Shape, x: int, y: int, ink: Ink, on: Ink) -> None:
        self._image.paste(shape.sprite(ink, on), (x, y), shape.mask)

    def write(
        self,
        text: str,
        x: int,
        baseline: int,
        size: int,
        ink: Ink,
        on: Ink,
        align: Literal["left", "centre", "right"] = "left",
    ) -> int:
        """Returns the x at which the text ends."""
        shape = lettering(text, size)
        x -= {"left": 0, "centre": shape.width // 2, "right": shape.width}[align]
        self.paint(shape, x, baseline - size, ink, on)
        return x + shape.width

    def tile(self) -> Tile:
        pixels, width = self._image.tobytes(), self._image.width
        return tuple(pixels[start : start + width] for start in range(0, len(pixels), width))

    def png(self, deck: Deck) -> bytes:
        return encode([compress([self.tile()])], colours(deck))
