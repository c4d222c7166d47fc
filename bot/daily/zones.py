"""Time zones as admins type and read them, from CLDR's names and the tz database.

A zone is stored as its name in the tz database, or like `UTC+5:30` for an offset that has none.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from babel.core import get_global
from babel.dates import format_skeleton

from bot.core.refusals import Refusal
from bot.games.offsets import read_offset, tzinfo_of
from oddeven.folding import folded, spellings
from oddeven.wording import Phrase, Quoted
from render.language import ENGLISH, Language

_SEPARATOR = " · "
_UNKNOWN = Phrase("I know no time zone called {typed}. Try the name of the country.")
_MOST_SUGGESTED = 25
_MOST_NAMED = 4
# Far enough ahead that a zone's past rules play no part.
_SEASONS = (datetime(2100, 1, 15, tzinfo=UTC), datetime(2100, 7, 15, tzinfo=UTC))
_SUGGESTED_FIRST = (
    *("UTC", "America/New_York", "America/Chicago", "America/Los_Angeles", "America/Sao_Paulo"),
    *("Europe/London", "Europe/Berlin", "Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo"),
    "Australia/Sydney",
)


class _Clock(NamedTuple):
    """How a zone tells the time in January and in July."""

    offsets: tuple[timedelta | None, ...]
    abbreviations: frozenset[str]


class _Names(NamedTuple):
    """Zones by what they are called, the likeliest first."""

    places: dict[str, list[str]]
    """Countries and cities. One that has a single clock is accepted as typed."""
    others: dict[str, list[str]]
    """Abbreviations, country codes and names like "Pacific Time", which are only suggested."""


def zone_name(zone: str) -> str:
    """Returns a stored zone as people write it: the tz database's Etc/GMT-2 is UTC+2."""
    return _written(_clock(zone).offsets[0]) if zone.startswith("Etc/") else zone


def zone_label(zone: str, now: int, lang: Language = ENGLISH) -> str:
    """Describes a zone in a suggestion or a confirmation: Asia/Tokyo · UTC+9 · now Fri 22:05."""
    there = datetime.fromtimestamp(now, tzinfo_of(zone))
    time = format_skeleton("EHm", there, there.tzinfo, locale=lang.locale)
    names = dict.fromkeys((zone_name(zone), _written(there.utcoffset())))
    # Translators: the time in a time zone, as in "Asia/Tokyo · UTC+9 · now Fri 22:05".
    return _SEPARATOR.join((*names, lang.say("now {time}", time=time)))


def read_zone(text: str, lang: Language = ENGLISH) -> str:
    """Returns the zone to store for a name, a city, a country, an offset or a `zone_label`."""
    name = text.partition(_SEPARATOR)[0]
    if zone := _fixed(name):
        return zone
    typed, names = _key(name), _names(lang)
    if zone := _tz_name(typed):
        return zone
    if len(meant := _one_for_each_clock(names.places.get(typed, ()))) == 1:
        return meant[0]
    if meant := meant or _one_for_each_clock(names.others.get(typed, ())):
        why = Phrase(
            "I can't be sure which time zone {typed} means. Pick one from the list, like {zones}."
        )
    elif typed and (meant := _resembling(typed, names)):
        why = Phrase("I know no time zone called {typed}. Try the country, or one like {zones}.")
    else:
        raise Refusal(_UNKNOWN(typed=Quoted(text)))
    raise Refusal(why(typed=Quoted(text), zones=tuple(meant[:_MOST_NAMED])))


def zone_choices(text: str, now: int, lang: Language) -> dict[str, str]:
    """Returns the values to offer and their labels. If no zone fits, a label says what to do."""
    labels = {zone: zone_label(zone, now, lang) for zone in suggest_zones(text, now, lang)}
    return labels or {text.strip()[:100]: lang.tell(_UNKNOWN(typed=Quoted(text)))}


def suggest_zones(text: str, now: int = 0, lang: Language = ENGLISH) -> list[str]:
    """Returns zones that `read_zone` and `zone_label` both take, the likeliest first."""
    name = text.partition(_SEPARATOR)[0]
    if zone := _fixed(name):
        # A place that has this offset now is the better choice, as it follows summer time.
        offset = _offset_at(zone, now)
        places = [place for place in _ranks() if _offset_at(place, now) == offset]
        found = [zone_name(zone), *_one_for_each_clock(places)]
    else:
        found = _resembling(_key(name), _names(lang)) if _key(name) else list(_SUGGESTED_FIRST)
    return list(dict.fromkeys(found))[:_MOST_SUGGESTED]


def _resembling(typed: str, names: _Names) -> list[str]:
    """Matches whole names, or else parts of names, so that "IST" doesn't offer Istanbul."""
    whole = [*names.places.get(typed, ()), *names.others.get(typed, ())]
    if typed not in names.places and (zone := _tz_name(typed)):
        whole.insert(0, zone_name(zone))
    if whole and (len(typed) > 2 or typed in names.places):
        return list(dict.fromkeys([*_one_for_each_clock(whole), *whole]))
    known = [*names.places.items(), *names.others.items()]
    begun = [zone for name, zones in known if name.startswith(typed) for zone in zones]
    within = [zone for name, zones in known if typed in name for zone in zones]
    within += [zone for key, zone in _tz_names().items() if typed in key and zone in _ranks()]
    return list(dict.fromkeys([*whole, *_ranked(begun), *_ranked(within)]))


