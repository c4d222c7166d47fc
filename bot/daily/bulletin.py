"""What a server's daily post says."""

from dataclasses import dataclass

from bot.app import App
from bot.daily.leaderboard import cleared_since
from oddeven.cards import DEAL_SIZE
from storage import dailies, members, standings
from storage.dailies import Daily
from storage.standings import Listing, Standing

TOP_LINES = 15
NAMED = 5
"""How many of yesterday's best, and how many streaks, are named."""


@dataclass(frozen=True)
class OpenDay:
    daily: Daily
    listing: Listing
    yesterdays_best: tuple[Standing, ...]
    """Its winners; if there were none, whoever ranked first."""
    yesterdays_winners: int
    streaks: list[tuple[str, int]]
    cleared_at: int | None


@dataclass(frozen=True)
class ClosedDay:
    daily: Daily
    listing: Listing
    scores: dict[int, int]
    cleared_at: int | None


async def of_open_day(app: App, daily: Daily) -> OpenDay:
    best: tuple[Standing, ...] = ()
    winners = 0
    if yesterday := await dailies.numbered(app.db, daily.server_id, daily.number - 1):
        top = await standings.of_day(app.db, yesterday.id, range(1, NAMED + 1))
        best = tuple(line for line in top.lines if line.rank == 1 or (line.rank and line.wins))
        winners = (await standings.scores_of_day(app.db, yesterday.id)).get(DEAL_SIZE, 0)
    streaks = await members.best_streaks(app.db, daily.server_id, daily.number, NAMED)
    cleared_at = await cleared_since(app, daily.server_id, daily.day)
    return OpenDay(daily, await _top(app, daily), best, winners, streaks, cleared_at)


async def of_closed_day(app: App, daily_id: int) -> ClosedDay:
    daily = await dailies.by_id(app.db, daily_id)
    scores = await standings.scores_of_day(app.db, daily_id)
    cleared_at = await cleared_since(app, daily.server_id, daily.day)
    return ClosedDay(daily, await _top(app, daily), scores, cleared_at)


async def _top(app: App, daily: Daily) -> Listing:
    return await standings.of_day(app.db, daily.id, range(1, TOP_LINES + 1))
