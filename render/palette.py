"""The one palette that every picture is drawn in, and the colours that each deck gives it.

A pixel holds an ink, which is a role and not a colour, or a step between two inks on an
antialiased edge. Changing the deck therefore changes no pixel, only the table of colours.
"""

from enum import IntEnum, auto
from functools import cache

from PIL import ImageColor

from render.frame import Deck


class Ink(IntEnum):
    FELT = 0
    TRAY = auto()
    SHADOW = auto()
    LINE = auto()
    MUTED = auto()
    CHALK = auto()
    GOLD = auto()
    MOVED = auto()
    HINT = auto()
    BURIED = auto()
    BACK = auto()
    PAPER = auto()
    PAPER_BURIED = auto()
    PAPER_DIM = auto()
    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()


SUIT_INKS = (Ink.CLUBS, Ink.DIAMONDS, Ink.HEARTS, Ink.SPADES)

STEPS = 6
"""An edge goes from one ink to the other in this many steps. More would compress worse."""

# The inks that meet at a smooth edge. Each pair takes STEPS - 1 of the palette's 256 places.
_CHALKS = (Ink.SHADOW, Ink.LINE, Ink.MUTED, Ink.CHALK, Ink.GOLD, Ink.HINT)
_PAPERS = (Ink.PAPER, Ink.PAPER_BURIED, Ink.PAPER_DIM)
_MEETINGS = {
    Ink.FELT: (*_CHALKS, *_PAPERS, Ink.TRAY, Ink.MOVED, Ink.BURIED),
    Ink.TRAY: (*_CHALKS, *_PAPERS, Ink.BURIED),
    Ink.SHADOW: (*_PAPERS, Ink.MUTED, Ink.CHALK, Ink.GOLD, Ink.HINT, Ink.MOVED),
    Ink.BACK: (Ink.PAPER, Ink.PAPER_DIM),
    **dict.fromkeys(_PAPERS, SUIT_INKS),
}
_PAIRS = [(ground, ink) for ground, inks in _MEETINGS.items() for ink in inks]

_CLASSIC = {
    Ink.FELT: "#17654b",
    Ink.TRAY: "#0f4a38",
    Ink.SHADOW: "#082c22",
    Ink.LINE: "#35806a",
    Ink.MUTED: "#a3d3be",
    Ink.CHALK: "#f6fbf7",
    Ink.GOLD: "#ffcb3d",
    Ink.MOVED: "#45b7ff",
    Ink.HINT: "#ff7ad9",
    Ink.BACK: "#23407f",
    Ink.BURIED: "#ffb899",
    Ink.PAPER: "#fdfcf8",
    Ink.PAPER_BURIED: "#ffdcc8",
    Ink.PAPER_DIM: "#d9e6dd",
    Ink.CLUBS: "#191c24",
    Ink.DIAMONDS: "#cf1f2e",
    Ink.HEARTS: "#cf1f2e",
    Ink.SPADES: "#191c24",
}
_COLOURS = {
    Deck.CLASSIC: _CLASSIC,
    # The usual green clubs would pass for hearts with the commonest colour blindness.
    Deck.FOUR_COLOUR: _CLASSIC
    | {Ink.CLUBS: "#1558d6", Ink.DIAMONDS: "#c66500", Ink.HEARTS: "#ad0f2f"},
    Deck.HIGH_CONTRAST: {
        Ink.FELT: "#000000",
        Ink.TRAY: "#1d1d1d",
        Ink.SHADOW: "#000000",
        Ink.LINE: "#707070",
        Ink.MUTED: "#e6e6e6",
        Ink.CHALK: "#ffffff",
        Ink.GOLD: "#ffe000",
        Ink.MOVED: "#45b7ff",
        Ink.HINT: "#ff7ad9",
        Ink.BACK: "#002a8f",
        Ink.BURIED: "#ffb899",
        Ink.PAPER: "#ffffff",
        Ink.PAPER_BURIED: "#ffdcc8",
        Ink.PAPER_DIM: "#e4e4e4",
        Ink.CLUBS: "#000000",
        Ink.DIAMONDS: "#9c0016",
        Ink.HEARTS: "#9c0016",
        Ink.SPADES: "#000000",
    },
}
_SLATE = {
    Ink.FELT: "#363d49",
    Ink.TRAY: "#262b34",
    Ink.SHADOW: "#171a20",
    Ink.LINE: "#5d6879",
    Ink.MUTED: "#bcc5d3",
}


def ramp(ground: Ink, ink: Ink) -> tuple[int, ...]:
    """The palette's indices from `ground` to `ink`, both included."""
    if ground is ink:
        return (ink,) * (STEPS + 1)
    if (ground, ink) not in _PAIRS and (ink, ground) in _PAIRS:
        return ramp(ink, ground)[::-1]
    first = len(Ink) + _PAIRS.index((ground, ink)) * (STEPS - 1)
    return (ground, *range(first, first + STEPS - 1), ink)


@cache
def colours(deck: Deck, *, slate: bool = False) -> bytes:
    """The palette as RGB triples. `slate` greys the felt, for a game that was not won."""
    names = _COLOURS[deck] | _SLATE if slate else _COLOURS[deck]
    rgb = [ImageColor.getrgb(names[ink]) for ink in Ink]
    blends = (
        round(start + (end - start) * step / STEPS)
        for ground, ink in _PAIRS
        for step in range(1, STEPS)
        for start, end in zip(rgb[ground], rgb[ink], strict=True)
    )
    return b"".join(map(bytes, rgb)) + bytes(blends)
