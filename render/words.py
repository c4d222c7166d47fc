"""The table in words: for screen readers, and for whoever would rather not load a picture."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from oddeven.cards import DEAL_SIZE, Card, Suit
from oddeven.moves import REDEAL, Move, Pile
from oddeven.table import Table
from oddeven.three_steps import Offer, Place
from render.frame import Ending, Frame
from render.language import ENGLISH, Language
from render.news import summary as summary

_CARDS_A_LINE = 10
_ALT_TEXT_LIMIT, _TEXT_BOARD_LIMIT = 1024, 1500

Naming = Callable[[Card, Language], str]
Fact = tuple[str, str]
"""A heading, and what follows it."""


@cache
def card_name(card: Card, lang: Language = ENGLISH) -> str:
    """The card as it is spoken: ``ten of hearts``."""
    rank = rank_names(lang)[card.rank - 1]
    return (
        lang.say("{rank} of clubs", rank=rank),
        lang.say("{rank} of diamonds", rank=rank),
        lang.say("{rank} of hearts", rank=rank),
        lang.say("{rank} of spades", rank=rank),
    )[card.suit]


def alt_text(frame: Frame) -> str:
    """The picture's description, within Discord's 1,024 characters."""
    return _within(_ALT_TEXT_LIMIT, _alt_text, frame)


def text_board(frame: Frame) -> str:
    """All that the picture shows, in at most 1,500 characters."""
    return _within(_TEXT_BOARD_LIMIT, _text_board, frame)


def marks(lang: Language = ENGLISH) -> list[str]:
    """What each mark on the table means."""
    return [
        lang.say("Needs: the cards that must go up before the large card can."),
        lang.say("To come: still in the stock. Buried: only in the waste."),
        lang.say(
            "Twin: the other copy of the large card. If it is in the reserve, one of the two must "
            "wait for the farther pile, and Needs counts for that one."
        ),
        lang.say("Underlined in the stock: a card that it needs."),
        lang.say("Dashed: a free slot. Its card goes up when you need the room."),
        lang.say("Blue ring: where your card went. Blue corner: what else moved. Pink: a hint."),
    ]


def introduction(lang: Language) -> tuple[str, str, str]:
    """The goal, and what Take and Leave do."""
    return (
        # Translators: this and the next two are also drawn in a picture, on two lines each.
        lang.say("Put all 104 cards up on the piles."),
        lang.say("Take: the card goes up, or waits in the reserve until it can."),
        lang.say("Leave: it stays in the waste, and the next card covers it."),
    )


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


def _within(limit: int, describe: Callable[[Frame, Naming], str], frame: Frame) -> str:
    """Describes the frame with its cards spelled out, or as symbols if that would pass `limit`."""
    text = describe(frame, card_name)
    return text if len(text) <= limit else describe(frame, _symbol)[:limit]


def _symbol(card: Card, _: Language) -> str:
    # U+FE0E asks for the plain symbol: as emoji, spades and clubs vanish in the dark theme.
    return f"{card}\ufe0e"


def _alt_text(frame: Frame, name: Naming) -> str:
    lang = frame.language
    facts = ((lang.say("Odd and Even"), _standing(frame)), *_facts(frame, name))
    lines = (lang.say("{heading}: {text}.", heading=heading, text=text) for heading, text in facts)
    return " ".join((*lines, *(introduction(lang) if frame.is_unstarted else ())))


def _text_board(frame: Frame, name: Naming) -> str:
    lang = frame.language
    lines = (
        lang.say("**{heading}:** {text}.", heading=heading, text=text)
        for heading, text in ((lang.say("Table"), _standing(frame)), *_facts(frame, name))
    )
    return "\n".join((*(introduction(lang) if frame.is_unstarted else ()), *lines))


def _facts(frame: Frame, name: Naming) -> Iterator[Fact]:
    """What the picture shows, with the question first."""
    table, lang = frame.table, frame.language
    helps = frame.highlights and not frame.ending
    if frame.hint and not frame.ending:
        yield lang.say("Hint"), _advice(frame.hint, table, lang, name)
    if helps:
        yield from _question(table, lang, name)
    free = table.free_reserve if helps else ()
    slots = [_names([card], lang, name) for card in table.reserve]
    for slot in free:
        # Translators: a reserve card that is a free slot.
        slots[slot] = lang.say("{card} (free)", card=slots[slot])
    rows = (lang.commas(slots[first : first + 3]) for first in (0, 3, 6))
    yield lang.say("Reserve, row by row"), _semicolons(rows, lang)
    yield lang.say("Waste"), _waste(frame, name)
    yield lang.say("Stock"), _stock(table, lang)
    if frame.preview:
        yield lang.say("Next in the stock"), _names(frame.preview, lang, name)
    yield lang.say("Piles want"), _semicolons((_wanted(table, suit, lang) for suit in Suit), lang)


def _question(table: Table, lang: Language, name: Naming) -> Iterator[Fact]:
    if table.waste:
        offer = Offer.on(table)
        to_come = [card for card in offer.needs if card not in offer.buried]
        # Translators: a heading, followed by the waste's top card.
        yield lang.say("On offer"), name(offer.card, lang)
        # Translators: a heading, followed by how many cards must go up before the one on offer.
        yield lang.say("It needs"), _cards(len(offer.needs), lang)
        # Translators: headings, each followed by cards that the one on offer needs.
        for heading, cards in ((lang.say("To come"), to_come), (lang.say("Buried"), offer.buried)):
            if cards:
                yield heading, _names(cards, lang, name)
        if not offer.needs:
            yield lang.say("Ready to go up"), name(offer.card, lang)
        if offer.twin:
            # Translators: a heading, followed by where the other copy of the card on offer is.
            yield lang.say("Its twin"), _place(offer.twin, lang)
    yield lang.say("Free slots"), lang.write(table.free_slots)


def _place(place: Place, lang: Language) -> str:
    return {
        Place.TO_COME: lang.say("to come"),
        Place.BURIED: lang.say("buried"),
        Place.IN_RESERVE: lang.say("in the reserve"),
        Place.UP: lang.say("already up"),
    }[place]


@cache
def rank_names(lang: Language) -> tuple[str, ...]:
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


def _listed(heading: str, cards: Sequence[Card], lang: Language) -> str:
    lines = [f"**{heading}** ({_cards(len(cards), lang)})"]
    for start in range(0, len(cards), _CARDS_A_LINE):
        lines.append(_names(cards[start : start + _CARDS_A_LINE], lang, _symbol))
    return "\n".join(lines)


def _cards(count: int, lang: Language) -> str:
    return lang.plural("{count} card", "{count} cards", count)


def _names(cards: Iterable[Card | None], lang: Language, name: Naming) -> str:
    return lang.commas(name(card, lang) if card else lang.say("empty") for card in cards)


def _semicolons(items: Iterable[str], lang: Language) -> str:
    # Translators: what stands between longer items, which may hold commas, with any spaces.
    return lang.say_as("list", "; ").join(items)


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


def _waste(frame: Frame, name: Naming) -> str:
    table, lang = frame.table, frame.language
    if table.waste_top is None:
        return lang.say("empty")
    facts = {"size": _cards(len(table.waste), lang), "card": name(table.waste_top, lang)}
    if frame.under_top:
        cards = _names(frame.under_top, lang, name)
        return lang.say("{size}, {card} on top, then {cards}", cards=cards, **facts)
    return lang.say("{size}, {card} on top", **facts)


def _stock(table: Table, lang: Language) -> str:
    if table.can_redeal:
        return lang.say("empty, pass 1 of 2, ready to redeal")
    size = _cards(table.stock_size, lang) if table.stock_size else lang.say("empty")
    return lang.say("{size}, pass {number} of 2", size=size, number=table.pass_number)


def _wanted(table: Table, suit: Suit, lang: Language) -> str:
    cards = (table.wants(suit, pile) for pile in Pile)
    odd, even = (rank_names(lang)[c.rank - 1] if c else lang.say("complete") for c in cards)
    return lang.say("{suit} odd {odd}, even {even}", suit=suit, odd=odd, even=even)


def _advice(move: Move, table: Table, lang: Language, name: Naming) -> str:
    if move == REDEAL:
        return lang.say("redeal")
    if top := table.waste_top:
        take, leave = lang.say("take {card}", card=name(top, lang)), lang.say("leave it")
        return take if move.is_play else leave
    if card := table.card_for(move):
        return lang.say("play {card}", card=name(card, lang))
    return lang.say("flip")
