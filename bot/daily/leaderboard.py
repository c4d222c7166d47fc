"""A page of a leaderboard, for the player who asks."""

import math
from dataclasses import dataclass, replace
from datetime import date

from bot.app import App, Refusal, Visit
from bot.daily import days
from bot.daily.periods import Period, read_date, totals_keys
from storage import dailies, members, standings
from storage.servers import NO_SERVER
from storage.standings import Listing

PAGE_LINES = 10


@dataclass(frozen=True)
class Page:
    period: Period
    day: date
    """A day within the period."""
    number: int
    pages: int
    listing: Listing
    is_anonymous: bool
    asker_is_excluded: bool
    closes_at: int | None
    """For the day that is still open."""


async def page(app: App, visit: Visit, period: Period, typed_date: str, number: int = 1) -> Page:
    """The last page, if `number` is past it."""
    today = await days.current_day(app, visit.server_id)
    day = read_date(typed_date, today.date)
    if day > today.date:
        raise Refusal(f"{day.isoformat()} hasn't come yet: today is {today.date.isoformat()} here.")
    number = min(max(number, 1), 100_000)
    listing = await _listing(app, visit, period, day, number)
    pages = max(math.ceil(listing.length / PAGE_LINES), 1)
    if number > pages:
        number, listing = pages, await _listing(app, visit, period, day, pages)
    anonymous = visit.server_id == NO_SERVER
    if anonymous:
        listing = replace(listing, lines=tuple(replace(line, name="") for line in listing.lines))
    excluded = not listing.own and visit.user_id in await members.excluded(app.db, visit.server_id)
    closes_at = today.closes_at if (period, day) == (Period.DAY, today.date) else None
    return Page(period, day, number, pages, listing, anonymous, excluded, closes_at)


async def _listing(app: App, visit: Visit, period: Period, day: date, number: int) -> Listing:
    lines = range((number - 1) * PAGE_LINES + 1, number * PAGE_LINES + 1)
    if period is not Period.DAY:
        key = totals_keys(day)[period]
        return await standings.of_period(app.db, visit.server_id, key, lines, visit.user_id)
    daily = await dailies.on_day(app.db, visit.server_id, day)
    return await standings.of_day(app.db, daily.id, lines, visit.user_id) if daily else Listing()
