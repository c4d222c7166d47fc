"""What one picture, or one description, of the table is made from."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from oddeven.cards import Card
from oddeven.game import Change
from oddeven.moves import Move
from oddeven.table import Status, Table
from render.language import ENGLISH, Language

_NO_CHANGE = Change()


class Deck(StrEnum):
    CLASSIC = "classic"
    FOUR_COLOUR = "four-colour"
    HIGH_CONTRAST = "high-contrast"


class Ending(Enum):
    WON = auto()
    LOST = auto()
    EARLY = auto()


@dataclass(frozen=True, slots=True)
class Frame:
    """A table and how to show it. It holds no unturned card, so nothing drawn from it can."""

    table: Table
    deck: Deck = Deck.CLASSIC
    highlights: bool = True
    """Whether to mark the cards that can be played and those that are close to it."""
    change: Change = _NO_CHANGE
    """What just moved."""
    hint: Move | None = None
    ended_early: bool = False
    """The game was resigned or reset. A table that is won or lost says so regardless."""
    language: Language = ENGLISH
    skip_stop: int | None = None
    """In the second pass, how many cards Skip will turn. None where there is no Skip."""

    @property
    def ending(self) -> Ending | None:
        status = self.table.status
        if status is Status.PLAYING:
            return Ending.EARLY if self.ended_early else None
        return Ending.WON if status is Status.WON else Ending.LOST


def waits_for(table: Table, card: Card) -> tuple[Card, ...]:
    """What must go up before `card` if it is close to playable; nothing if it fits or is far off.

    Close is at most three cards away, of which at most two are not in the reserve.
    """
    before = table.cards_before(card)
    return before if len(before) <= 3 and table.missing_before(card) <= 2 else ()
