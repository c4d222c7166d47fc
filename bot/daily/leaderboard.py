"""The leaderboards: a page for the player who asks, and the champions of a period."""

import math
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from bot.daily.dates import read_date
from bot.daily.days import NO_SUCH_DAILY
from bot.games import closing
from bot.games.calendar import Period, date_at, first_day, totals_keys
from oddeven.wording import Phrase
from storage import admin_log, attempts, dailies, members, servers, standings
from storage.attempts import Outcome
from storage.dailies import Daily
from storage.servers import NO_SERVER
from storage.standings import Listing, Standing

PAGE_LINES = 10
MOST_CHAMPIONS = 100


@dataclass(frozen=True)
class LeaderboardPage:
    period: Period
    day: date
    """A day within the period."""
    number: int
    pages: int
    listing: Listing
    is_anonymous: bool
    asker_is_excluded: bool
    closes_at: int | None
    """This is set only for the day that is still open."""
    cleared_at: int | None
    """When an admin last cleared results of this period."""
    asker_can_play: bool
    """The asker can still play today's daily in the page's server."""
    closed_daily: Daily | None
    """The daily, if the page is of one that has closed and can be played again."""
    elsewhere: int | None = None
    """The daily's id, if the page shows another server's standings."""


async def page(
    app: App, visit: Visit, period: Period, typed_date: str, number: int = 1
) -> LeaderboardPage:
    """Returns that page, or the last if `number` is past it."""
    today = await closing.current_day(app, visit.server_id)
    await closing.close_overdue(app, visit.server_id)
    day, is_month = read_date(typed_date, today.date, visit.language)
    if is_month and period is Period.DAY:
        period = Period.MONTH
    if day > today.date:
        raise Refusal(
            Phrase("{day} hasn't come yet: today is {today} here.")(day=day, today=today.date)
        )
    number = min(max(number, 1), 100_000)
    listing = await _listing(app, visit, period, day, number)
    pages = max(math.ceil(listing.length / PAGE_LINES), 1)
    if number > pages:
        number, listing = pages, await _listing(app, visit, period, day, pages)
    anonymous = visit.server_id == NO_SERVER
    if anonymous:
        listing = replace(listing, lines=tuple(replace(line, name="") for line in listing.lines))
    excluded = not listing.own and await members.is_excluded(app.db, visit.server_id, visit.user_id)
    closes_at = today.closes_at if (period, day) == (Period.DAY, today.date) else None
    cleared = await cleared_since(app, visit.server_id, first_day(period, day))
    daily = await dailies.on_day(app.db, visit.server_id, today.date)
    attempt = await attempts.latest(app.db, daily.id, visit.user_id) if daily else None
    can_play = attempt is None or attempt.outcome in (Outcome.GRANTED, Outcome.PLAYING)
    is_past = period is Period.DAY and day < today.date
    past = await dailies.on_day(app.db, visit.server_id, day) if is_past else None
    return LeaderboardPage(
        period, day, number, pages, listing, anonymous, excluded, closes_at, cleared, can_play, past
    )


async def of_daily(app: App, visit: Visit, daily_id: int, number: int) -> LeaderboardPage:
    """Shows a day in its own server, to that server's members and to whoever played it."""
    daily = await dailies.find(app.db, daily_id)
    is_here = daily is not None and daily.server_id == visit.server_id
    if daily is None or not (is_here or await attempts.latest(app.db, daily_id, visit.user_id)):
        raise Refusal(NO_SUCH_DAILY)
    there = replace(visit, server_id=daily.server_id)
    shown = await page(app, there, Period.DAY, daily.day.isoformat(), number)
    if is_here:
        return shown
    return replace(shown, elsewhere=daily_id, asker_can_play=False, closed_daily=None)


async def champions(app: App, server_id: int, period: Period, day: date) -> list[Standing]:
    """Returns who came first in the period before the one that `day` lies in. Ties share it."""
    key = totals_keys(first_day(period, day) - timedelta(days=1))[period]
    listing = await standings.of_period(app.db, server_id, key, range(1, MOST_CHAMPIONS + 1))
    return [line for line in listing.lines if line.rank == 1 and line.points]


async def cleared_since(app: App, server_id: int, day: date) -> int | None:
    """Tells when an admin last cleared the standings, if that was on `day` or later."""
    if (cleared_at := await admin_log.last_clearing(app.db, server_id)) is None:
        return None
    return cleared_at if date_at(cleared_at, await servers.get(app.db, server_id)) >= day else None


async def _listing(app: App, visit: Visit, period: Period, day: date, number: int) -> Listing:
    lines = range((number - 1) * PAGE_LINES + 1, number * PAGE_LINES + 1)
    if period is not Period.DAY:
        key = totals_keys(day)[period]
        return await standings.of_period(app.db, visit.server_id, key, lines, visit.user_id)
    daily = await dailies.on_day(app.db, visit.server_id, day)
    return await standings.of_day(app.db, daily.id, lines, visit.user_id) if daily else Listing()
