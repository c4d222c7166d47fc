"""The table in words: for screen readers, and for whoever would rather not load a picture."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from oddeven.cards import DEAL_SIZE, Card, Suit
from oddeven.game import Change
from oddeven.moves import REDEAL, Move, Pile
from oddeven.table import Table
from render.frame import Ending, Frame
from render.language import ENGLISH, Language

_NAMED_PLAYS = 3
"""Of a press that played more cards than this, the rest are only counted."""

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


def summary(change: Change, lang: Language = ENGLISH) -> str:
    """What a press did, in at most two short lines: ``Played 7♠`` and ``Turned 6 cards``."""
    deeds = _deeds(change, [str(card) for card in change.played], lang)
    return "\n".join(_capital(" · ".join(line)) for line in (deeds[:1], deeds[1:]) if line)


def alt_text(frame: Frame) -> str:
    """The picture's description, within Discord's 1,024 characters."""
    return _within(_ALT_TEXT_LIMIT, _alt_text, frame)


def text_board(frame: Frame) -> str:
    """All that the picture shows, in at most 1,500 characters, with the news first."""
    return _within(_TEXT_BOARD_LIMIT, _text_board, frame)


def marks(lang: Language = ENGLISH) -> list[str]:
    """What each mark on the table means."""
    return [
        lang.say("Needs: the cards that must go up before the large card can."),
        lang.say("To come: still in the stock. Buried: only in the waste."),
        lang.say("Underlined in the stock: a card that it needs."),
        lang.say("Dashed: a free slot. Its card goes up when you need the room."),
        lang.say("Blue: what the last press moved. Pink: a hint."),
    ]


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
    return " ".join(
        lang.say("{heading}: {text}.", heading=heading, text=text) for heading, text in facts
    )


def _text_board(frame: Frame, name: Naming) -> str:
    change, lang = frame.change, frame.language
    facts = [(lang.say("Table"), _standing(frame))]
    if deeds := _deeds(change, [name(card, lang) for card in change.played], lang):
        facts.append((lang.say("Last move"), _semicolons(deeds, lang)))
    return "\n".join(
        lang.say("**{heading}:** {text}.", heading=heading, text=text)
        for heading, text in (*facts, *_facts(frame, name))
    )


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
    if top := table.waste_top:
        needs = table.needs(top)
        # Translators: a heading, followed by the waste's top card.
        yield lang.say("On offer"), name(top, lang)
        # Translators: a heading, followed by how many cards must go up before the one on offer.
        yield lang.say("It needs"), _cards(len(needs), lang)
        # Translators: headings, each followed by cards that the one on offer needs.
        for heading, to_come in ((lang.say("To come"), True), (lang.say("Buried"), False)):
            if cards := [card for card in needs if table.is_to_come(card) == to_come]:
                yield heading, _names(cards, lang, name)
    yield lang.say("Free slots"), lang.write(table.free_slots)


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


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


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


def _deeds(change: Change, played: Sequence[str], lang: Language) -> list[str]:
    """What a press did. A redeal leaves no room to name several cards."""
    deeds = []
    if change.redealt and len(played) > 1:
        deeds.append(lang.plural("played {count} card", "played {count} cards", len(played)))
    elif len(played) > _NAMED_PLAYS:
        named, count = lang.commas(played[:_NAMED_PLAYS]), len(played) - _NAMED_PLAYS
        # Translators: keep it short, as in "played 7♠, 9♠, J♠ and 4 more".
        deeds.append(lang.say("played {cards} and {count} more", cards=named, count=count))
    elif played:
        deeds.append(lang.say("played {cards}", cards=lang.commas(played)))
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
