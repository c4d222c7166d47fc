"""The spans that a leaderboard covers, and dates as people type them."""

import re
from datetime import date, datetime, timedelta
from enum import StrEnum

from bot.app import Refusal
from oddeven.notation import plain, quoted

_YEARS = range(2000, 3000)
_FORMATS = ("%Y %m %d", "%Y%m%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def totals_keys(day: date) -> dict[Period, str]:
    """The running totals that a day's result is added to. Weeks begin on Monday."""
    year, week, _ = day.isocalendar()
    return {Period.WEEK: f"{year}-W{week:02}", Period.MONTH: f"{day:%Y-%m}", Period.ALL: "all"}


def read_date(text: str, today: date) -> date:
    """A date without a year is the latest such. 01/02/2026 is refused: it has two readings."""
    typed = " ".join(re.split(r"[\s,./\-–]+", plain(text[:100]))).strip()
    typed = re.sub(r"(?<=[0-9])(st|nd|rd|th)\b", "", typed)
    if typed in ("", "today", "yesterday"):
        return today - timedelta(days=typed == "yesterday")
    if (day := _parse(typed)) is not None:
        return day
    for year in (today.year, today.year - 1):
        if (day := _parse(f"{typed} {year}")) is not None and day <= today:
            return day
    raise Refusal(
        f"{quoted(text)} is not a date that I can be sure of. "
        f"Write it like {today.isoformat()}, {today.day} {today:%B} or yesterday."
    )


def _parse(typed: str) -> date | None:
    for form in _FORMATS:
        try:
            day = datetime.strptime(typed, form).date()  # noqa: DTZ007 - only the date is used
        except ValueError:
            continue
        if day.year in _YEARS:
            return day
    return None
