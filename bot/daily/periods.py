"""The spans that a leaderboard covers."""

from datetime import date, timedelta
from enum import StrEnum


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
