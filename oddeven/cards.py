"""Cards, and the two decks of them that make a deal."""

import random
from enum import IntEnum
from typing import NamedTuple

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = tuple(_RANK_NAMES.split())
RANK_LETTERS = "A23456789TJQK"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "CDHS"[self]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def plural(self) -> str:
        return self.name.lower()

    def __str__(self) -> str:
        return self.plural


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king) and a suit. The two copies of a card are equal."""

    rank: int
    suit: Suit

    @property
    def code(self) -> str:
        """The card as a record writes it: ``TH``."""
        return RANK_LETTERS[self.rank - 1] + self.suit.letter

    @property
    def face(self) -> str:
        """The rank as it is printed on a card: ``10``."""
        return "10" if self.rank == 10 else RANK_LETTERS[self.rank - 1]

    @property
    def name(self) -> str:
        """The card as it is spoken: ``ten of hearts``."""
        return f"{RANK_NAMES[self.rank - 1]} of {self.suit.plural}"

    def __str__(self) -> str:
        return self.face + self.suit.symbol


DECK = tuple(Card(rank, suit) for suit in Suit for rank in range(1, 14))
DEAL_SIZE = 2 * len(DECK)

Deal = tuple[Card, ...]
"""104 cards in dealing order: reserve slots 1 to 9, then the stock from the top."""


def shuffled_deal(rng: random.Random | None = None) -> Deal:
    """A fair shuffle of two decks, from the system's randomness unless `rng` is given."""
    cards = list(DECK * 2)
    (rng or random.SystemRandom()).shuffle(cards)
    return tuple(cards)
