"""The table in words: for screen readers, and for whoever would rather not load a picture."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from oddeven.cards import DEAL_SIZE, RANK_NAMES, Card, Suit
from oddeven.game import Change
from oddeven.moves import FLIP, REDEAL, Move, Pile
from oddeven.table import FULL_PILE, Table
from render.frame import Frame, waits_for

_NAMED_PLAYS = 3
"""A step that played more cards than this is summed up with a count."""

_CARDS_A_LINE = 10


def summary(change: Change) -> str:
    """One short line on what a press did: ``Played 7♠ · turned 6 cards``."""
    line = " · ".join(_deeds(change, [str(card) for card in change.played]))
    return line[:1].upper() + line[1:]


def alt_text(frame: Frame) -> str:
    """The picture's description, within Discord's 1,024 characters."""
    table = frame.table
    wants = "; ".join(f"{suit.plural} {_wanted_ranks(table, suit)}" for suit in Suit)
    sentences = [
        f"Odd and Even: {_standing(frame)}",
        f"Reserve, row by row: {'; '.join(_reserve_rows(table))}",
        f"Waste: {_waste(table, shown=1)}",
        f"Stock: {_stock(table)}",
        f"Foundations want: {wants}",
    ]
    if frame.highlights and not frame.ending:
        sentences.append(f"Playable: {_playable(table)}")
    if frame.hint and not frame.ending:
        sentences.append(f"Hint: {_advice(table, frame.hint)}")
    return ". ".join(sentences) + "."


def text_board(frame: Frame) -> str:
    """All that the picture shows, in at most 1,500 characters, with the news first."""
    table, change = frame.table, frame.change
    lines = [("Table", _standing(frame))]
    if deeds := _deeds(change, [card.name for card in change.played]):
        lines.append(("Last move", ", ".join(deeds)))
    if frame.hint and not frame.ending:
        lines.append(("Hint", _advice(table, frame.hint)))
    if frame.highlights and not frame.ending:
        lines.append(("Playable", _playable(table)))
        if close := _close(table):
            lines.append(("Close", close))
    for first, row in zip((1, 4, 7), _reserve_rows(table), strict=True):
        lines.append((f"Reserve {first} to {first + 2}", row))
    lines += [("Waste", _waste(table, shown=4)), ("Stock", _stock(table))]
    for suit in Suit:
        piles = "; ".join(_foundation(table, suit, pile) for pile in Pile)
        lines.append((suit.plural.capitalize(), piles))
    return "\n".join(f"**{heading}:** {text}." for heading, text in lines)


def seen_cards(table: Table) -> str:
    """The waste and, in the second pass, the stock, in at most 1,800 characters."""
    parts = [
        _listed("Waste, from the top", table.waste[::-1]) if table.waste else "The waste is empty."
    ]
    if table.seen_stock:
        parts.append(_listed("Stock, in the order it will be turned", table.seen_stock))
    elif table.unturned:
        parts.append(f"The stock holds {_cards(table.unturned)} that you have not seen yet.")
    return "\n\n".join(parts)


def _listed(heading: str, cards: Sequence[Card]) -> str:
    lines = [f"**{heading}** ({_cards(len(cards))})"]
    for start in range(0, len(cards), _CARDS_A_LINE):
        # U+FE0E asks for the plain symbol: as emoji, spades and clubs vanish in the dark theme.
        lines.append(", ".join(f"{card}\ufe0e" for card in cards[start : start + _CARDS_A_LINE]))
    return "\n".join(lines)


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _names(cards: Iterable[Card | None]) -> str:
    return ", ".join(card.name if card else "empty" for card in cards)


def _deeds(change: Change, played: Sequence[str]) -> list[str]:
    deeds = []
    if played:
        what = ", ".join(played) if len(played) <= _NAMED_PLAYS else _cards(len(played))
        deeds.append(f"played {what}")
    if change.redealt:
        deeds.append("redealt")
    if change.turned:
        deeds.append(f"turned {_cards(change.turned)}")
    return deeds


def _standing(frame: Frame) -> str:
    score = f"{frame.table.score} of {DEAL_SIZE} cards up"
    return f"{frame.ending.lower()}, {score}" if frame.ending else score


def _reserve_rows(table: Table) -> list[str]:
    return [_names(table.reserve[first : first + 3]) for first in (0, 3, 6)]


def _waste(table: Table, shown: int) -> str:
    if not table.waste:
        return "empty"
    top, *under = table.waste[::-1][:shown]
    text = f"{_cards(len(table.waste))}, {top.name} on top"
    return f"{text}, then {_names(under)}" if under else text


def _stock(table: Table) -> str:
    size = _cards(table.stock_size) if table.stock_size else "empty"
    text = f"{size}, pass {table.pass_number} of 2"
    return f"{text}, ready to redeal" if table.can_redeal else text


def _wanted_ranks(table: Table, suit: Suit) -> str:
    wanted = ((pile, table.wants(suit, pile)) for pile in Pile)
    return ", ".join(
        f"{pile} {RANK_NAMES[card.rank - 1] if card else 'complete'}" for pile, card in wanted
    )


def _foundation(table: Table, suit: Suit, pile: Pile) -> str:
    if (card := table.wants(suit, pile)) is None:
        return f"{pile} is complete"
    return f"{pile} wants {RANK_NAMES[card.rank - 1]}, {table.height(suit, pile)} of {FULL_PILE} up"


def _play(table: Table, move: Move) -> str:
    card = table.card_for(move)
    place = "the waste" if move.slot is None else f"slot {move.source}"
    return f"{card.name} from {place}" if card else place


def _playable(table: Table) -> str:
    plays = [_play(table, move) for move in table.legal_moves() if move.is_play]
    return ", ".join(plays) or "nothing"


def _close(table: Table) -> str:
    cards = dict.fromkeys(filter(None, table.reserve))
    waits = {card: wait for card in cards if (wait := len(waits_for(table, card)))}
    by_wait = groupby(sorted(waits, key=waits.__getitem__), key=waits.__getitem__)
    return "; ".join(f"{_cards(wait)} away, {_names(group)}" for wait, group in by_wait)


def _advice(table: Table, move: Move) -> str:
    if move == FLIP:
        return "flip"
    return "redeal" if move == REDEAL else f"play {_play(table, move)}"
