"""What we teach: three steps of one sentence each, and the facts that they go by."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from oddeven.cards import Card
from oddeven.table import Table
from oddeven.wording import Phrase

# Translators: use the picture's words for "needs" and "free slots". Equal counts mean Take.
RULE = Phrase("Take a card if it needs no more cards than you have free slots.")
# Translators: use the picture's words for "needs" and "buried".
COUNT_BURIED = Phrase("Count each buried card that it needs as two.")
# Translators: use the picture's words for "twin", "to come" and "ready to go up".
WAIT_FOR_TWIN = Phrase(
    "In the second pass, leave a card whose twin is to come, unless it is ready to go up."
)
THREE_STEPS = (RULE, COUNT_BURIED, WAIT_FOR_TWIN)


class Place(Enum):
    TO_COME = auto()
    BURIED = auto()
    IN_RESERVE = auto()
    UP = auto()


@dataclass(frozen=True, slots=True)
class Offer:
    """The waste's top card, and the facts that the board shows beside it."""

    card: Card
    needs: tuple[Card, ...]
    buried: tuple[Card, ...]
    """Those of `needs` that only the waste holds."""
    free_slots: int
    twin: Place | None
    """Where the card's other copy is. The first pass shows it only in the reserve, where it
    explains `needs`: the twin takes the nearer pile, and the count is for the other.
    """

    @classmethod
    def on(cls, table: Table) -> Self:
        """The waste must not be empty."""
        card = table.waste[-1]
        needs = table.needs(card)
        buried = tuple(each for each in needs if not table.is_to_come(each))
        is_shown = table.pass_number == 2 or card in table.reserve
        twin = _place_of_twin(table, card) if is_shown else None
        return cls(card, needs, buried, table.free_slots, twin)

    @property
    def weight(self) -> int:
        """The count of step 2."""
        return len(self.needs) + len(self.buried)

    @property
    def left_by(self) -> int | None:
        """The number of the first step that leaves the card, or None if all three take it."""
        if len(self.needs) > self.free_slots:
            return 1
        if self.weight > self.free_slots:
            return 2
        return 3 if self.needs and self.twin is Place.TO_COME else None


def steps_take(table: Table, steps: int = len(THREE_STEPS)) -> bool:
    """Whether the first `steps` take the waste's top card. They never take one without room."""
    if not table.waste:
        return False
    left_by = Offer.on(table).left_by
    return left_by is None or left_by > steps


def rule_takes(table: Table) -> bool:
    return steps_take(table, 1)


def _place_of_twin(table: Table, card: Card) -> Place:
    if table.is_to_come(card):
        return Place.TO_COME
    if card in table.waste[:-1]:
        return Place.BURIED
    return Place.IN_RESERVE if card in table.reserve else Place.UP