def _fixed(text: str) -> str | None:
    """Returns the zone to store if `text` is an offset."""
    if (offset := read_offset(text)) is None:
        return None
    hours, rest = divmod(offset, timedelta(hours=1))
    return _written(offset) if rest or not hours else f"Etc/GMT{-hours:+}"


def _offset_at(zone: str, now: int) -> timedelta | None:
    return datetime.fromtimestamp(now, tzinfo_of(zone)).utcoffset()


def _written(offset: timedelta | None) -> str:
    if not offset:
        return "UTC"
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    sign = "+" if offset > timedelta() else "-"
    return f"UTC{sign}{hours}:{minutes:02}" if minutes else f"UTC{sign}{hours}"


def _tz_name(typed: str) -> str | None:
    """Finds a zone by name, but not the likes of EST, which lack the summer time people expect."""
    zone = _tz_names().get(typed)
    if zone and _clock(zone).abbreviations == {zone} and any(_clock(zone).offsets):
        return None
    return zone


def _one_for_each_clock(zones: Iterable[str]) -> list[str]:
    firsts: dict[object, str] = {}
    for zone in zones:
        firsts.setdefault(_clock(zone).offsets, zone)
    return list(firsts.values())


def _ranked(zones: Iterable[str]) -> list[str]:
    ranks = _ranks()
    return sorted(set(zones), key=lambda zone: (ranks.get(zone, len(ranks)), len(zone), zone))


def _key(text: str) -> str:
    """Folds a name and drops its spaces and punctuation, but for the sign of an offset."""
    return "".join(re.findall(r"[^\W_]|[+-](?=\d)", folded(text)))


@cache
def _clock(zone: str) -> _Clock:
    times = [season.astimezone(tzinfo_of(zone)) for season in _SEASONS]
    abbreviations = frozenset(time.tzname() or "" for time in times)
    return _Clock(tuple(time.utcoffset() for time in times), abbreviations)


@cache
def _tz_names() -> dict[str, str]:
    names = (files("tzdata") / "zones").read_text(encoding="utf-8").split()
    return {_key(name): name for name in sorted(names) if name != "Factory"}


def _tz_table(name: str) -> list[list[str]]:
    lines = (files("tzdata.zoneinfo") / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _ranks() -> dict[str, int]:
    """Ranks the zones of all places. zonenow.tab has the most populous one for each clock."""
    zones = [row[2] for table in ("zonenow.tab", "zone.tab") for row in _tz_table(table)]
    return {zone: rank for rank, zone in enumerate(dict.fromkeys((*_SUGGESTED_FIRST, *zones)))}


@lru_cache(maxsize=2)  # only admins need it, and seldom
def _names(lang: Language) -> _Names:
    countries: dict[str, list[str]] = defaultdict(list)
    for code, _, zone, *_ in _tz_table("zone.tab"):
        countries[code].append(zone)
    places: dict[str, list[str]] = defaultdict(list)
    others: dict[str, list[str]] = defaultdict(list)
    for code, country in _tz_table("iso3166.tab"):
        others[_key(code)] += countries[code]
        for name in (country, lang.locale.territories[code], ENGLISH.locale.territories[code]):
            for each in spellings(name):
                places[_key(each)] += countries[code]
    for alias, (code, *_) in get_global("territory_aliases").items():
        if alias.isalpha():  # UK is a name, but MYT is as much Malaysia Time as it is Mayotte
            (places if len(alias) == 2 else others)[_key(alias)] += countries[code]
    cities: dict[str, list[str]] = defaultdict(list)
    for zone in _tz_names().values():
        if "/" in zone and not zone.startswith("Etc/"):
            cities[_key(zone.rpartition("/")[2])].append(zone)
    for city, zones in cities.items():
        places.setdefault(city, _ranked(zones)[:1])  # a city's other zones are aliases
    for zone in _ranks():
        for city in _cities(zone, lang):
            places.setdefault(_key(city), [zone])
        for name in _names_of_time(zone, lang):
            others[_key(name)].append(zone)
    return _Names(
        {name: _ranked(zones) for name, zones in places.items() if zones},
        {name: _ranked(zones) for name, zones in others.items() if zones},
    )


def _cities(zone: str, lang: Language) -> set[str]:
    """The tz database drops umlauts, so German's names are always known too: Zuerich."""
    found = (each.locale.time_zones.get(zone, {}) for each in (lang, ENGLISH, Language("de")))
    return {each for names in found if "city" in names for each in spellings(names["city"])}


def _names_of_time(zone: str, lang: Language) -> list[str]:
    """Returns names such as EST, ET and Eastern Time."""
    names = [name for name in _clock(zone).abbreviations if name.isalpha()]
    for each in (lang, ENGLISH):
        metazone = each.locale.meta_zones.get(get_global("meta_zones").get(zone), {})
        names += [name for width in metazone.values() for name in width.values()]
    return [each for name in names if _key(name) for each in spellings(name)]
