"""When a server's day turns, and which week and month it belongs to."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.games.offsets import tzinfo_of
from storage import dailies, servers
from storage.dailies import Daily
from storage.database import Connection
from storage.servers import Server

SHORTEST_DAY = timedelta(hours=6)
"""After a change of zone or hour, this much of a date or less is joined to the next one."""

_DAY = timedelta(days=1)


class Day(NamedTuple):
    number: int
    date: date
    closes_at: int
    missed: int = 0
    """How many days just before it were never dealt."""


def day_of(daily: Daily) -> Day:
    return Day(daily.number, daily.day, daily.closes_at, daily.missed)


def day_at(now: int, server: Server, latest: Day | None) -> Day:
    """Tells which daily is open at `now`, whether or not it has been dealt.

    Dates only rise. A day that directly follows `latest` gets the next number, even if a change of
    zone or hour skips a date, so that no streak breaks. A day that nobody played leaves a gap.
    """
    if latest and now < latest.closes_at:
        return latest
    number, day, missed = 1, date_at(now, server), 0
    if latest:
        well_begun = latest.closes_at + int(SHORTEST_DAY.total_seconds())
        following = max(latest.date + _DAY, date_at(well_begun, server))
        day = max(day, following)
        missed = (day - following).days
        number = latest.number + (2 if missed else 1)
    return Day(number, day, _start_of(day + _DAY, server), missed)


async def today(db: Connection, server_id: int, now: int) -> Day:
    """Tells which day it is in a server, whether or not that has been dealt. Changes nothing."""
    latest = await dailies.latest(db, server_id)
    return day_at(now, await servers.get(db, server_id), day_of(latest) if latest else None)


def date_at(moment: int, server: Server) -> date:
    """Returns the date on which the server's day last turned, by its present zone and hour."""
    day = datetime.fromtimestamp(moment, tzinfo_of(server.timezone)).date() + _DAY
    while _start_of(day, server) > moment:
        day -= _DAY
    return day


def _start_of(day: date, server: Server) -> int:
    """Returns when `day` begins.

    If summer time repeats the hour, its first occurrence counts. If it skips it, the day is late.
    """
    return int(datetime.combine(day, time(server.hour), tzinfo_of(server.timezone)).timestamp())


def closing_times(days: Sequence[Day]) -> Iterator[int]:
    """Yields when each of these days closed, and each day between them that nobody played."""
    yield days[0].closes_at
    for day in days[1:]:
        for back in range(day.missed, -1, -1):
            yield day.closes_at - int(back * _DAY.total_seconds())


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def totals_keys(day: date) -> dict[Period, str]:
    """Names the running totals that a day's result is added to. Weeks begin on Monday."""
    year, week, _ = day.isocalendar()
    return {Period.WEEK: f"{year}-W{week:02}", Period.MONTH: f"{day:%Y-%m}", Period.ALL: "all"}


def first_day(period: Period, day: date) -> date:
    """Returns the first day of the period that `day` lies in."""
    return {
        Period.DAY: day,
        Period.WEEK: day - timedelta(days=day.weekday()),
        Period.MONTH: day.replace(day=1),
        Period.ALL: date.min,
    }[period]
