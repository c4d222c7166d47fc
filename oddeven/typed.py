"""A play as a person types it: ``7s``, ``10♥``, ``seven of spades``, ``slot 3``, ``waste``."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from oddeven.cards import DECK, RANK_LETTERS, RANK_NAMES, Card, Suit
from oddeven.moves import PLAY_SLOT, PLAY_WASTE, RESERVE_SIZE, Move, Pile
from oddeven.notation import NotationError
from oddeven.position import IllegalMoveError
from oddeven.table import Table
from oddeven.wording import Quoted
from oddeven.wording import moves as words

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A language's words for cards and places. Case, accents and spaces don't matter."""

    ranks: tuple[Words, ...] = ((),) * len(RANK_NAMES)
    """For each rank, from the ace to the king."""
    suits: tuple[Words, ...] = ((),) * len(Suit)
    """For clubs, diamonds, hearts and spades."""
    fillers: Words = ()
    """Such as "of" and "the", which may stand around a rank, a suit or the waste."""
    slot: Words = ()
    """What may stand before a slot's number, after it, or both."""
    waste: Words = ()


_ENGLISH = Vocabulary(
    ranks=tuple(zip(RANK_NAMES, RANK_LETTERS, map(str, range(1, 14)), strict=True)),
    suits=tuple((suit.plural, suit.plural[:-1], suit.letter, suit.symbol) for suit in Suit),
    fillers=("the", "of"),
    slot=("slot", "reserve"),
    waste=("waste", "w"),
)
_LONGEST = 100
_ALIKE = str.maketrans("♧♢♡♤❤ı", "♣♦♥♠♥i")
_PUNCTUATION = re.compile(r"[\s\-_.,:#'’\"“”`・·]")
# Autocomplete offers "7♠ (slot 3)", and a client sends that label if it is stale or edited.
_LABEL = re.compile(r"(?P<card>[^()]*)\((?P<place>[^()]+)\)")


def read_play(
    text: str, table: Table, pile: Pile | None = None, vocabulary: Vocabulary = _ENGLISH
) -> Move:
    """The play that `text` means on `table`, whether or not its card fits.

    English is understood whatever the `vocabulary`. Raises `NotationError` if `text` names nothing
    or could name two cards, and `IllegalMoveError` if its card is not where it can be played from.
    """
    typed, forms = folded(text[:_LONGEST]), _forms(vocabulary)
    if label := _LABEL.fullmatch(typed):
        card, place = forms.card(label["card"], text), forms.place(label["place"])
        if place and card:
            _check_place(card, place, table)
        move = place if card or not label["card"] else None
    elif card := forms.card(typed, text):
        move = _play_of(card, table)
    else:
        move = forms.place(typed)
    if move is None:
        raise NotationError(words.NOT_A_CARD(typed=Quoted(text)))
    return move._replace(pile=pile)


def is_bare_number(text: str) -> bool:
    """Whether `read_play` takes `text` for a slot though the player may have meant a rank."""
    return folded(text[:_LONGEST]).isdecimal()


def folded(text: str) -> str:
    """`text` without what doesn't matter in a play: case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_ALIKE)
    visible = (char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    return _PUNCTUATION.sub("", "".join(visible))


class _Forms:
    """The patterns that folded text is read by, in English and one other vocabulary."""

    def __init__(self, own: Vocabulary) -> None:
        filler = _any_of(_ENGLISH.fillers + own.fillers) + "{0,2}"
        slot = _any_of(_ENGLISH.slot + own.slot) + "{0,2}"
        self._slot = re.compile(f"{slot}([0-9]{{1,3}}){slot}")
        self._waste = re.compile(filler + _any_of(_ENGLISH.waste + own.waste) + filler)
        self._cards = {}
        for card in DECK:
            rank = _any_of(_ENGLISH.ranks[card.rank - 1] + own.ranks[card.rank - 1])
            suit = _any_of(_ENGLISH.suits[card.suit] + own.suits[card.suit])
            either_order = f"(?:{rank}{filler}{suit}|{suit}{filler}{rank})"
            self._cards[card] = re.compile(filler + either_order + filler)

    def card(self, typed: str, text: str) -> Card | None:
        cards = [card for card, form in self._cards.items() if form.fullmatch(typed)]
        if len(cards) > 1:
            one, other, *_ = cards
            raise NotationError(words.TWO_MEANINGS(typed=Quoted(text), one=one, other=other))
        return cards[0] if cards else None

    def place(self, typed: str) -> Move | None:
        if slot := self._slot.fullmatch(typed):
            if not 1 <= int(slot[1]) <= RESERVE_SIZE:
                raise NotationError(words.NO_SUCH_SLOT(slot=int(slot[1])))
            return PLAY_SLOT[int(slot[1]) - 1]
        return PLAY_WASTE if self._waste.fullmatch(typed) else None


_forms = cache(_Forms)


def _any_of(spellings: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(set(map(folded, spellings)) - {''})))})"


def _check_place(card: Card, place: Move, table: Table) -> None:
    if table.card_for(place) != card:
        if place.slot is None:
            raise IllegalMoveError(words.NOT_ON_WASTE(card=card))
        raise IllegalMoveError(words.NOT_IN_SLOT(card=card, slot=place.slot + 1))


def _play_of(card: Card, table: Table) -> Move:
    # A card both in the reserve and on the waste leaves the same table whichever is played.
    if card in table.reserve:
        return PLAY_SLOT[table.reserve.index(card)]
    if card == table.waste_top:
        return PLAY_WASTE
    raise IllegalMoveError(words.OUT_OF_REACH(card=card))
