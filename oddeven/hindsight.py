"""What could have been done by someone who knew where every card lay."""

from dataclasses import dataclass
from functools import lru_cache

from oddeven.coaching.turning_point import TurningPoint
from oddeven.game import Game
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.solver import Result, solve

_POSITIONS_PER_PROBE = 400_000
_POSITIONS_PER_LAST_TRY, _LAST_TRIES = 1_200_000, 3
_POSITIONS_FOR_THE_DEAL = 1_500_000


@dataclass(frozen=True, slots=True)
class Hindsight:
    result: Result
    """Whether the deal could be won."""
    line: tuple[Move, ...]
    """A win from the deal, which keeps to the player's own moves as far as `last_winnable`."""
    last_winnable: int | None
    """The move count of the player's last position from which a win was found, if any was."""
    later_undecided: bool = False
    """A position after `last_winnable` was neither won nor proved lost."""


def hindsight(game: Game) -> Hindsight:
    point = TurningPoint.within(game).found(game, _POSITIONS_PER_PROBE)
    if point.last_winnable is None:
        solution = solve(Position.dealt(game.deal), _POSITIONS_FOR_THE_DEAL)
        if solution.result is not Result.WINNABLE:
            return Hindsight(solution.result, (), None)
        point = point.won_from(game, 0, solution.moves)
    point = point.searched_harder(game, _POSITIONS_PER_LAST_TRY, _LAST_TRIES)
    line = game.moves[: point.last_winnable] + point.line
    return Hindsight(Result.WINNABLE, line, point.last_winnable, bool(point.unsettled))


@lru_cache(maxsize=8)
def remembered(game: Game) -> Hindsight:
    """For a worker, which is asked for a game's hindsight and its two replays in a row."""
    return hindsight(game)
