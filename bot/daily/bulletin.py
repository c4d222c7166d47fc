"""What a server's daily post says."""

from dataclasses import dataclass

from bot.app import App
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


@dataclass(frozen=True)
class ClosedDay:
    daily: Daily
    listing: Listing
    scores: dict[int, int]


async def of_open_day(app: App, daily: Daily) -> OpenDay:
    best: tuple[Standing, ...] = ()
    winners = 0
    if yesterday := await dailies.numbered(app.db, daily.server_id, daily.number - 1):
        top = await standings.of_day(app.db, yesterday.id, range(1, NAMED + 1))
        best = tuple(line for line in top.lines if line.rank == 1 or (line.rank and line.wins))
        winners = (await standings.scores_of_day(app.db, yesterday.id)).get(DEAL_SIZE, 0)
    streaks = await members.best_streaks(app.db, daily.server_id, daily.number, NAMED)
    return OpenDay(daily, await _top(app, daily), best, winners, streaks)


async def of_closed_day(app: App, daily_id: int) -> ClosedDay:
    daily = await dailies.by_id(app.db, daily_id)
    return ClosedDay(daily, await _top(app, daily), await standings.scores_of_day(app.db, daily_id))


async def _top(app: App, daily: Daily) -> Listing:
    return await standings.of_day(app.db, daily.id, range(1, TOP_LINES + 1))
