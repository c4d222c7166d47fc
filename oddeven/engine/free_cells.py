"""The game restated so that every decision is one of two: take the waste's top card, or turn.

A reserve card that fits is as good as up, and its slot as good as empty: the player can play it at
any moment, and so pull in the top of the waste. The same goes for a reserve card that would fit
after that one, and so on. So count all of those as up. What is left is a game of nine free cells:

- **take** the waste's top card: up if it fits, else into a free cell. Held cards go up by
  themselves as soon as they fit;
- **turn** a card, or redeal.

Which reserve card makes the room no longer matters, and that is most of the real game's branching.
`move_for` translates a decision back into a real move.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

from oddeven.cards import Card
from oddeven.engine.bitmasks import (
    BEFORE,
    BEFORE_TWIN,
    BITS,
    CARDS_UP,
    FIRST_WANTED,
    NUMBERS,
    RAISED,
    SUITS,
    WANTED,
    Raising,
    stages_of,
)
from oddeven.moves import FLIP, REDEAL, RESERVE_SIZE, Move
from oddeven.position import Position
from oddeven.table import Status, Table, fitting_pile

TAKE, TURN = True, False
Plan = tuple[bool, ...]
"""Decisions, each `TAKE` or `TURN`."""


class FreeCells(NamedTuple):
    """A position in the restated game, in the numbers and masks of `oddeven.engine.bitmasks`."""

    stages: tuple[int, ...]
    held: int
    """The cards in the cells. None of them fits."""
    pairs: int
    """The held cards whose twin is held too."""
    waste: bytes
    """The cards from the bottom to the top."""
    stock: bytes
    """The cards from the top down."""
    redeals_left: int

    @classmethod
    def of(cls, table: Table, stock: Iterable[Card]) -> Self:
        """Restates `table` with this `stock`, which is the true one or a guess at it."""
        held = pairs = 0
        for card in filter(None, table.reserve):
            pairs |= held & BITS[NUMBERS[card]]
            held |= BITS[NUMBERS[card]]
        stages = []
        for stage in stages_of(table.heights):
            stage, held, pairs = put_up_held(stage, held, pairs, RAISED)
            stages.append(stage)
        waste = bytes(NUMBERS[card] for card in table.waste)
        unturned = bytes(NUMBERS[card] for card in stock)
        return cls(tuple(stages), held, pairs, waste, unturned, table.redeals_left)

    @property
    def score(self) -> int:
        return sum(CARDS_UP[stage] for stage in self.stages)

    @property
    def free(self) -> int:
        return RESERVE_SIZE - self.held.bit_count() - self.pairs.bit_count()

    @property
    def won(self) -> bool:
        # With nothing else left, the held cards are just those that the foundations lack.
        return not self.waste and not self.stock

    @property
    def top_fits(self) -> bool:
        if not self.waste:
            return False
        top = self.waste[-1]
        return bool(WANTED[self.stages[SUITS[top]]] & BITS[top])

    @property
    def top_lacks(self) -> int:
        """The cards that the waste's top card needs: `Table.needs` as a mask."""
        top = self.waste[-1]
        before = BEFORE_TWIN if self.held & BITS[top] else BEFORE
        return before[self.stages[SUITS[top]]][top] & ~self.held

    @property
    def top_needs(self) -> int:
        return self.top_lacks.bit_count()

    @property
    def can_take(self) -> bool:
        return bool(self.waste) and (self.free > 0 or self.top_fits)

    @property
    def can_turn(self) -> bool:
        return bool(self.stock or (self.redeals_left and self.waste))

    def after(self, decision: bool) -> "FreeCells":
        return self.take() if decision is TAKE else self.turn()

    def take(self, raising: Raising = RAISED) -> "FreeCells":
        stages, held, pairs, waste, stock, redeals_left = self
        bit, suit = BITS[waste[-1]], SUITS[waste[-1]]
        stage, held, pairs = put_up_held(stages[suit], held | bit, pairs | held & bit, raising)
        stages = (*stages[:suit], stage, *stages[suit + 1 :])
        return FreeCells(stages, held, pairs, waste[:-1], stock, redeals_left)

    def turn(self) -> "FreeCells":
        stages, held, pairs, waste, stock, redeals_left = self
        if stock:
            return FreeCells(stages, held, pairs, waste + stock[:1], stock[1:], redeals_left)
        return FreeCells(stages, held, pairs, b"", waste, redeals_left - 1)


def put_up_held(stage: int, held: int, pairs: int, raising: Raising) -> tuple[int, int, int]:
    """Puts up every held card of this suit that can go, and returns the new stage and masks.

    The shorter foundation is served first.
    """
    while ready := WANTED[stage] & held:
        bit = ready & FIRST_WANTED[stage] or ready
        stage = raising[stage][bit]
        if pairs & bit:
            pairs ^= bit
        else:
            held ^= bit
    return stage, held, pairs


def move_for(table: Table, decision: bool) -> Move:
    """The real move that carries out a decision which the restated game allows here."""
    if decision is TURN:
        return FLIP if table.stock_size else REDEAL

    def awkwardness(move: Move) -> tuple[bool, int, bool]:
        card, top = table.card_for(move), table.waste_top
        assert card is not None
        pile = fitting_pile(table.heights, card)
        assert pile is not None
        # The top card's own suit reads best; the shorter pile first is the order of `put_up_held`.
        other_suit = top is None or card.suit != top.suit
        return other_suit, table.height(card.suit, pile), move.slot is not None

    return min((move for move in table.legal_moves() if move.is_play), key=awkwardness)


def line_for(position: Position, plan: Plan) -> tuple[Move, ...]:
    """The real moves of a plan that ends the game, each made by the rules, down to the last."""
    line, decisions = [], iter(plan)
    while position.table.status is Status.PLAYING:
        line.append(move_for(position.table, next(decisions, TAKE)))
        position = position.play(line[-1])
    return tuple(line)
