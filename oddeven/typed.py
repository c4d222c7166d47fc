"""A play as a person types it: ``7s``, ``10♥``, ``seven of spades``, ``slot 3``, ``waste``."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from oddeven.cards import DECK, RANK_LETTERS, RANK_NAMES, Card, Suit
from oddeven.folding import folded, spellings
from oddeven.moves import PLAY_SLOT, PLAY_WASTE, RESERVE_SIZE, Move, Pile
from oddeven.notation import NotationError
from oddeven.position import IllegalMoveError
from oddeven.table import Table
from oddeven.wording import Phrase, Quoted

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A language's words and initials for cards and places. One may stand under two meanings."""

    ranks: tuple[Words, ...] = ((),) * len(RANK_NAMES)  # from the ace to the king
    suits: tuple[Words, ...] = ((),) * len(Suit)  # clubs, diamonds, hearts and spades
    fillers: Words = ()  # such as "of" and "the", around a rank, a suit or the waste
    slot: Words = ()  # before a slot's number, after it, or both
    waste: Words = ()


_ENGLISH = Vocabulary(
    ranks=tuple(zip(RANK_NAMES, RANK_LETTERS, map(str, range(1, 14)), strict=True)),
    suits=tuple((suit.plural, suit.plural[:-1], suit.letter, suit.symbol) for suit in Suit),
    fillers=("the", "of"),
    slot=("slot", "reserve"),
    waste=("waste", "w"),
)
# Only punctuation is skipped. Any other symbol may stand for a suit, so it makes the text unread.
_WORD = re.compile(r"[a-z]+|[0-9]+|[^\W0-9a-z_]+|[^\s\-_.,:#'’\"“”`・·]")
# Autocomplete offers "7♠ (slot 3)", and a client sends that label if it is stale or edited.
_LABEL = re.compile(r"(?P<card>[^()]*?) ?\( (?P<place>[^()]+) \)")
_AS_PRINTED = {f"{card.face.lower()} {card.suit.symbol}": card for card in DECK}


def read_play(
    text: str, table: Table, pile: Pile | None = None, vocabulary: Vocabulary = _ENGLISH
) -> Move:
    """Returns the play that `text` means on `table`, whether or not its card fits.

    English is understood whatever the `vocabulary`. Raises `IllegalMoveError` if the card is not
    where it can be played from, and `NotationError` unless `text` has exactly one reading. The
    table never chooses between two, since the card that was meant may just have left it.
    """
    typed, forms = _spaced(folded(text)), _forms(vocabulary)
    if label := _LABEL.fullmatch(typed):
        card, place = forms.card(label["card"], text), forms.place(label["place"])
        if place and card:
            _check_place(card, place, table)
        move = place if card or not label["card"] else None
    elif (move := forms.place(typed)) is None and (card := forms.card(typed, text)):
        move = _play_of(card, table)
    if move is None:
        # Translators: give examples in your own words for cards and places, each with one meaning.
        no = Phrase("{typed} is not a card: type it like 7s, 10♥, seven of spades, slot 3 or waste")
        raise NotationError(no(typed=Quoted(text)))
    return move._replace(pile=pile)


def is_bare_number(text: str) -> bool:
    """Says whether `read_play` takes `text` for a slot though the player may have meant a rank."""
    return _spaced(folded(text)).isdecimal()


def suggests(text: str, card: Card, names: Iterable[str], vocabulary: Vocabulary) -> bool:
    """Says whether `text` could mean `card`, or begins one of the `names` of it or of its place."""
    typed = _spaced(folded(text))
    whole = (_spaced(each).replace(" ", "") for name in names for each in spellings(name))
    begun = any(name.startswith(typed.replace(" ", "")) for name in whole)
    return begun or card in _forms(vocabulary).readings(typed)


