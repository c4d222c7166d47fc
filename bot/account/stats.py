"""A player's record. Every finished game counts, so no figure improves by asking for help."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.core.app import App, Visit
from oddeven.cards import DEAL_SIZE
from oddeven.wording import Phrase
from storage import games, history
from storage.games import FINISHED, Kind, State


@dataclass
class Scores:
    games: Counter[int] = field(default_factory=Counter)
    """By score."""
    won_unaided: int = 0
    """Without an undo, a hint, or cards that the player may have known."""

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
    overall: Scores
    by_kind: dict[Kind, Scores]
    resets: int
    recent_scores: list[int]
    """The oldest first."""
    lines: list[Phrase]
    """What the features add."""


async def of_player(app: App, visit: Visit, user_id: int) -> Statistics:
    """Counts games wherever they were played, and streaks in the visit's server."""
    overall, by_kind, resets = Scores(), defaultdict[Kind, Scores](Scores), 0
    for kind, aided, state, score, count in await games.tallies(app.db, user_id):
        if state == State.RESET:
            resets += count
        elif state in FINISHED and kind in tuple(Kind) and score in range(DEAL_SIZE + 1):
            for scores in (overall, by_kind[Kind(kind)]):
                scores.games[score or 0] += count
                scores.won_unaided += count * (score == DEAL_SIZE and not aided)
    recent = await history.older(app.db, user_id, None, history.RECENT)
    lines: list[Phrase] = []
    for part in app.own_data:
        if part.statistics:
            lines += await part.statistics(app.db, visit.server_id, user_id, app.now())
    return Statistics(
        overall, dict(by_kind), resets, [game.score for game in reversed(recent)], lines
    )
