"""Text as shapes: in the bundled fonts, made to fit a width, and broken into lines."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from render.shapes import FINE, Shape

FOLDER = Path(__file__).parent / "fonts"

# A character is drawn in the first of these that has it, so a later one is opened only at need.
# The figure evens out their sizes: Japanese fills its whole line.
_FONTS = {
    "BarlowSemiCondensed-Bold.ttf": 1.0,
    "RobotoCondensed-Bold-Cyrillic.ttf": 0.98,
    "MPLUS1-Bold-Japanese.ttf": 0.88,
}
_MAIN_FONT = next(iter(_FONTS))

_NARROWEST = 0.75
"""Text that is too wide is narrowed, down to this share of its width, before it loses height."""

# CLDR's numbers and lists hold thin spaces, which the fonts lack.
_PLAIN_SPACES = str.maketrans("\u2009\u202f", "  ")

# A line may end after a space or a hyphen, or beside a Japanese character; but not after an
# opening bracket, nor before a closing one, a stop or a small kana.
_JAPANESE = "[\u3000-\u9fff\uff00-\uffef]"
_OPENS = "(「『【〈《\uff08"
_CLOSES = (
    " .,:;!?)…、。」』】〉》・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ\uff01\uff09\uff1a\uff1f"
)
_BREAK = re.compile(f"(?:(?<=[ -])|(?<={_JAPANESE})|(?={_JAPANESE}))(?<![{_OPENS}])(?![{_CLOSES}])")


def missing_glyphs(text: str) -> set[str]:
    """The characters of `text` that no bundled font can draw."""
    return {char for char in text.translate(_PLAIN_SPACES) if _font_with(char) is None} - {"\n"}


def measure(text: str, size: int) -> int:
    """The width in pixels of one line, before any shrinking."""
    return math.ceil(sum(font.getlength(run) for run, font in _runs(text, size)) / FINE) + 1


def line(text: str, size: int, width: int | None = None) -> Shape:
    """One line no wider than `width`, with its baseline `size` pixels below the top."""
    return (_kept_line if len(text) <= _LONGEST_KEPT else _drawn_line)(text, size, width)


def wrap(text: str, size: int, width: int) -> list[str]:
    """`text` as lines of at most `width`. A word that is wider still has a line to itself."""
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in _BREAK.split(paragraph):
            if lines[-1] and measure((lines[-1] + word).rstrip(" "), size) > width:
                lines.append("")
            lines[-1] += word
    return [each.rstrip(" ") for each in lines]


def _drawn_line(text: str, size: int, width: int | None) -> Shape:
    natural, height, baseline = measure(text, size), size + size // 4, size * FINE
    fine = Image.new("L", (natural * FINE, height * FINE))
    draw, x = ImageDraw.Draw(fine), 0.0
    for run, font in _runs(text, size):
        draw.text((x, baseline), run, 255, font, anchor="ls")
        x += font.getlength(run)
    if width is None or natural <= width:
        return Shape(fine)

    scale = min(1, width / natural / _NARROWEST)
    fitted = Image.new("L", (width * FINE, fine.height))
    shrunk = fine.resize((fitted.width, math.ceil(fine.height * scale)), Image.Resampling.BOX)
    fitted.paste(shrunk, (0, round(baseline * (1 - scale))))
    return Shape(fitted)


# Ranks, counts and labels come round again and again. Sentences would fill the memory.
_LONGEST_KEPT = 28
_kept_line = lru_cache(maxsize=768)(_drawn_line)


def _runs(text: str, size: int) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    """`text` cut where its font changes. What no font has is drawn as the main font's box."""
    for name, run in groupby(text.translate(_PLAIN_SPACES), _font_with):
        yield "".join(run), _font(name or _MAIN_FONT, size)


@lru_cache(maxsize=4096)
def _font_with(char: str) -> str | None:
    # Pillow doesn't list a font's characters, but draws all that it lacks alike.
    return next((name for name in _FONTS if _looks(name, char) != _looks(name, "\uffff")), None)


def _looks(name: str, char: str) -> tuple[float, bytes]:
    font, sheet = _font(name, 6), Image.new("L", (32, 32))
    ImageDraw.Draw(sheet).text((0, 0), char, 255, font)
    return font.getlength(char), sheet.tobytes()


# Each size maps the whole file anew, and opening one is quick.
@lru_cache(maxsize=4)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    # Not truetype(), which would quietly look among the system's fonts. The basic layout is the
    # one that every build of Pillow has.
    path, points = FOLDER / name, round(size * FINE * _FONTS[name])
    try:
        return ImageFont.FreeTypeFont(path, points, layout_engine=ImageFont.Layout.BASIC)
    except OSError as error:
        raise OSError(f"cannot load the font {path}: {error}") from error