class _Forms:
    """The patterns that read text, once it is folded and spaced, in English and one vocabulary."""

    def __init__(self, own: Vocabulary) -> None:
        ranks = [a + b for a, b in zip(_ENGLISH.ranks, own.ranks, strict=True)]
        suits = [a + b for a, b in zip(_ENGLISH.suits, own.suits, strict=True)]
        fillers, halves = _ENGLISH.fillers + own.fillers, sum(ranks + suits, ())
        self._fillers, self._halves = _known(fillers), _known(halves)
        before = self._any_of(fillers) + "{0,2}"
        # A letter at the end is an initial: in Portuguese "o 7" is "the 7", but "7 o" is 7♦.
        after = self._any_of(word for word in fillers if len(word) > 1) + "{0,2}"
        slot = self._any_of(_ENGLISH.slot + own.slot) + "{0,2}"
        self._slot = re.compile(f"{slot}([0-9]{{1,3}}) ?{slot}")
        self._waste = re.compile(before + self._any_of(_ENGLISH.waste + own.waste) + after)
        self._half = re.compile(before + self._any_of(halves) + after)
        self._cards = {}
        for card in DECK:
            rank, suit = self._any_of(ranks[card.rank - 1]), self._any_of(suits[card.suit])
            either_order = f"(?:{rank}{before}{suit}|{suit}{before}{rank})"
            self._cards[card] = re.compile(before + either_order + after)

    def readings(self, typed: str) -> list[Card]:
        if typed in _AS_PRINTED:  # K♠ is the board's king, even where a queen's name begins with K
            return [_AS_PRINTED[typed]]
        return [card for card, form in self._cards.items() if form.fullmatch(typed)]

    def card(self, typed: str, text: str) -> Card | None:
        cards = self.readings(typed)
        if len(cards) > 1:
            *others, last = map(str, cards)
            which = Phrase("{typed} could mean {one} or {other}: write its rank and suit in full")
            raise NotationError(which(typed=Quoted(text), one=", ".join(others), other=last))
        if self._half.fullmatch(typed):
            half = Phrase("{typed} can be just a rank or a suit: write both, like seven of spades")
            raise NotationError(half(typed=Quoted(text)))
        return cards[0] if cards else None

    def place(self, typed: str) -> Move | None:
        if not (slot := self._slot.fullmatch(typed)):
            return PLAY_WASTE if self._waste.fullmatch(typed) else None
        if not 1 <= int(slot[1]) <= RESERVE_SIZE:
            none = Phrase(
                "There is no slot {slot}: slots run from 1 to 9. For a card, add its suit, like 10h"
            )
            raise NotationError(none(slot=int(slot[1])))
        return PLAY_SLOT[int(slot[1]) - 1]

    def _any_of(self, words: Iterable[str]) -> str:
        forms = []
        for word in sorted(_known(words)):
            form = " ?".join(map(re.escape, word.split()))
            if len(word) == 1 and word.islower():  # an initial joins no word: "kings" is not K♠
                form = rf"(?<![^\W\d]{{2}}){form}(?![^\W\d]{{2}})"
            # Nor is a word the sum of a shorter one and a filler: "Königin" is not "König in".
            endings = (filler for filler in self._fillers if word + filler in self._halves)
            forms.append(form + "".join(f"(?!{re.escape(ending)})" for ending in endings))
        return f"(?:(?:{'|'.join(forms)}) ?)"


_forms = cache(_Forms)


def _spaced(text: str) -> str:
    """Puts one space between words, numbers and symbols, and drops punctuation."""
    return " ".join(_WORD.findall(text))


def _known(words: Iterable[str]) -> set[str]:
    return {_spaced(each) for word in words for each in spellings(word)} - {""}


def _check_place(card: Card, place: Move, table: Table) -> None:
    if table.card_for(place) != card:
        if place.slot is None:
            raise IllegalMoveError(Phrase("{card} is not on top of the waste")(card=card))
        raise IllegalMoveError(Phrase("{card} is not in slot {slot}")(card=card, slot=place.source))


def _play_of(card: Card, table: Table) -> Move:
    # A card both in the reserve and on the waste leaves the same table whichever is played.
    if card in table.reserve:
        return PLAY_SLOT[table.reserve.index(card)]
    if card == table.waste_top:
        return PLAY_WASTE
    raise IllegalMoveError(Phrase("{card} is not in the reserve or on top of the waste")(card=card))
