"""Days and months as people type them, in their own language or in English."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from itertools import product
from typing import NamedTuple

from bot.core.refusals import Refusal
from oddeven.folding import folded, spellings
from oddeven.wording import Phrase, Quoted
from render.language import ENGLISH, Language

_YEARS = range(2000, 3000)
# CLDR doesn't have the endings of ordinals: 24th, 1er, 1o, 5-го, 5日.
_ORDINAL = re.compile(r"(?<=\d)(?:(?:st|nd|rd|th|er|o|-?го|-?е)\b|日(?!曜))")


class When(NamedTuple):
    day: date
    is_month: bool = False
    """A whole month was named, and `day` is its first."""


def read_date(text: str, today: date, lang: Language = ENGLISH) -> When:
    """Returns the day or month that `text` names; without a year, the latest one up to `today`.

    01/02/2026 is read in the language's own order. English has two orders, so there it is refused.
    """
    words = _words(re.sub(r"\b(\d{4})(\d\d)(\d\d)\b", r"\1 \2 \3", folded(text)))
    # Translators: "today" and "yesterday" are words that players may type in place of a date.
    for days_ago, word in enumerate((Phrase("today"), Phrase("yesterday"))):
        if words in (_words(folded(lang.tell(word))), [str(word)]):
            return When(today - timedelta(days=days_ago))
    if not text.strip():
        return When(today)
    readings = list(_readings(words, today, lang))
    short = "" if lang == ENGLISH else lang.locale.date_formats["short"].pattern.lower()
    own_order = "".join(dict.fromkeys(re.findall("[ymd]", short)))
    usual = {when for order, when in readings if len(order) > 1 and order in own_order}
    match sorted(usual or {when for _, when in readings}):
        case [only]:
            return only
        case [_, _] as both:
            one, other = (lang.date(day, "yMMMM" if whole else "yMMMd") for day, whole in both)
            which = Phrase("{typed} could mean {first} or {second}. Write it like one of those.")
            raise Refusal(which(typed=Quoted(text), first=one, second=other))
    how = Phrase(
        "{typed} is not a date that I can be sure of. Write it like {digits}, {words} or "
        "{yesterday}."
    )
    examples = {"digits": today.isoformat(), "words": lang.date(today, "MMMMd")}
    raise Refusal(how(typed=Quoted(text), yesterday=Phrase("yesterday"), **examples))


def _readings(words: list[str], today: date, lang: Language) -> Iterator[tuple[str, When]]:
    """Yields all that the words can mean, each with the order of its numbers, such as "dmy"."""
    # Translators: the small words in "on Monday the 9th of March", and any word for "year".
    fillers = _words(folded(lang.say_as("typed", "on, the, of")))
    numbers = [word for word in words if word.isdecimal()]
    names = [word for word in words if not word.isdecimal() and word not in fillers]
    if len(names) > 2:
        return
    # A name can have two meanings: in Spanish, "mar" is March and Tuesday.
    for meanings in product(*(_meanings(name, lang) for name in names)):
        if len(named := dict(meanings)) < len(names):
            continue
        month, weekday = named.get("month"), named.get("weekday")
        if weekday is not None and month is None and not numbers:
            yield "", When(today - timedelta(days=(today.weekday() - weekday) % 7))
        for order in _orders(numbers, month is not None):
            fields = {
                field: int(number) + (2000 if field == "y" and len(number) <= 2 else 0)
                for field, number in zip(order, numbers, strict=True)
            }
            when = _dated(fields.get("y"), month or fields["m"], fields.get("d"), today)
            if when and (weekday is None or (weekday == when.day.weekday() and not when.is_month)):
                yield order, when


def _orders(numbers: list[str], month_is_named: bool) -> tuple[str, ...]:
    """Returns the orders that the numbers may be in. Y is four digits, and n is one or two."""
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


def _meanings(word: str, lang: Language) -> set[tuple[str, int]]:
    """Returns the months and weekdays that `word` names, or else those whose names it begins."""
    whole = {(kind, number) for name, kind, number in _names(lang) if name == word}
    begun = {(kind, number) for name, kind, number in _names(lang) if name.startswith(word)}
    return whole or (begun if len(word) > 1 else set())


def _words(text: str) -> list[str]:
    """Returns the runs of digits or letters. 3月 is one word, March, but 月曜 is Monday."""
    return re.findall(r"\d+月(?!曜)|\d+|[^\W\d_]+", _ORDINAL.sub(" ", text))


@cache
def _names(lang: Language) -> frozenset[tuple[str, str, int]]:
    """Returns CLDR's names of months and weekdays, in the language and in English."""
    names = set()
    for locale, context in product((lang.locale, ENGLISH.locale), ("format", "stand-alone")):
        for kind, widths in (("month", locale.months[context]), ("weekday", locale.days[context])):
            for width in widths.keys() - {"narrow"}:
                for number, name in widths[width].items():
                    names |= {(_words(each)[0], kind, number) for each in spellings(name)}
    # People also shorten a month by leaving out its vowels: Mrz.
    short = {(re.sub(r"\B[aeiou]", "", name), kind, number) for name, kind, number in names}
    return frozenset(names | {each for each in short if each[1] == "month" and len(each[0]) > 2})
