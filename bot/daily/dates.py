"""Days and months as people type them, in their own language or in English."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from bot.core.refusals import Refusal
from oddeven.wording import Phrase, Quoted
from render.language import ENGLISH, Language

# Translators: a word that players may type in place of a date.
TODAY = Phrase("today")
# Translators: a word that players may type in place of a date.
YESTERDAY = Phrase("yesterday")


_YEARS = range(2000, 3000)
# CLDR doesn't have the endings of ordinals: 24th, 1er, 1º, 5-го, 5日.
_ORDINAL = re.compile(r"(?<=\d)(?:(?:st|nd|rd|th|er|o|-?го|-?е)\b|日)")


class When(NamedTuple):
    day: date
    is_month: bool = False
    """A whole month was named, and `day` is its first."""


class _Vocabulary(NamedTuple):
    months: frozenset[tuple[str, int]]
    weekdays: frozenset[tuple[str, int]]
    fillers: frozenset[str]


def read_date(text: str, today: date, lang: Language = ENGLISH) -> When:
    """Without a year, it is the latest such. 01/02/2026 is refused: it has two readings."""
    typed = _ORDINAL.sub(" ", folded(text))
    for days_ago, word in enumerate((TODAY, YESTERDAY)):
        if _words(typed) in (_words(folded(lang.tell(word))), [str(word)]):
            return When(today - timedelta(days=days_ago))
    if not text.strip():
        return When(today)
    match sorted(set(_readings(typed, today, _vocabulary(lang)))):
        case [only]:
            return only
        case [first, second]:
            one, other = (lang.date(when.day, "yMMMd") for when in (first, second))
            raise Refusal(
                Phrase("{typed} could mean {first} or {second}. Write it like one of those.")(
                    typed=Quoted(text), first=one, second=other
                )
            )
    raise Refusal(
        Phrase(
            "{typed} is not a date that I can be sure of. Write it like {digits}, {words} or "
            "{yesterday}."
        )(
            typed=Quoted(text),
            digits=today.isoformat(),
            words=lang.date(today, "MMMMd"),
            yesterday=YESTERDAY,
        )
    )


def folded(text: str) -> str:
    """The start of `text` without capitals, accents or invisible characters."""
    letters = unicodedata.normalize("NFKD", text[:100]).casefold().replace("ı", "i")
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))


def _readings(typed: str, today: date, known: _Vocabulary) -> Iterator[When]:
    numbers: list[str] = []
    month = weekday = None
    for word in _words(re.sub(r"\b(\d{4})(\d\d)(\d\d)\b", r"\1 \2 \3", typed)):
        if word.isdecimal():
            numbers.append(word)
        elif word in known.fillers:
            continue
        elif month is None and (named := _meaning(word, known.months)) is not None:
            month = named
        elif weekday is None and (named := _meaning(word, known.weekdays)) is not None:
            weekday = named
        else:
            return
    if weekday is not None and month is None and not numbers:
        yield When(today - timedelta(days=(today.weekday() - weekday) % 7))
        return
    for order in _orders(numbers, month is not None):
        fields = {
            field: int(number) + (2000 if field == "y" and len(number) <= 2 else 0)
            for field, number in zip(order, numbers, strict=True)
        }
        when = _dated(fields.get("y"), month or fields["m"], fields.get("d"), today)
        if when and weekday in (None, when.day.weekday()):
            yield when


def _orders(numbers: list[str], month_is_named: bool) -> tuple[str, ...]:
    """What the numbers may stand for: year, month and day. Y is four digits, and n one or two."""
    shape = "".join({1: "n", 2: "n", 4: "Y"}.get(len(number), "?") for number in numbers)
    if month_is_named:
        orders = {"": "", "n": "d", "Y": "y", "nY": "dy", "Yn": "yd", "nn": "dy"}
        return (orders[shape],) if shape in orders else ()
    if shape == "nnn":
        year_last = ("dmy", "mdy") if len(numbers[2]) == 2 else ()
        return year_last + (("ymd",) if len(numbers[0]) == 2 else ())
    return {
        "Ynn": ("ymd",),
        "nnY": ("dmy", "mdy"),
        "nn": ("dm", "md"),
        "Yn": ("ym",),
        "nY": ("my",),
    }.get(shape, ())


def _dated(year: int | None, month: int, day: int | None, today: date) -> When | None:
    years = (today.year, today.year - 1) if year is None else (year,)
    for each in years:
        with suppress(ValueError):
            found = date(each, month, 1 if day is None else day)
            if each in _YEARS and (year is not None or found <= today):
                return When(found, is_month=day is None)
    return None


def _meaning(word: str, names: frozenset[tuple[str, int]]) -> int | None:
    """A name, or three letters or more that begin the names of one thing only."""
    found = {number for name, number in names if name == word} or {
        number for name, number in names if len(word) >= 3 and name.startswith(word)
    }
    return found.pop() if len(found) == 1 else None


def _words(text: str) -> list[str]:
    """Runs of digits or of letters. Japanese names a month by its number, so 3月 is one word."""
    return re.findall(r"\d+月?|[^\W\d_]+", text)


@cache
def _vocabulary(lang: Language) -> _Vocabulary:
    months, weekdays, fillers = set(), set(), {"the", "of"}
    for locale in (lang.locale, ENGLISH.locale):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                names = locale.months[context][width].items()
                months |= {(folded(name).rstrip("."), number) for number, name in names}
        for number, name in locale.days["format"]["wide"].items():
            first, *rest = _words(folded(name))  # segunda-feira
            weekdays.add((first, number))
            fillers.update(rest)
        # What a long date has besides its fields: de, г., 年
        literals = re.sub(r"%\(\w+\)s", " ", locale.date_formats["long"].format)
        fillers.update(_words(folded(literals)))
    return _Vocabulary(frozenset(months), frozenset(weekdays), frozenset(fillers))
