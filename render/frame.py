"""What one picture, or one description, of the table is made from."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from oddeven.cards import DEAL_SIZE, Card
from oddeven.changes import Change
from oddeven.moves import RESERVE_SIZE, Move
from oddeven.table import Status, Table
from render.language import ENGLISH, Language

MOST_LAID_OUT = 14
"""How many cards of the waste and the stock together there is room for."""


PREVIEW = 8
"""How many cards of the stock the second pass shows."""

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
    """Whether to show the free slots, and what the card on offer needs."""
    change: Change = _NO_CHANGE
    """What just moved."""
    hint: Move | None = None
    ended_early: bool = False
    """The game was resigned or reset. A table that is won or lost says so regardless."""
    language: Language = ENGLISH
    shows_all: bool = False
    """Lay out the whole waste and stock, as a puzzle does. See `lays_out_all`."""
    is_finishing: bool = False
    """Finish is putting the cards up, so the count stands in place of a question."""

    @property
    def lays_out_all(self) -> bool:
        """Whether `shows_all` can be met: no card is secret, and there is room for every one."""
        table = self.table
        left = len(table.waste) + table.stock_size
        return self.shows_all and not table.unturned and left <= MOST_LAID_OUT

    @property
    def preview(self) -> tuple[Card, ...]:
        """The cards of the stock that are shown, from its top."""
        return self.table.seen_stock[: None if self.lays_out_all else PREVIEW]

    @property
    def under_top(self) -> tuple[Card, ...]:
        """The cards of the waste that are shown under its top one, downwards."""
        shown = 2 if self.highlights else 6  # Without highlights, there is room for more.
        return self.table.waste[::-1][1 : None if self.lays_out_all else shown]

    @property
    def is_unstarted(self) -> bool:
        """Whether this is a deal on which no move has been made, and one can be."""
        return self.table.unturned == DEAL_SIZE - RESERVE_SIZE and not self.ended_early

    @property
    def ending(self) -> Ending | None:
        status = self.table.status
        if status is Status.PLAYING:
            return Ending.EARLY if self.ended_early else None
        return Ending.WON if status is Status.WON else Ending.LOST
