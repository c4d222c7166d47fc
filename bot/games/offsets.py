"""A stored time zone is a name from the tz database, or a fixed offset such as UTC+05:30."""

import re
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from oddeven.folding import folded

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2}?)(?:[:.,h]?([03]0|[14]5)|[.,]([27]?5))?")


def tzinfo_of(zone: str) -> tzinfo:
    """Returns the rules of a stored zone."""
    offset = read_offset(zone) if zone.startswith("UTC") else None
    return ZoneInfo(zone) if offset is None else timezone(offset)


def read_offset(text: str) -> timedelta | None:
    if not (match := _OFFSET.fullmatch("".join(folded(text).split()))):
        return None
    sign, hours, minutes, fraction = match.groups("0")
    offset = timedelta(hours=float(f"{hours}.{fraction}"), minutes=int(minutes))
    offset = offset if sign == "+" else -offset
    return offset if timedelta(hours=-12) <= offset <= timedelta(hours=14) else None
