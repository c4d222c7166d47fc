"""The table in words: for screen readers, and for whoever would rather not load a picture."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from oddeven.cards import DEAL_SIZE, Card, Suit
from oddeven.game import Change
from oddeven.moves import FLIP, Move, Pile
from oddeven.table import FULL_PILE, Table
from render.frame import MOST_DOTS, Ending, Frame, needs
from render.language import ENGLISH, Language

_NAMED_PLAYS = 3
"""A step that played more cards than this is summed up with a count."""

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
    """One short line on what a press did: ``Played 7♠ · turned 6 cards``."""
    return _capital(" · ".join(_deeds(change, [str(card) for card in change.played], lang)))


def alt_text(frame: Frame) -> str:
    """The picture's description, within Discord's 1,024 characters."""
    return _within(_ALT_TEXT_LIMIT, _alt_text, frame)


def text_board(frame: Frame) -> str:
    """All that the picture shows, in at most 1,500 characters, with the news first."""
    return _within(_TEXT_BOARD_LIMIT, _text_board, frame)


def marks(lang: Language = ENGLISH) -> list[str]:
    """What each mark on the table means."""
    return [
        # Translators: this and the next nine explain the marks in a picture. About 90 letters.
        lang.say("Yellow, with an arrow: the card fits, and can go up now."),
        # Translators: also in a picture. About 90 letters.
        lang.say("1 to 3 dots: the card needs that many other cards first."),
        # Translators: also in a picture. About 90 letters.
        lang.say("A gold dot doesn’t count: it stands for cards already in the reserve."),
        # Translators: also in a picture. About 90 letters.
        lang.say("No dots: the card needs more than 3 other cards first."),
        # Translators: also in a picture. About 90 letters.
        lang.say("Free slots: reserve cards that fit, or will once those have gone up."),
        # Translators: also in a picture. About 90 letters.
        lang.say("Twin: the same card as the waste’s top card is in the reserve."),
        # Translators: also in a picture. About 90 letters.
        lang.say(
            "By each pile: its next card (gold if you can play it), and a tick for each card up."
        ),
        # Translators: also in a picture. About 90 letters.
        lang.say("The second pass shows the stock’s next cards, and where Skip stops."),
        # Translators: also in a picture. About 90 letters.
        lang.say("A blue corner: the card has just moved."),
        # Translators: also in a picture. About 90 letters.
        lang.say("A pink ring: the move that a hint suggests."),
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
    table, lang = frame.table, frame.language
    sentences = [
        lang.say(
            "Odd and Even: {standing}. Reserve, row by row: {rows}. Waste: {waste}. "
            "Stock: {stock}. Piles want: {wants}.",
            standing=_standing(frame),
            rows=_semicolons(_reserve_rows(table, lang, name), lang),
            waste=_waste(frame, 1, name),
            stock=_stock(table, lang),
            wants=_semicolons((_wanted(table, suit, lang) for suit in Suit), lang),
        )
    ]
    for heading, text in (*_preview(frame, name), *_help(frame, name), *_hint(frame, name)):
        sentences.append(lang.say("{heading}: {text}.", heading=heading, text=text))
    return " ".join(sentences)


def _text_board(frame: Frame, name: Naming) -> str:
    table, change, lang = frame.table, frame.change, frame.language
    lines = [(lang.say("Table"), _standing(frame))]
    if deeds := _deeds(change, [name(card, lang) for card in change.played], lang):
        lines.append((lang.say("Last move"), lang.commas(deeds)))
    lines += [*_hint(frame, name), *_help(frame, name), *_near(frame, name)]
    for first, row in zip((1, 4, 7), _reserve_rows(table, lang, name), strict=True):
        lines.append((lang.say("Reserve {first} to {last}", first=first, last=first + 2), row))
    lines += [(lang.say("Waste"), _waste(frame, 4, name)), (lang.say("Stock"), _stock(table, lang))]
    lines += [*_preview(frame, name), *_skip(frame, name)]
    for suit in Suit:
        piles = _semicolons((_pile(table, suit, pile, lang) for pile in Pile), lang)
        lines.append((_capital(lang.suit(suit)), piles))
    return "\n".join(
        lang.say("**{heading}:** {text}.", heading=heading, text=text) for heading, text in lines
    )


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
    deeds = []
    if len(played) > _NAMED_PLAYS:
        deeds.append(lang.plural("played {count} card", "played {count} cards", len(played)))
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


def _reserve_rows(table: Table, lang: Language, name: Naming) -> list[str]:
    return [_names(table.reserve[first : first + 3], lang, name) for first in (0, 3, 6)]


def _waste(frame: Frame, shown: int, name: Naming) -> str:
    waste, lang = frame.table.waste, frame.language
    if not waste:
        return lang.say("empty")
    top, *under = waste[::-1][: None if frame.lays_out_all else shown]
    facts = {"size": _cards(len(waste), lang), "card": name(top, lang)}
    if under:
        cards = _names(under, lang, name)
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


def _pile(table: Table, suit: Suit, pile: Pile, lang: Language) -> str:
    if (card := table.wants(suit, pile)) is None:
        return lang.say("{pile} is complete", pile=pile)
    return lang.say(
        "{pile} wants {rank}, {height} of {total} up",
        pile=pile,
        rank=rank_names(lang)[card.rank - 1],
        height=table.height(suit, pile),
        total=FULL_PILE,
    )


def _play(table: Table, move: Move, lang: Language, name: Naming) -> str:
    card = _names([table.card_for(move)], lang, name)
    if move.slot is None:
        return lang.say("{card} from the waste", card=card)
    return lang.say("{card} from slot {slot}", card=card, slot=move.slot + 1)


def _preview(frame: Frame, name: Naming) -> Iterator[Fact]:
    if frame.preview:
        yield frame.language.say("Next in the stock"), _names(frame.preview, frame.language, name)


def _skip(frame: Frame, name: Naming) -> Iterator[Fact]:
    stop, lang = frame.skip_stop, frame.language
    if not stop or not frame.preview or frame.ending:
        return
    # Translators: a heading, followed by a card or by "further on".
    heading = lang.say("Skip stops")
    if stop > len(frame.preview):
        yield heading, lang.say("further on")
    else:
        card = name(frame.preview[stop - 1], lang)
        yield heading, lang.say("at card {number}, {card}", number=stop, card=card)


def _help(frame: Frame, name: Naming) -> Iterator[Fact]:
    """The facts that the taught rule goes by."""
    if not frame.helps:
        return
    table, lang = frame.table, frame.language
    plays = [_play(table, move, lang, name) for move in table.legal_moves() if move.is_play]
    yield lang.say("Playable"), lang.commas(plays) or lang.say("nothing")
    yield lang.say("Free slots"), lang.write(table.free_slots)
    if top := table.waste_top:
        facts = [] if table.fits(top) else [_needs(needs(table, top), lang)]
        if frame.shows_twin:
            facts.append(lang.say("its twin is in the reserve"))
        if facts:
            yield lang.say("Top of the waste"), _semicolons(facts, lang)


def _near(frame: Frame, name: Naming) -> Iterator[Fact]:
    """The reserve cards that have dots."""
    if not frame.helps:
        return
    table, lang = frame.table, frame.language
    counts = {card: needs(table, card) for card in table.reserve if card}
    for count in range(MOST_DOTS + 1):
        if cards := [card for card in counts if counts[card] == count]:
            yield _capital(_needs(count, lang)), _names(cards, lang, name)


def _needs(count: int | None, lang: Language) -> str:
    if count is None:
        return lang.say("needs more than 3 other cards first")
    if not count:
        return lang.say("needs only reserve cards first")
    return lang.plural("needs {count} other card first", "needs {count} other cards first", count)


def _hint(frame: Frame, name: Naming) -> Iterator[Fact]:
    move, lang = frame.hint, frame.language
    if move is None or frame.ending:
        return
    if move.is_play:
        advice = lang.say("play {card}", card=_play(frame.table, move, lang, name))
    else:
        advice = lang.say("flip") if move == FLIP else lang.say("redeal")
    yield lang.say("Hint"), advice
