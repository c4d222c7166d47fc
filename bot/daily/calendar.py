"""When a server's day turns, and which week and month it belongs to."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from bot.daily.zones import tzinfo_of
from storage.dailies import Daily

SHORTEST_DAY = timedelta(hours=6)
"""After a change of zone, less than this of a date is joined to the next one."""

_DAY = timedelta(days=1)


class Day(NamedTuple):
    number: int
    date: date
    closes_at: int


def day_of(daily: Daily) -> Day:
    return Day(daily.number, daily.day, daily.closes_at)


def day_at(now: int, timezone: str, latest: Daily | None) -> Day:
    """Tells which daily is open at `now`, whether or not it has been dealt.

    Dates only rise. A day that directly follows `latest` gets the next number, even if a change of
    zone skips a date, so that no streak breaks. A day that nobody played leaves a gap.
    """
    if latest and now < latest.closes_at:
        return day_of(latest)
    zone = tzinfo_of(timezone)
    number, day = 1, datetime.fromtimestamp(now, zone).date()
    if latest:
        well_begun = latest.closes_at + SHORTEST_DAY.total_seconds()
        following = max(latest.day + _DAY, datetime.fromtimestamp(well_begun, zone).date())
        number, day = latest.number + (1 if day <= following else 2), max(day, following)
    return Day(number, day, int(datetime.combine(day + _DAY, time(), zone).timestamp()))


def closing_times(days: Sequence[Day]) -> Iterator[int]:
    """Yields when each of these days closed, and each day between them that nobody played.

    A date that a change of zone skipped was no day, and is left out.
    """
    yield days[0].closes_at
    for earlier, later in pairwise(days):
        if later.number > earlier.number + 1:
            for back in range((later.date - earlier.date).days - 1, 0, -1):
                closes_at = later.closes_at - int(back * _DAY.total_seconds())
                if closes_at >= earlier.closes_at + SHORTEST_DAY.total_seconds():
                    yield closes_at
        yield later.closes_at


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
