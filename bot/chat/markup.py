"""Writing Discord's markup for members, channels and times, and escaping it in users' text."""

import re
import unicodedata

from bot.core.facts import Channel, Member, Moment, Role
from oddeven.cards import Card
from oddeven.wording import Phrase, Quoted
from render.language import Language

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_JOINERS = "\u200c\u200d"  # needed to spell Persian, Indic scripts and some emoji
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Letters and symbols, by Unicode's account, that are drawn as nothing."""


def tell(lang: Language, *phrases: Phrase) -> str:
    """Sentences in `lang`, one after another."""
    return " ".join(lang.write(_marked_up(phrase)) for phrase in phrases)


def literal(text: str) -> str:
    """A user's text as text: no markdown, mention, tag, link, line break or change of direction."""
    visible = (
        char
        for char in " ".join(text.split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    shown = _PUNCTUATION.sub(r"\\\g<0>", "".join(visible))
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in shown):
        return f"\u2068{shown}\u2069"  # isolated, so that it can't reorder what stands beside it
    return shown


def player_name(lang: Language, name: str) -> str:
    shown = literal(name[:32]).strip()
    if any(unicodedata.category(char)[0] in "LNPS" and char not in _BLANKS for char in shown):
        return shown
    return lang.say("A player")


def time_until(unix_time: int) -> str:
    """The time until or since a moment, which Discord words in the reader's language."""
    return f"<t:{unix_time}:R>"


def _marked_up(fact: object) -> object:
    match fact:
        case Phrase():
            return fact(**{name: _marked_up(each) for name, each in fact.facts})
        case Quoted():
            return literal(str(fact))
        case Member():
            return f"<@{fact.id}>"
        case Channel():
            return f"<#{fact.id}>"
        case Role():
            return f"<@&{fact.id}>"
        case Moment():
            return time_until(fact.unix_time)
        case tuple() if not isinstance(fact, Card):
            return tuple(map(_marked_up, fact))
    return fact
