"""A whole position, secret cards included, and how a move changes it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from oddeven.cards import Card, Deal
from oddeven.moves import FLIP, REDEAL, RESERVE_SIZE, Move, Pile
from oddeven.table import Status, Table, fitting_pile


class IllegalMoveError(ValueError):
    """A move that can be read but not made. The message tells the player why."""


@dataclass(frozen=True, slots=True)
class Position:
    table: Table
    stock: tuple[Card, ...]
    """From the top. Secret in the first pass."""

    @classmethod
    def dealt(cls, deal: Deal) -> Self:
        stock = deal[RESERVE_SIZE:]
        return cls(Table(deal[:RESERVE_SIZE], (), (0,) * 8, len(stock), redeals_left=1), stock)

    def play(self, move: Move) -> "Position":
        """The position after `move`. Raises `IllegalMoveError` if the rules forbid it."""
        return self.after((move,))

    def after(self, moves: Iterable[Move]) -> "Position":
        """The position after all of `moves`. Raises `IllegalMoveError` at the first forbidden one.

        The moves are made on scratch lists, so replaying a whole game costs little more than
        making one move.
        """
        table = self.table
        reserve, waste, heights = list(table.reserve), list(table.waste), list(table.heights)
        stock, redeals_left = list(self.stock[::-1]), table.redeals_left

        def reached() -> Position:
            rest = tuple(stock[::-1])
            seen = () if redeals_left else rest
            return Position(
                Table(tuple(reserve), tuple(waste), tuple(heights), len(rest), redeals_left, seen),
                rest,
            )

        for move in moves:
            if move == FLIP and stock:
                waste.append(stock.pop())
                continue
            if move == REDEAL and redeals_left and waste and not stock:
                stock, waste, redeals_left = waste[::-1], [], redeals_left - 1
                continue
            slot = move.slot
            if slot is not None:
                card = reserve[slot]
            else:
                card = waste[-1] if move.is_play and waste else None
            if card is None or (pile := fitting_pile(heights, card, move.pile)) is None:
                raise IllegalMoveError(_why_not(reached().table, move))
            heights[2 * card.suit + pile] += 1
            if slot is None:
                waste.pop()
            else:
                reserve[slot] = waste.pop() if waste else stock.pop() if stock else None
        return reached()


def _why_not(table: Table, move: Move) -> str:
    if table.status is not Status.PLAYING:
        return f"The game is over: it was {table.status}"
    if move == FLIP:
        if table.can_redeal:
            return "The stock is empty: redeal to go through the waste again"
        return "The stock is empty, and there is nothing left to turn"
    if move == REDEAL:
        if not table.redeals_left:
            return "The one redeal has been used"
        if table.stock_size:
            return f"The redeal comes when the stock is empty: it still holds {table.stock_size}"
        return "The waste is empty, so there is nothing to redeal"
    card = table.card_for(move)
    if card is None:
        return "The waste is empty" if move.slot is None else f"Slot {move.source} is empty"
    if move.pile is not None and table.fits(card):
        wanted = table.wants(card.suit, move.pile)
        state = f"wants {wanted}" if wanted else "is complete"
        return f"{card} fits the {Pile(1 - move.pile)} pile: the {move.pile} pile {state}"
    wanted_cards = dict.fromkeys(filter(None, (table.wants(card.suit, pile) for pile in Pile)))
    return f"{card} has to wait: {card.suit.plural} want {' or '.join(map(str, wanted_cards))}"
