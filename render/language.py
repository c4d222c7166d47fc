"""A player's language: its catalogue of sentences, and its way with numbers, dates and lists.

All that a player reads passes through here. Babel extracts the catalogue from the literal first
arguments of `say`, `say_as` and `plural`, and of `Phrase` and `Plural`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from babel import Locale, dates, lists, numbers

from oddeven.cards import Card, Suit
from oddeven.moves import Pile
from oddeven.wording import Phrase, Plural
from render import catalogues

# CLDR's English puts the month first, which most of the world doesn't.
_ENGLISH_DATES = {"yMMMMEEEEd": "EEEE d MMMM y", "MMMMd": "d MMMM", "MMMd": "d MMM"}
_SUITS = (Phrase("clubs"), Phrase("diamonds"), Phrase("hearts"), Phrase("spades"))


@dataclass(frozen=True, slots=True)
class Language:
    code: str = "en"

    def say(self, text: str, /, **facts: object) -> str:
        """A whole sentence, or a label, with its named gaps filled."""
        return self.tell(Phrase(text, facts=tuple(facts.items())))

    def say_as(self, context: str, text: str, /, **facts: object) -> str:
        """The same for a few words that mean different things in different places."""
        phrase = Phrase(text, facts=tuple(facts.items()))
        return phrase.fill(_catalogue(self.code).pgettext(context, text), self.write)

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        """`count` picks the form, and fills the gap of that name."""
        return self.tell(Plural(one, many, facts=(("count", count), *facts.items())))

    def tell(self, phrase: Phrase) -> str:
        catalogue = _catalogue(self.code)
        if isinstance(phrase, Plural):
            text = catalogue.ngettext(phrase.text, phrase.many, phrase.count)
        else:
            text = catalogue.gettext(phrase.text)
        return phrase.fill(text, self.write)

    def write(self, fact: object) -> str:
        """A fact as it stands in a sentence. A float is a share, and a tuple a list with "and"."""
        match fact:
            case str() | Card():
                return str(fact)
            case Suit():
                return self.suit(fact)
            case Pile():
                return self.pile(fact)
            case int():
                return str(fact) if 0 <= fact < 1000 else self.number(fact)
            case float():
                return numbers.format_percent(fact, locale=self.locale)
            case date():
                return self.date(fact)
            case Phrase():
                return self.tell(fact)
            case tuple():
                return self.listed(fact)
        return str(fact)

    @property
    def locale(self) -> Locale:
        return _locale(self.code)

    @property
    def name(self) -> str:
        """In the language itself."""
        source = catalogues.sources().get(self.code)
        return catalogues.own_name(source) if source else "English"

    def number(self, number: float, decimals: int = 0) -> str:
        pattern = "#,##0" + ("." + "0" * decimals if decimals else "")
        return numbers.format_decimal(number, pattern, self.locale)

    def date(self, day: date, skeleton: str = "yMMMMEEEEd") -> str:
        """`skeleton` names the fields, in CLDR's letters, and the language orders them."""
        if self.code == "en" and skeleton in _ENGLISH_DATES:
            return dates.format_date(day, _ENGLISH_DATES[skeleton], self.locale)
        if skeleton == "yMMMMEEEEd":
            return dates.format_date(day, "full", self.locale)
        return dates.format_skeleton(skeleton, day, locale=self.locale)

    def listed(self, facts: Iterable[object]) -> str:
        # British English, which has no comma before "and".
        locale = _locale("en_GB") if self.code == "en" else self.locale
        return lists.format_list([self.write(fact) for fact in facts], locale=locale)

    def commas(self, items: Iterable[str]) -> str:
        """A list without "and"."""
        # Translators: what stands between the cards or names of a list, with any spaces.
        return self.say_as("list", ", ").join(items)

    def suit(self, suit: Suit) -> str:
        return self.tell(_SUITS[suit])

    def pile(self, pile: Pile) -> str:
        return self.say_as("pile", "odd") if pile is Pile.ODD else self.say_as("pile", "even")


ENGLISH = Language()


@cache
def available() -> tuple[Language, ...]:
    """English, and a language for each catalogue."""
    return (ENGLISH, *map(Language, catalogues.sources()))


@lru_cache(maxsize=64)
def language_for(tag: str) -> Language:
    """For a tag such as pt-BR or es-419: that variant, else its language, else English."""
    code = tag.replace("-", "_")
    alike = [each for each in available() if each.code.split("_")[0] == code.split("_")[0]]
    return min(alike, key=lambda each: (each.code != code, len(each.code)), default=ENGLISH)


@cache
def _catalogue(code: str) -> NullTranslations:
    source = catalogues.sources().get(code)
    return GNUTranslations(BytesIO(catalogues.compiled(source))) if source else NullTranslations()


@cache
def _locale(code: str) -> Locale:
    return Locale.parse(code)
