"""What a press did, in words: the player's own choice first, and then what the bot did."""

from collections.abc import Callable, Iterator

from oddeven.cards import Card
from oddeven.changes import Change, OwnCard
from oddeven.moves import REDEAL
from oddeven.three_steps import Offer
from render.frame import Frame
from render.language import ENGLISH, Language

_NAMED_PLAYS = 2
"""Of more cards than this, only the count fits a phone's line."""


def news(frame: Frame, name: Callable[[Card], str] = str) -> list[str]:
    """The lines of `summary`, and one more if the same card seems to be on offer again."""
    lang, own = frame.language, frame.change.own_card
    lines = summary(frame.change, lang, name).splitlines()
    if own and own.depth == 0 and not frame.ending:
        lines.append(_why_back(frame, name))
    elif own and own.card == frame.table.waste_top and not frame.ending:
        lines.append(lang.say("The {card} on offer now is its twin.", card=name(own.card)))
    return lines


def summary(change: Change, lang: Language = ENGLISH, name: Callable[[Card], str] = str) -> str:
    """A short line for each thing that a press did."""
    own, lines = change.own_card, []
    if own:
        lines.append(_choice(own, change, lang, name))
    if len(change.moves) > 1:
        if deeds := [*_deeds(change, own, lang, name)]:
            # Translators: what the bot did after a press, such as "played 7♠ · turned 6 cards".
            lines.append(lang.say("Bot: {deeds}", deeds=" · ".join(deeds)))
    elif not own and change.played:
        lines.append(lang.say("{card} went up.", card=name(change.played[0])))
    elif not own and change.moves:
        lines.append(lang.say("Turned a card."))
    slots = sorted(change.refilled - {own and own.slot})
    if pulled := [name(card) for slot in slots if (card := change.tables[-1].reserve[slot])]:
        lines.append(lang.say("Pulled into the reserve: {cards}", cards=lang.commas(pulled)))
    return "\n".join(lines)


def _choice(own: OwnCard, change: Change, lang: Language, name: Callable[[Card], str]) -> str:
    card, first = name(own.card), change.moves[0]
    if first == REDEAL:
        # Translators: this and the next five say what a press did. A whole server may be reading,
        # so they say neither "you" nor "I". Keep each within 45 letters if you can.
        return lang.say("Left {card} and redealt.", card=card)
    if not own.is_taken and own.depth is None:
        return lang.say("Left {card}, but then it was ready, so the bot took it.", card=card)
    if not own.is_taken:
        return lang.say("Left {card} in the waste.", card=card)
    if first.slot is None:
        return lang.say("Took {card}, and it went up.", card=card)
    other = name(change.played[0])
    if own.foundation:
        return lang.say("{card} took the slot of {other}. Both went up.", card=card, other=other)
    return lang.say("{card} took the slot of {other}, which went up.", card=card, other=other)


def _deeds(
    change: Change, own: OwnCard | None, lang: Language, name: Callable[[Card], str]
) -> Iterator[str]:
    played = list(change.played[bool(own and own.is_taken) :])
    if own and own.is_taken and own.foundation and change.moves[0].slot is not None:
        played.remove(own.card)
    if len(played) > _NAMED_PLAYS:
        yield lang.plural("played {count} card", "played {count} cards", len(played))
    elif played:
        yield lang.say("played {cards}", cards=lang.commas(map(name, played)))
    if change.turned:
        yield lang.plural("turned {count} card", "turned {count} cards", change.turned)


def _why_back(frame: Frame, name: Callable[[Card], str]) -> str:
    """Says what has changed about a card that was left, and is on offer again."""
    lang, then, now = frame.language, Offer.on(frame.change.tables[0]), Offer.on(frame.table)
    card = name(now.card)
    if frame.highlights and len(now.needs) != len(then.needs):
        return lang.plural(
            "{card} is uncovered again, and now needs {count} card.",
            "{card} is uncovered again, and now needs {count} cards.",
            len(now.needs),
            card=card,
        )
    if frame.highlights and now.free_slots != then.free_slots:
        return lang.plural(
            "{card} is uncovered again, now with {count} free slot.",
            "{card} is uncovered again, now with {count} free slots.",
            now.free_slots,
            card=card,
        )
    if frame.highlights and now.buried != then.buried:
        return lang.say("{card} is uncovered again, and what it needs has moved.", card=card)
    if frame.table.seen_stock:
        cover = name(frame.table.seen_stock[0])
        return lang.say(
            "{card} is uncovered again, and {other} is next now.", card=card, other=cover
        )
    return lang.plural(
        "{card} is uncovered again, with {count} card left to turn.",
        "{card} is uncovered again, with {count} cards left to turn.",
        frame.table.stock_size,
        card=card,
    )
