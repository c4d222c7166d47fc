"""What a server's daily post says."""

from dataclasses import dataclass

from bot.core.app import App
from bot.daily import streaks
from bot.daily.calendar import Period, first_day
from bot.daily.leaderboard import champions, cleared_since
from storage import dailies, standings
from storage.dailies import Daily
from storage.standings import Listing, Standing

TOP_LINES = 15
NAMED = 5
"""How many of yesterday's best, of the champions and of the streaks are named."""


@dataclass(frozen=True)
class Top:
    listing: Listing
    tied_beyond: int
    """How many of those left off the list share the rank of its last line."""
    cleared_at: int | None


@dataclass(frozen=True)
class OpenDay:
    daily: Daily
    top: Top
    yesterdays_best: tuple[Standing, ...]
    """Its winners; if there were none, whoever ranked first with a score."""
    yesterdays_best_count: int
    champions: dict[Period, list[Standing]]
    streaks: list[tuple[str, int]]


@dataclass(frozen=True)
class ClosedDay:
    daily: Daily
    top: Top
    scores: dict[int, int]


async def of_open_day(app: App, daily: Daily) -> OpenDay:
    best: tuple[Standing, ...] = ()
    count, crowned = 0, {}
    if last := await dailies.before(app.db, daily):
        if last.number == daily.number - 1:
            first = (await standings.of_day(app.db, last.id, range(1, NAMED + 1))).lines
            best = tuple(
                line
                for line in first
                if line.rank and line.points and (line.rank == 1 or line.wins)
            )
            scores = await standings.scores_of_day(app.db, last.id)
            count = scores[max(scores)] if scores else 0
        crowned = {
            period: await champions(app, daily.server_id, period, daily.day)
            for period in (Period.WEEK, Period.MONTH)
            if last.day < first_day(period, daily.day)
        }
    longest = await streaks.longest(app.db, daily, app.now(), NAMED)
    return OpenDay(daily, await _top(app, daily), best, count, crowned, longest)


async def of_closed_day(app: App, daily_id: int) -> ClosedDay:
    daily = await dailies.by_id(app.db, daily_id)
    return ClosedDay(daily, await _top(app, daily), await standings.scores_of_day(app.db, daily_id))


async def _top(app: App, daily: Daily) -> Top:
    listing, tied = await standings.of_day(app.db, daily.id, range(1, TOP_LINES + 1)), 0
    if listing.ranked > len(listing.lines):
        last = listing.lines[-1]
        shown = sum(line.rank == last.rank for line in listing.lines)
        tied = await standings.count_tied(app.db, daily.id, last) - shown
    return Top(listing, tied, await cleared_since(app, daily.server_id, daily.day))
