"""What could have been done by someone who knew where every card lay."""

from dataclasses import dataclass

from oddeven.coaching.turning_point import TurningPoint
from oddeven.game import Game
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.solver import Result, solve

_POSITIONS_PER_PROBE = 400_000
_POSITIONS_FOR_THE_DEAL = 1_500_000


@dataclass(frozen=True, slots=True)
class Hindsight:
    result: Result
    """Whether the deal could be won."""
    line: tuple[Move, ...]
    """A win from the deal, which keeps to the player's own moves as far as `last_winnable`."""
    last_winnable: int | None
    """The move count of the player's last position from which a win was found, if any was."""


def hindsight(game: Game) -> Hindsight:
    point = TurningPoint.within(game).found(game, _POSITIONS_PER_PROBE)
    if point.last_winnable is not None:
        line = game.moves[: point.last_winnable] + point.line
        return Hindsight(Result.WINNABLE, line, point.last_winnable)
    solution = solve(Position.dealt(game.deal), _POSITIONS_FOR_THE_DEAL)
    return Hindsight(solution.result, solution.moves, 0 if solution.moves else None)
