"""What a server's daily post says."""

from collections import Counter
from dataclasses import dataclass

from bot.core.app import App
from bot.daily import streaks
from bot.daily.calendar import Period, first_day
from bot.daily.leaderboard import champions, cleared_since
from storage import dailies, standings
from storage.dailies import Daily
from storage.members import Streak
from storage.standings import Listing, ScoreGroup, Standing

TOP_LINES = 15
NAMED = 5
"""The post names this many of the champions and of the streaks."""
MOST_NAMED_ALIKE = 200
"""It names no more than this many of yesterday's players who have one score."""


@dataclass(frozen=True)
class Top:
    daily: Daily
    listing: Listing
    scores: Counter[int]
    tied_beyond: int
    """This many of those left off the list share the rank of its last line."""
    cleared_at: int | None


@dataclass(frozen=True)
class OpenDay:
    top: Top
    server_streak: Streak
    yesterday: list[ScoreGroup]
    champions: dict[Period, list[Standing]]
    streaks: list[tuple[str, int]]


async def of_open_day(app: App, daily: Daily) -> OpenDay:
    last = await dailies.before(app.db, daily)
    yesterday = []
    if last and last.number == daily.number - 1:
        yesterday = await standings.by_score(app.db, last.id, MOST_NAMED_ALIKE)
    crowned = {
        period: await champions(app, daily.server_id, period, daily.day)
        for period in (Period.WEEK, Period.MONTH)
        if last and last.day < first_day(period, daily.day)
    }
    longest = await streaks.longest(app.db, daily, app.now(), NAMED)
    server_streak = await streaks.of_server(app.db, daily, app.now())
    return OpenDay(await _top(app, daily), server_streak, yesterday, crowned, longest)


async def of_closed_day(app: App, daily_id: int) -> Top:
    return await _top(app, await dailies.by_id(app.db, daily_id))


async def _top(app: App, daily: Daily) -> Top:
    listing = await standings.of_day(app.db, daily.id, range(1, TOP_LINES + 1))
    results, scores, tied = await standings.count_results(app.db, daily.id), Counter[int](), 0
    for (score, _), count in results.items():
        scores[score] += count
    if listing.ranked > len(listing.lines):
        last = listing.lines[-1]
        shown = sum(line.rank == last.rank for line in listing.lines)
        tied = results.get((last.points, last.tie_break), shown) - shown
    return Top(daily, listing, scores, tied, await cleared_since(app, daily.server_id, daily.day))
