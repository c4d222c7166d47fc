"""A play as a person types it: ``7s``, ``10♥``, ``seven of spades``, ``slot 3``, ``waste``."""

import re

from oddeven.cards import RANK_LETTERS, RANK_NAMES, Card, Suit
from oddeven.moves import PLAY_SLOT, PLAY_WASTE, RESERVE_SIZE, Move, Pile
from oddeven.notation import NotationError, plain, quoted
from oddeven.position import IllegalMoveError
from oddeven.table import Table

_RANKS = {
    word: rank
    for rank, name in enumerate(RANK_NAMES, start=1)
    for word in (name, str(rank), RANK_LETTERS[rank - 1].lower())
}
_SUITS = {word: suit for suit in Suit for word in (suit.plural, suit.plural[:-1], suit.plural[0])}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_CARD_FORMS = re.compile(f"(?:the)?{_RANK}(?:of)?{_SUIT}"), re.compile(_SUIT + _RANK)
_SLOT = re.compile(r"(?:slot|reserve)?([0-9]{1,3})")
# Autocomplete offers "7♠ (slot 3)", and a client sends that label if the player edits it.
_PLACE_IN_BRACKETS = re.compile(r"\((slot [1-9]|waste)\)")


def read_play(text: str, table: Table, pile: Pile | None = None) -> Move:
    """The play that `text` means on `table`, whether or not its card fits.

    Raises `NotationError` if it names nothing, and `IllegalMoveError` if the card is out of reach.
    """
    typed = plain(text[:100])
    if place := _PLACE_IN_BRACKETS.search(typed):
        typed = place[1]
    typed = re.sub(r"[\s\-_.,:#'\"“”`]", "", typed)
    if typed in ("w", "waste", "thewaste"):
        return PLAY_WASTE._replace(pile=pile)
    if slot := _SLOT.fullmatch(typed):
        if not 1 <= int(slot[1]) <= RESERVE_SIZE:
            raise NotationError(
                f"There is no slot {int(slot[1])}: slots run from 1 to 9. "
                "For a card, add its suit, like 10h"
            )
        return PLAY_SLOT[int(slot[1]) - 1]._replace(pile=pile)
    for form in _CARD_FORMS:
        if match := form.fullmatch(typed):
            card = Card(_RANKS[match["rank"]], _SUITS[match["suit"]])
            return _play_of(card, table)._replace(pile=pile)
    raise NotationError(
        f"{quoted(text)} is not a card: type it like 7s, 10♥, seven of spades, slot 3 or waste"
    )


def _play_of(card: Card, table: Table) -> Move:
    # A card both in the reserve and on the waste leaves the same table whichever is played.
    if card in table.reserve:
        return PLAY_SLOT[table.reserve.index(card)]
    if card == table.waste_top:
        return PLAY_WASTE
    raise IllegalMoveError(f"{card} is not in the reserve or on top of the waste")
