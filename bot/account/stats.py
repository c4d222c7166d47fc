"""A player's record."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import mode

from bot.core.app import App, Visit
from bot.daily import days, streaks
from oddeven.cards import DEAL_SIZE
from oddeven.wording.mistakes import MistakeKind
from storage import games, history, practice, races
from storage.games import FINISHED, Kind, State
from storage.races import RaceTotals

RECENT_GAMES = 50
GRADES = (Kind.RANDOM, Kind.EASY, Kind.NORMAL, Kind.HARD, Kind.DAILY)
"""The kinds of game that count in the main figures, if they were played without help."""


@dataclass(frozen=True)
class Scores:
    """Every figure comes from the one count of games by score, so they can't disagree."""

    games: Counter[int] = field(default_factory=Counter)

    @property
    def played(self) -> int:
        return self.games.total()

    @property
    def won(self) -> int:
        return self.games[DEAL_SIZE]

    @property
    def mean(self) -> float:
        return sum(score * count for score, count in self.games.items()) / self.played

    @property
    def best(self) -> int:
        return max(self.games)


@dataclass(frozen=True)
class Statistics:
    unaided: Scores
    by_grade: dict[Kind, Scores]
    apart: Scores
    """Games with undo, hints or a chosen deal."""
    resets: int
    streak: int
    longest_streak: int
    forgiven_days: int
    recent_scores: list[int]
    """The oldest first."""
    puzzle_rating: int | None
    commonest_mistake: MistakeKind | None
    """In the reviews of the recent games."""
    races: RaceTotals


async def of_player(app: App, visit: Visit, user_id: int) -> Statistics:
    """Games wherever they were played; streaks in the visit's server."""
    unaided, apart, resets = Scores(), Scores(), 0
    by_grade = {grade: Scores() for grade in GRADES}
    for kind, aided, state, score, count in await games.tallies(app.db, user_id):
        if state == State.RESET:
            resets += count
        elif state in FINISHED and isinstance(score, int) and 0 <= score <= DEAL_SIZE:
            counted = (apart,) if aided or kind not in GRADES else (unaided, by_grade[Kind(kind)])
            for scores in counted:
                scores.games[score] += count
    today = await days.current_day(app, visit.server_id)
    streak = await streaks.on(app.db, visit.server_id, user_id, today, app.now())
    recent = await history.older(app.db, user_id, None, RECENT_GAMES)
    mistakes = [
        game.commonest_mistake for game in recent if game.commonest_mistake in tuple(MistakeKind)
    ]
    rating = await practice.rating(app.db, user_id)
    return Statistics(
        unaided,
        by_grade,
        apart,
        resets,
        streak.length,
        streak.longest,
        streak.forgiven_days,
        [game.score for game in reversed(recent)],
        rating.value if rating else None,
        MistakeKind(str(mode(mistakes))) if mistakes else None,
        await races.totals(app.db, user_id),
    )
