"""The table as the player sees it, and what the rules allow there."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from oddeven.cards import DEAL_SIZE, DECK, Card, Suit
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Move, Pile

RUNS = {
    Pile.ODD: (1, 3, 5, 7, 9, 11, 13, 2, 4, 6, 8, 10, 12),
    Pile.EVEN: (2, 4, 6, 8, 10, 12, 1, 3, 5, 7, 9, 11, 13),
}
"""The ranks of a foundation, from the bottom up."""

FULL_PILE = 13

# Each foundation's cards from the bottom up, at index ``2 * suit + pile``.
_CARDS = tuple(tuple(Card(rank, suit) for rank in RUNS[pile]) for suit in Suit for pile in Pile)
# For each card, the foundations that can take it and the height at which they do.
_PLACES = {
    card: tuple((pile, 2 * card.suit + pile, RUNS[pile].index(card.rank)) for pile in Pile)
    for card in DECK
}


def fitting_pile(heights: Sequence[int], card: Card, named: Pile | None = None) -> Pile | None:
    """The foundation that takes `card` now: the named one, or else the shorter that fits."""
    best, shortest = None, FULL_PILE
    for pile, index, height in _PLACES[card]:
        if heights[index] == height < shortest and named in (None, pile):
            best, shortest = pile, height
    return best


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Table:
    """Everything that the player has seen, and nothing else.

    Whatever takes a `Table` rather than a `Position` cannot give away an unturned card.
    """

    reserve: tuple[Card | None, ...]
    waste: tuple[Card, ...]
    """The cards from the bottom to the top."""
    heights: tuple[int, ...]
    """Cards on each foundation, at index ``2 * suit + pile``."""
    stock_size: int
    redeals_left: int
    seen_stock: tuple[Card, ...] = ()
    """The stock from the top in the second pass, whose order the first has shown; else empty."""

    @property
    def score(self) -> int:
        return sum(self.heights)

    @property
    def waste_top(self) -> Card | None:
        return self.waste[-1] if self.waste else None

    @property
    def pass_number(self) -> int:
        return 2 - self.redeals_left

    @property
    def unturned(self) -> int:
        """How many cards are still secret."""
        return self.stock_size - len(self.seen_stock)

    @property
    def can_redeal(self) -> bool:
        return bool(self.redeals_left and self.waste and not self.stock_size)

    @property
    def status(self) -> Status:
        if self.score == DEAL_SIZE:
            return Status.WON
        return Status.PLAYING if self.stock_size or self.legal_moves() else Status.LOST

    @property
    def free_slots(self) -> int:
        """How many reserve cards fit, or will once others of them have gone up."""
        return len(self.free_reserve)

    @property
    def free_reserve(self) -> frozenset[int]:
        """The slots, from 0, that `free_slots` counts."""
        held = self._with_free_cards_up().reserve
        return frozenset(slot for slot, card in enumerate(self.reserve) if card != held[slot])

    def height(self, suit: Suit, pile: Pile) -> int:
        return self.heights[2 * suit + pile]

    def foundation(self, suit: Suit, pile: Pile) -> tuple[Card, ...]:
        """The cards on a foundation, from the bottom up."""
        return _CARDS[2 * suit + pile][: self.height(suit, pile)]

    def wants(self, suit: Suit, pile: Pile) -> Card | None:
        """The card that a foundation takes next; None once it is complete."""
        height = self.height(suit, pile)
        return _CARDS[2 * suit + pile][height] if height < FULL_PILE else None

    def fits(self, card: Card | None) -> bool:
        return card is not None and fitting_pile(self.heights, card) is not None

    def card_for(self, move: Move) -> Card | None:
        """The card that `move` would play, if there is one."""
        if move.slot is not None:
            return self.reserve[move.slot]
        return self.waste_top if move.is_play else None

    def reserve_plays(self) -> tuple[Move, ...]:
        return tuple(PLAY_SLOT[slot] for slot, card in enumerate(self.reserve) if self.fits(card))

    def legal_moves(self) -> tuple[Move, ...]:
        """In the order 1 to 9, waste, flip, redeal; none names a pile."""
        moves = self.reserve_plays()
        if self.fits(self.waste_top):
            moves += (PLAY_WASTE,)
        if self.stock_size:
            moves += (FLIP,)
        elif self.can_redeal:
            moves += (REDEAL,)
        return moves

    def needs(self, card: Card) -> tuple[Card, ...]:
        """The cards of the stock and the waste that must go up before `card`, in their order.

        `card` is itself in the stock or the waste. Free slots count as up, and other reserve cards
        as in hand. If its twin is among those, the twin has the nearer foundation.
        """
        table = self._with_free_cards_up()
        runs = table._runs_before(card)
        run = runs[-1] if card in table.reserve else runs[0]
        return tuple(before for before in run if before not in table.reserve)

    def is_to_come(self, card: Card) -> bool:
        """Whether the stock holds a copy of `card`. A needed card that it lacks is buried."""
        up = sum(self.heights[index] > height for _, index, height in _PLACES[card])
        return up + self.reserve.count(card) + self.waste.count(card) < 2

    def missing_before(self, card: Card) -> int:
        """Patient's count: the cards before `card` on its nearer pile that the reserve lacks."""
        return sum(before not in self.reserve for before in self.before(card))

    def before(self, card: Card) -> tuple[Card, ...]:
        """The cards that its nearer foundation takes before `card`."""
        return self._runs_before(card)[0]

    def unseen_cards(self) -> tuple[Card, ...]:
        """The unturned cards, sorted: a player can work out which they are, but not their order."""
        cards = Counter(DECK * 2)
        cards.subtract(card for card in (*self.reserve, *self.waste, *self.seen_stock) if card)
        for suit in Suit:
            for pile in Pile:
                cards.subtract(self.foundation(suit, pile))
        return tuple(sorted(cards.elements()))

    def _runs_before(self, card: Card) -> list[tuple[Card, ...]]:
        """The cards before `card` on each foundation that lacks it, the shorter run first."""
        runs = [
            _CARDS[index][self.heights[index] : height]
            for _, index, height in _PLACES[card]
            if self.heights[index] <= height
        ]
        return sorted(runs, key=len)

    def _with_free_cards_up(self) -> "Table":
        """The table with every free slot's card put up, the shorter foundation first."""
        reserve, heights = list(self.reserve), list(self.heights)
        while ready := [
            (height, index, _CARDS[index][height])
            for index, height in enumerate(heights)
            if height < FULL_PILE and _CARDS[index][height] in reserve
        ]:
            _, index, card = min(ready)
            heights[index] += 1
            reserve[reserve.index(card)] = None
        return replace(self, reserve=tuple(reserve), heights=tuple(heights))
