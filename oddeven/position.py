"""A whole position, secret cards included, and how a move changes it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from oddeven.cards import Card, Deal
from oddeven.moves import ALL_MOVES, FLIP, REDEAL, RESERVE_SIZE, Move, Pile
from oddeven.table import Status, Table, fitting_pile
from oddeven.wording import Phrase, PhrasedError, Quoted
from oddeven.wording import moves as words


class PhrasedValueError(PhrasedError, ValueError):
    """The base of the package's public errors, which its users may raise with plain text."""

    def __init__(self, phrase: Phrase | str = "") -> None:
        if isinstance(phrase, str):
            phrase = Phrase(phrase.replace("{", "{{").replace("}", "}}"))
        super().__init__(phrase)


class IllegalMoveError(PhrasedValueError):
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


def why_over(table: Table) -> Phrase:
    """The refusal of any move on a finished table."""
    return words.ALREADY_WON if table.status is Status.WON else words.ALREADY_LOST


def _why_not(table: Table, move: Move) -> Phrase:
    if move not in ALL_MOVES:
        written = str(move.source) if move.pile is None else f"{move.source} {move.pile}"
        return words.NO_SUCH_MOVE(move=Quoted(written))
    if table.status is not Status.PLAYING:
        return why_over(table)
    if move == FLIP:
        return words.REDEAL_FIRST if table.can_redeal else words.NOTHING_TO_TURN
    if move == REDEAL:
        if not table.redeals_left:
            return words.REDEAL_USED
        if table.stock_size:
            return words.STOCK_NOT_EMPTY(number=table.stock_size)
        return words.NOTHING_TO_REDEAL
    card = table.card_for(move)
    if card is None:
        return words.WASTE_EMPTY if move.slot is None else words.SLOT_EMPTY(slot=move.slot + 1)
    if move.pile is not None and table.fits(card):
        wanted = table.wants(card.suit, move.pile)
        phrase = words.PILE_WANTS if wanted else words.PILE_COMPLETE
        return phrase(card=card, other=Pile(1 - move.pile), pile=move.pile, wanted=wanted)
    odd, even = (table.wants(card.suit, pile) for pile in Pile)
    if odd and even and odd != even:
        return words.SUIT_WANTS_EITHER(card=card, suit=card.suit, odd=odd, even=even)
    return words.SUIT_WANTS(card=card, suit=card.suit, wanted=odd or even)
