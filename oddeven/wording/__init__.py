"""What the game has to say, as data. Each sentence is written where it is used.

A `Phrase` is a whole sentence with named gaps. Calling it fills in the facts:

    raise IllegalMoveError(Phrase("Slot {slot} is empty")(slot=3))

``str()`` gives the English. The bot words the same value in the player's language, through
`render.language`, whose catalogue is extracted from the first arguments of these classes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True)
class Phrase:
    text: str
    facts: tuple[tuple[str, object], ...] = field(default=(), kw_only=True)

    def __call__(self, **facts: object) -> Self:
        """The phrase with these facts: numbers, cards, shares from 0 to 1, lists, other phrases."""
        return replace(self, facts=tuple(facts.items()))

    def __str__(self) -> str:
        return self.fill(self.english(), _in_english)

    def english(self) -> str:
        """The text that suits the facts, with its gaps."""
        return self.text

    def fill(self, text: str, write: Callable[[object], str]) -> str:
        return text.format_map({name: write(fact) for name, fact in self.facts})


@dataclass(frozen=True)
class Plural(Phrase):
    """A phrase whose words depend on its fact `count`."""

    many: str

    @property
    def count(self) -> int:
        count = dict(self.facts)["count"]
        assert isinstance(count, int)
        return count

    def english(self) -> str:
        return self.text if self.count == 1 else self.many


@dataclass(frozen=True)
class Quoted:
    """A fact that somebody typed, cut short and made printable. It must be shown as plain text."""

    typed: str

    def __str__(self) -> str:
        shown = "".join(char if char.isprintable() else "?" for char in self.typed[:24])
        return f"“{shown}…”" if len(self.typed) > 24 else f"“{shown}”"


class PhrasedError(Exception):
    """An error that a player may be told of: `phrase` is the cause, and ``str()`` its English."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


def sentences(phrases: Sequence[Phrase]) -> str:
    return " ".join(map(str, phrases))


def _in_english(fact: object) -> str:
    if type(fact) is int:
        return f"{fact:,}"
    if type(fact) is float:
        return f"{fact:.0%}"
    if type(fact) is tuple:
        *first, last = map(_in_english, fact)
        return f"{', '.join(first)} and {last}" if first else last
    return str(fact)
