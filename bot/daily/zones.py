"""Time zones as admins type them."""

import re
from functools import cache
from importlib.resources import files

from bot.app import Refusal
from oddeven.notation import quoted

_OFFSET = re.compile(r"(?:utc|gmt)?_?([+\-−])_?([0-9]{1,2})(?::?00)?")
_COMMON = (
    "UTC",
    "America/Los_Angeles",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
)


def read_zone(text: str) -> str:
    """The zone that a name, a city or a whole-hour offset means, in any letter case."""
    typed = _key(text)
    if offset := _OFFSET.fullmatch(typed):
        # The tz database writes these the other way round: Etc/GMT-2 is two hours ahead.
        typed = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    if typed in _zones():
        return _zones()[typed]
    if cities := [zone for key, zone in _zones().items() if key.endswith("/" + typed)]:
        return min(cities, key=len)  # a city's longer names are aliases
    example = " or ".join(suggest_zones(text)[:3]) or "Europe/Berlin"
    raise Refusal(f"{quoted(text)} is not a time zone. Pick one from the list, like {example}.")


def suggest_zones(text: str) -> list[str]:
    typed = _key(text)
    if not typed:
        return list(_COMMON)
    found = [key for key in _zones() if typed in key]
    found.sort(key=lambda key: not key.rpartition("/")[2].startswith(typed))
    return [_zones()[key] for key in found[:25]]


def _key(text: str) -> str:
    return "_".join(text[:100].lower().split()).replace("_/", "/").replace("/_", "/")


@cache
def _zones() -> dict[str, str]:
    names = (files("tzdata") / "zones").read_text(encoding="utf-8").split()
    return {name.lower(): name for name in sorted(names) if name != "Factory"}
