"""The words of the table's picture, which the lessons show too."""

from oddeven.moves import Pile
from render import lettering, shapes
from render.canvas import Canvas
from render.language import Language
from render.palette import Ink

TAG_HEIGHT = 30
_TAG_SIZE, _TAG_PADDING = 25, 10


def reserve(lang: Language) -> str:
    # Translators: over a card in a picture. Capitals, about 10 letters.
    return lang.say_as("picture", "RESERVE")


def waste(lang: Language) -> str:
    # Translators: over a card in a picture. Capitals, about 8 letters.
    return lang.say_as("picture", "WASTE")


def stock(lang: Language) -> str:
    # Translators: over a card in a picture. Capitals, about 9 letters.
    return lang.say_as("picture", "STOCK")


def flip(lang: Language) -> str:
    # Translators: the Flip button, named on the stock by a hint. Capitals, about 8 letters.
    return lang.say_as("picture", "FLIP")


def twin(lang: Language) -> str:
    # Translators: on the waste's top card, if the reserve has the same. Capitals, about 7 letters.
    return lang.say_as("picture", "TWIN")


def skip_stops(lang: Language) -> str:
    # Translators: points at the card where the Skip button stops. Capitals, about 22 letters.
    return lang.say_as("picture", "SKIP STOPS HERE")


def wanted(lang: Language) -> str:
    # Translators: over the card that a pile wants next. About 9 letters.
    return lang.say_as("picture", "next")


def pile(which: Pile, lang: Language) -> str:
    if which is Pile.ODD:
        # Translators: over the piles that start with an ace. Capitals, about 7 letters.
        return lang.say_as("picture", "ODD")
    # Translators: over the piles that start with a two. Capitals, about 7 letters.
    return lang.say_as("picture", "EVEN")


def free_slots(count: int, lang: Language) -> str:
    # Translators: over the reserve in a picture. Capitals, about 17 letters.
    return lang.plural("{count} FREE SLOT", "{count} FREE SLOTS", count)


def counted(canvas: Canvas, name: str, count: int, x: int, baseline: int, width: int) -> None:
    """A place's name, and how many cards lie there."""
    end = canvas.write(name, x, baseline, 25, Ink.MUTED, Ink.FELT, width=width - 31)
    canvas.write(str(count), end + 5, baseline, 25, Ink.CHALK, Ink.FELT)


def tag_width(text: str, most: int) -> int:
    return min(most, lettering.measure(text, _TAG_SIZE) + 2 * _TAG_PADDING)


def tag(
    canvas: Canvas,
    text: str,
    x: int,
    y: int,
    width: int,
    on: Ink = Ink.FELT,
    ink: Ink = Ink.CHALK,
) -> None:
    """Dark words on a light strip."""
    canvas.paint(shapes.box(width, TAG_HEIGHT, 8), x, y, ink, on)
    dark = Ink.TRAY if ink is Ink.CHALK else Ink.SHADOW
    canvas.write(text, x + width // 2, y + 24, _TAG_SIZE, dark, ink, "centre", width=width - 10)


def skip_mark(
    canvas: Canvas, at: int, y: int, bounds: tuple[int, int], lang: Language, on: Ink = Ink.FELT
) -> None:
    """A tag that points up to the x `at`, and stays between the two x of `bounds`."""
    text, (left, right) = skip_stops(lang), bounds
    width = tag_width(text, min(340, right - left))
    canvas.paint(shapes.pointer(24, 12), at - 12, y, Ink.CHALK, on)
    tag(canvas, text, max(left, min(at - width // 2, right - width)), y + 10, width, on)
    canvas.fill(at - 8, y + 9, 16, 2, Ink.CHALK)
