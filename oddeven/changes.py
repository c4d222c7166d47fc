"""What the player saw a step do: to the card on offer, and to the rest of the table."""

from dataclasses import dataclass
from itertools import accumulate

from oddeven.cards import Card, Suit
from oddeven.game import Step
from oddeven.moves import FLIP, REDEAL, Move, Pile
from oddeven.position import Position
from oddeven.table import Status, Table, fitting_pile

Foundation = tuple[Suit, Pile]


@dataclass(frozen=True, slots=True)
class OwnCard:
    """The card that was on offer, and where it is after the step. At most one place is set."""

    card: Card
    is_taken: bool
    depth: int | None = None
    """How many cards cover it in the waste."""
    slot: int | None = None
    foundation: Foundation | None = None


@dataclass(frozen=True, slots=True)
class Change:
    moves: Step = ()
    tables: tuple[Table, ...] = ()
    """The table before each move, and after the last."""

    @property
    def played(self) -> tuple[Card, ...]:
        return tuple(filter(None, map(Table.card_for, self.tables, self.moves)))

    @property
    def turned(self) -> int:
        return self.moves.count(FLIP)

    @property
    def refilled(self) -> frozenset[int]:
        """The reserve slots, from 0, whose card went up."""
        return frozenset(move.slot for move in self.moves if move.slot is not None)

    @property
    def raised(self) -> frozenset[Foundation]:
        return frozenset(filter(None, map(_foundation_for, self.tables, self.moves)))

    @property
    def own_card(self) -> OwnCard | None:
        """None if no card was on offer, and for a step that wins, since Finish is no choice."""
        if not self.moves or not self.tables[0].waste or self.tables[-1].status is Status.WON:
            return None
        card, is_taken = self.tables[0].waste[-1], self.moves[0].is_play
        depth, slot = 0, None
        for table, move in zip(self.tables, self.moves, strict=False):
            if move == REDEAL and slot is None:
                return OwnCard(card, is_taken)
            if slot is None and (depth or not move.is_play):
                depth += -1 if move.is_play else 1
            elif move.is_play and move.slot == slot:
                return OwnCard(card, is_taken, foundation=_foundation_for(table, move))
            elif slot is None:
                slot = move.slot
        return OwnCard(card, is_taken, depth if slot is None else None, slot)


def change_from(position: Position, step: Step) -> Change:
    positions = accumulate(step, Position.play, initial=position)
    return Change(step, tuple(each.table for each in positions))


def _foundation_for(table: Table, move: Move) -> Foundation | None:
    card = table.card_for(move)
    return card and (card.suit, fitting_pile(table.heights, card, move.pile) or Pile.ODD)
