"""When a server's day turns, and which week and month it belongs to."""

from datetime import date, datetime, time, timedelta
from enum import StrEnum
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


def day_at(now: int, timezone: str, latest: Daily | None) -> Day:
    """The daily that is open at `now`, whether or not it has been dealt.

    Dates only rise. A day that directly follows `latest` gets the next number, even if a change of
    zone skips a date, so that no streak breaks. A day that nobody played leaves a gap.
    """
    if latest and now < latest.closes_at:
        return Day(latest.number, latest.day, latest.closes_at)
    zone = tzinfo_of(timezone)
    number, day = 1, datetime.fromtimestamp(now, zone).date()
    if latest:
        well_begun = latest.closes_at + SHORTEST_DAY.total_seconds()
        following = max(latest.day + _DAY, datetime.fromtimestamp(well_begun, zone).date())
        number, day = latest.number + (1 if day <= following else 2), max(day, following)
    return Day(number, day, int(datetime.combine(day + _DAY, time(), zone).timestamp()))


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def totals_keys(day: date) -> dict[Period, str]:
    """The running totals that a day's result is added to. Weeks begin on Monday."""
    year, week, _ = day.isocalendar()
    return {Period.WEEK: f"{year}-W{week:02}", Period.MONTH: f"{day:%Y-%m}", Period.ALL: "all"}


def first_day(period: Period, day: date) -> date:
    """Of the period that `day` lies in."""
    return {
        Period.DAY: day,
        Period.WEEK: day - timedelta(days=day.weekday()),
        Period.MONTH: day.replace(day=1),
        Period.ALL: date.min,
    }[period]
