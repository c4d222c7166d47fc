"""The table in words: for screen readers, and for whoever would rather not load a picture."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from oddeven.cards import DEAL_SIZE, Card, Suit
from oddeven.game import Change
from oddeven.moves import FLIP, REDEAL, Move, Pile
from oddeven.table import FULL_PILE, Table
from render.frame import Ending, Frame, waits_for
from render.language import ENGLISH, Language

_NAMED_PLAYS = 3
"""A step that played more cards than this is summed up with a count."""

_CARDS_A_LINE = 10


@cache
def card_name(card: Card, lang: Language = ENGLISH) -> str:
    """The card as it is spoken: ``ten of hearts``."""
    rank = _rank_names(lang)[card.rank - 1]
    return (
        lang.say("{rank} of clubs", rank=rank),
        lang.say("{rank} of diamonds", rank=rank),
        lang.say("{rank} of hearts", rank=rank),
        lang.say("{rank} of spades", rank=rank),
    )[card.suit]


def summary(change: Change, lang: Language = ENGLISH) -> str:
    """One short line on what a press did: ``Played 7♠ · turned 6 cards``."""
    return _capital(" · ".join(_deeds(change, [str(card) for card in change.played], lang)))


def alt_text(frame: Frame) -> str:
    """The picture's description, within Discord's 1,024 characters."""
    table, lang = frame.table, frame.language
    wants = (_wanted(table, suit, lang) for suit in Suit)
    sentences = [
        lang.say(
            "Odd and Even: {standing}. Reserve, row by row: {rows}. Waste: {waste}. "
            "Stock: {stock}. Foundations want: {wants}.",
            standing=_standing(frame),
            rows="; ".join(_reserve_rows(table, lang)),
            waste=_waste(table, 1, lang),
            stock=_stock(table, lang),
            wants="; ".join(wants),
        )
    ]
    if frame.highlights and not frame.ending:
        sentences.append(f"{lang.say('Playable')}: {_playable(table, lang)}.")
    if frame.hint and not frame.ending:
        sentences.append(f"{lang.say('Hint')}: {_advice(table, frame.hint, lang)}.")
    return " ".join(sentences)


def text_board(frame: Frame) -> str:
    """All that the picture shows, in at most 1,500 characters, with the news first."""
    table, change, lang = frame.table, frame.change, frame.language
    lines = [(lang.say("Table"), _standing(frame))]
    if deeds := _deeds(change, [card_name(card, lang) for card in change.played], lang):
        lines.append((lang.say("Last move"), ", ".join(deeds)))
    if frame.hint and not frame.ending:
        lines.append((lang.say("Hint"), _advice(table, frame.hint, lang)))
    if frame.highlights and not frame.ending:
        lines.append((lang.say("Playable"), _playable(table, lang)))
        if close := _close(table, lang):
            lines.append((lang.say_as("nearly playable", "Close"), close))
    for first, row in zip((1, 4, 7), _reserve_rows(table, lang), strict=True):
        lines.append((lang.say("Reserve {first} to {last}", first=first, last=first + 2), row))
    lines += [(lang.say("Waste"), _waste(table, 4, lang)), (lang.say("Stock"), _stock(table, lang))]
    for suit in Suit:
        piles = "; ".join(_foundation(table, suit, pile, lang) for pile in Pile)
        lines.append((_capital(lang.suit(suit)), piles))
    return "\n".join(f"**{heading}:** {text}." for heading, text in lines)


def seen_cards(table: Table, lang: Language = ENGLISH) -> str:
    """The waste and, in the second pass, the stock, in at most 1,800 characters."""
    if table.waste:
        parts = [_listed(lang.say("Waste, from the top"), table.waste[::-1], lang)]
    else:
        parts = [lang.say("The waste is empty.")]
    if table.seen_stock:
        heading = lang.say("Stock, in the order it will be turned")
        parts.append(_listed(heading, table.seen_stock, lang))
    elif table.unturned:
        parts.append(
            lang.plural(
                "The stock holds {count} card that you have not seen yet.",
                "The stock holds {count} cards that you have not seen yet.",
                table.unturned,
            )
        )
    return "\n\n".join(parts)


@cache
def _rank_names(lang: Language) -> tuple[str, ...]:
    return (
        lang.say_as("rank", "ace"),
        lang.say_as("rank", "two"),
        lang.say_as("rank", "three"),
        lang.say_as("rank", "four"),
        lang.say_as("rank", "five"),
        lang.say_as("rank", "six"),
        lang.say_as("rank", "seven"),
        lang.say_as("rank", "eight"),
        lang.say_as("rank", "nine"),
        lang.say_as("rank", "ten"),
        lang.say_as("rank", "jack"),
        lang.say_as("rank", "queen"),
        lang.say_as("rank", "king"),
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _listed(heading: str, cards: Sequence[Card], lang: Language) -> str:
    lines = [f"**{heading}** ({_cards(len(cards), lang)})"]
    for start in range(0, len(cards), _CARDS_A_LINE):
        # U+FE0E asks for the plain symbol: as emoji, spades and clubs vanish in the dark theme.
        lines.append(", ".join(f"{card}\ufe0e" for card in cards[start : start + _CARDS_A_LINE]))
    return "\n".join(lines)


def _cards(count: int, lang: Language) -> str:
    return lang.plural("{count} card", "{count} cards", count)


def _names(cards: Iterable[Card | None], lang: Language) -> str:
    return ", ".join(card_name(card, lang) if card else lang.say("empty") for card in cards)


def _deeds(change: Change, played: Sequence[str], lang: Language) -> list[str]:
    deeds = []
    if len(played) > _NAMED_PLAYS:
        deeds.append(lang.plural("played {count} card", "played {count} cards", len(played)))
    elif played:
        deeds.append(lang.say("played {cards}", cards=", ".join(played)))
    if change.redealt:
        deeds.append(lang.say("redealt"))
    if change.turned:
        deeds.append(lang.plural("turned {count} card", "turned {count} cards", change.turned))
    return deeds


def _standing(frame: Frame) -> str:
    lang = frame.language
    score = lang.say("{score} of {total} cards up", score=frame.table.score, total=DEAL_SIZE)
    match frame.ending:
        case Ending.WON:
            return lang.say("won, {score}", score=score)
        case Ending.LOST:
            return lang.say("no moves left, {score}", score=score)
        case Ending.EARLY:
            return lang.say("ended early, {score}", score=score)
    return score


def _reserve_rows(table: Table, lang: Language) -> list[str]:
    return [_names(table.reserve[first : first + 3], lang) for first in (0, 3, 6)]


def _waste(table: Table, shown: int, lang: Language) -> str:
    if not table.waste:
        return lang.say("empty")
    top, *under = table.waste[::-1][:shown]
    facts = {"size": _cards(len(table.waste), lang), "card": card_name(top, lang)}
    if under:
        return lang.say("{size}, {card} on top, then {cards}", cards=_names(under, lang), **facts)
    return lang.say("{size}, {card} on top", **facts)


def _stock(table: Table, lang: Language) -> str:
    if table.can_redeal:
        return lang.say("empty, pass 1 of 2, ready to redeal")
    size = _cards(table.stock_size, lang) if table.stock_size else lang.say("empty")
    return lang.say("{size}, pass {number} of 2", size=size, number=table.pass_number)


def _wanted(table: Table, suit: Suit, lang: Language) -> str:
    cards = (table.wants(suit, pile) for pile in Pile)
    odd, even = (_rank_names(lang)[c.rank - 1] if c else lang.say("complete") for c in cards)
    return lang.say("{suit} odd {odd}, even {even}", suit=suit, odd=odd, even=even)


def _foundation(table: Table, suit: Suit, pile: Pile, lang: Language) -> str:
    if (card := table.wants(suit, pile)) is None:
        return lang.say("{pile} is complete", pile=pile)
    return lang.say(
        "{pile} wants {rank}, {height} of {total} up",
        pile=pile,
        rank=_rank_names(lang)[card.rank - 1],
        height=table.height(suit, pile),
        total=FULL_PILE,
    )


def _play(table: Table, move: Move, lang: Language) -> str:
    card = _names([table.card_for(move)], lang)
    if move.slot is None:
        return lang.say("{card} from the waste", card=card)
    return lang.say("{card} from slot {slot}", card=card, slot=move.slot + 1)


def _playable(table: Table, lang: Language) -> str:
    plays = [_play(table, move, lang) for move in table.legal_moves() if move.is_play]
    return ", ".join(plays) or lang.say("nothing")


def _close(table: Table, lang: Language) -> str:
    cards = dict.fromkeys(filter(None, table.reserve))
    waits = {card: wait for card in cards if (wait := len(waits_for(table, card)))}
    by_wait = groupby(sorted(waits, key=waits.__getitem__), key=waits.__getitem__)
    return "; ".join(
        lang.plural(
            "{count} card away, {cards}",
            "{count} cards away, {cards}",
            wait,
            cards=_names(group, lang),
        )
        for wait, group in by_wait
    )


def _advice(table: Table, move: Move, lang: Language) -> str:
    if move == FLIP:
        return lang.say("flip")
    if move == REDEAL:
        return lang.say("redeal")
    return lang.say("play {card}", card=_play(table, move, lang))
