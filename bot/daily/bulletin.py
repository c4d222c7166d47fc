"""What a server's daily post says."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from bot.core.app import App
from bot.daily.leaderboard import champions, cleared_since
from bot.games import streaks
from bot.games.calendar import Period, first_day
from bot.race import standings as race_standings
from bot.race.standings import RaceView
from oddeven.cards import DEAL_SIZE, Deal
from oddeven.forks import FEWEST_AT_THE_TABLE, Fork, widest_fork
from storage import dailies, races, standings
from storage.dailies import Daily
from storage.encoding import UndecodableError, decode_steps
from storage.members import Streak
from storage.standings import Standing

TOP_PLAYERS = 15
"""The standings list the results that this many players have."""


class Tie(NamedTuple):
    """Players with the same result."""

    lines: list[Standing]
    """The first few."""
    size: int


@dataclass(frozen=True)
class Results:
    daily: Daily
    ties: list[Tie]
    """The best first."""
    unlisted: int
    scores: Counter[int]
    """How many ranked players have each."""
    cleared_at: int | None

    @property
    def winners(self) -> Tie | None:
        """Those who share the best result, if that is a win."""
        return self.ties[0] if self.ties and self.scores[DEAL_SIZE] else None


@dataclass(frozen=True)
class OpenDay:
    results: Results
    race: RaceView | None
    server_streak: Streak
    yesterday: Results | None
    champions: dict[Period, list[Standing]]
    streaks: list[tuple[str, int]]
    """The longest first, each with its player's name."""


@dataclass(frozen=True)
class ClosedDay:
    results: Results
    race: RaceView | None
    fork: Fork | None


async def of_open_day(app: App, daily: Daily) -> OpenDay:
    last = await dailies.before(app.db, daily)
    crowned = {
        period: await champions(app, daily.server_id, period, daily.day)
        for period in (Period.WEEK, Period.MONTH)
        if last and last.day < first_day(period, daily.day)
    }
    return OpenDay(
        await _results(app, daily),
        await _race(app, daily),
        await streaks.of_server(app.db, daily, app.now()),
        await _results(app, last) if last and last.number == daily.number - 1 else None,
        crowned,
        await streaks.longest(app.db, daily, app.now()),
    )


async def of_closed_day(app: App, daily_id: int) -> ClosedDay:
    results = await _results(app, daily := await dailies.by_id(app.db, daily_id))
    may_have_split = 0 < results.scores[DEAL_SIZE] < results.scores.total() >= FEWEST_AT_THE_TABLE
    return ClosedDay(
        results, await _race(app, daily), await _fork_of(app, daily) if may_have_split else None
    )


async def _fork_of(app: App, daily: Daily) -> Fork | None:
    """It is stored when first found, so that nothing played after the close can change it."""
    if not (fork := await dailies.fork(app.db, daily.id)):
        deal = await dailies.deal(app.db, daily.id)
        plays = await standings.ranked_plays(app.db, daily.id)
        if fork := await asyncio.to_thread(_fork, deal, plays):
            await dailies.set_fork(app.db, daily.id, fork)
    return fork


def _fork(deal: Deal, stored: list[tuple[str, bool]]) -> Fork | None:
    plays = []
    for steps, is_won in stored:
        with suppress(UndecodableError):
            plays.append((decode_steps(steps), is_won))
    return widest_fork(deal, plays)


async def _race(app: App, daily: Daily) -> RaceView | None:
    race = await races.of_daily(app.db, daily.id)
    return await race_standings.look(app, daily.server_id, race.id) if race else None


async def _results(app: App, daily: Daily) -> Results:
    listing = await standings.of_day(app.db, daily.id, range(1, TOP_PLAYERS + 1))
    counts, scores = await standings.count_results(app.db, daily.id), Counter[int]()
    for (score, _), count in counts.items():
        scores[score] += count
    ties = []
    for (rank, score, tie_break), alike in groupby(
        listing.lines, attrgetter("rank", "points", "tie_break")
    ):
        lines = list(alike)
        ties.append(Tie(lines, counts.get((score, tie_break), len(lines)) if rank else len(lines)))
    unlisted = listing.length - sum(tie.size for tie in ties)
    return Results(
        daily, ties, unlisted, scores, await cleared_since(app, daily.server_id, daily.day)
    )
