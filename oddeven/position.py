"""A whole position, secret cards included, and how a move changes it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from oddeven.cards import Card, Deal
from oddeven.moves import ALL_MOVES, FLIP, REDEAL, RESERVE_SIZE, Move, Pile
from oddeven.table import Status, Table, fitting_pile
from oddeven.wording import Phrase, PhrasedError, Quoted


class PhrasedValueError(PhrasedError, ValueError):
    """The base of the package's public errors. The sentence of an error has no final full stop."""


class IllegalMoveError(PhrasedValueError):
    """A move that can be read but not made. The message tells the player why."""


@dataclass(frozen=True, slots=True)
class Position:
    table: Table
    stock: tuple[Card, ...]
    """The cards from the top down. They are secret in the first pass."""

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


def why_over(table: Table) -> Phrase:
    """The refusal of any move on a finished table."""
    if table.status is Status.WON:
        return Phrase("The game is over: it was won")
    return Phrase("The game is over: it was lost")


def _why_not(table: Table, move: Move) -> Phrase:
    if move not in ALL_MOVES:
        written = str(move.source) if move.pile is None else f"{move.source} {move.pile}"
        return Phrase("{move} is not a move: write 1 to 9, w, f or r")(move=Quoted(written))
    if table.status is not Status.PLAYING:
        return why_over(table)
    if move == FLIP:
        if table.can_redeal:
            return Phrase("The stock is empty: redeal to go through the waste again")
        return Phrase("The stock is empty, and there is nothing left to turn")
    if move == REDEAL:
        return _why_no_redeal(table)
    if card := table.card_for(move):
        return _why_no_fit(table, card, move.pile)
    if move.slot is None:
        return Phrase("The waste is empty")
    return Phrase("Slot {slot} is empty")(slot=move.slot + 1)


def _why_no_redeal(table: Table) -> Phrase:
    if not table.redeals_left:
        return Phrase("The one redeal has been used")
    if table.stock_size:
        phrase = Phrase("The redeal comes when the stock is empty: it still holds {number}")
        return phrase(number=table.stock_size)
    return Phrase("The waste is empty, so there is nothing to redeal")


def _why_no_fit(table: Table, card: Card, pile: Pile | None) -> Phrase:
    if pile is not None and table.fits(card):
        if wanted := table.wants(card.suit, pile):
            # Translators: {other} and {pile} are "odd" and "even", one way round or the other.
            phrase = Phrase("{card} fits the {other} pile: the {pile} pile wants {wanted}")
        else:
            # Translators: {other} and {pile} are "odd" and "even", one way round or the other.
            phrase = Phrase("{card} fits the {other} pile: the {pile} pile is complete")
        return phrase(card=card, other=Pile(1 - pile), pile=pile, wanted=wanted)
    odd, even = (table.wants(card.suit, each) for each in Pile)
    if odd and even and odd != even:
        # Translators: {suit} is "clubs", "diamonds", "hearts" or "spades".
        phrase = Phrase("{card} has to wait: {suit} want {odd} or {even}")
        return phrase(card=card, suit=card.suit, odd=odd, even=even)
    # Translators: {suit} is "clubs", "diamonds", "hearts" or "spades".
    phrase = Phrase("{card} has to wait: {suit} want {wanted}")
    return phrase(card=card, suit=card.suit, wanted=odd or even)
