"""What one picture, or one description, of the table is made from."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from oddeven.cards import Card
from oddeven.game import Change
from oddeven.moves import Move
from oddeven.pacing import PREVIEW
from oddeven.table import Status, Table
from render.language import ENGLISH, Language

MOST_LAID_OUT = 14
"""How many cards of the waste and the stock together there is room for."""

MOST_DOTS = 3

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
    shows_all: bool = False
    """Lay out the whole waste and stock, as a puzzle does. See `lays_out_all`."""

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
    def helps(self) -> bool:
        """Whether the marks and facts that help with the next move are shown."""
        return self.highlights and not self.ending

    @property
    def shows_twin(self) -> bool:
        top = self.table.waste_top
        return self.helps and top is not None and top in self.table.reserve

    @property
    def ending(self) -> Ending | None:
        status = self.table.status
        if status is Status.PLAYING:
            return Ending.EARLY if self.ended_early else None
        return Ending.WON if status is Status.WON else Ending.LOST


def needs(table: Table, card: Card) -> int | None:
    """How many other cards `card` needs first; None if it fits, or needs more than `MOST_DOTS`.

    Cards that wait in the reserve don't count, so it may be 0.
    """
    count = table.missing_before(card)
    return None if count > MOST_DOTS or table.fits(card) else count
