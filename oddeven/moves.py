"""The things that a player can do at the table."""

from enum import IntEnum
from typing import NamedTuple


class Pile(IntEnum):
    """One of a suit's two foundations."""

    ODD = 0
    EVEN = 1

    def __str__(self) -> str:
        return self.name.lower()


class Move(NamedTuple):
    """A play, a flip or the redeal.

    `source` is a reserve slot ``1`` to ``9``, ``w`` for the waste, ``f`` or ``r``. A play that
    names no pile goes to the shorter of those that it fits. A position refuses any move that is
    not in `ALL_MOVES`.
    """

    source: str
    pile: Pile | None = None

    @property
    def slot(self) -> int | None:
        """The index into the reserve, from 0, if this plays a reserve card."""
        return _SLOTS.get(self.source)

    @property
    def is_play(self) -> bool:
        return self.source == "w" or self.source in _SLOTS

    def __str__(self) -> str:
        return self.source if self.pile is None else self.source + "oe"[self.pile]


RESERVE_SIZE = 9
_SLOTS = {str(slot + 1): slot for slot in range(RESERVE_SIZE)}

PLAY_SLOT = tuple(Move(source) for source in _SLOTS)
PLAY_WASTE = Move("w")
FLIP = Move("f")
REDEAL = Move("r")

ALL_MOVES = (
    *(Move(play.source, pile) for play in (*PLAY_SLOT, PLAY_WASTE) for pile in (None, *Pile)),
    FLIP,
    REDEAL,
)
