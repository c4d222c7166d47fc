"""What could have been done by someone who knew where every card lay."""

from dataclasses import dataclass
from functools import lru_cache

from oddeven.coaching.turning_point import TurningPoint
from oddeven.game import Game
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.solver import Result, solve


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


@lru_cache(maxsize=8)
def hindsight(game: Game) -> Hindsight:
    """Takes up to a few seconds. A game's two replays ask again, so the answer is kept."""
    point = late = TurningPoint.once_open(game).found(game)
    if point.last_winnable is None:
        dealt = solve(Position.dealt(game.deal))
        if dealt.result is not Result.WINNABLE:
            return Hindsight(dealt.result, (), None)
        point = late.while_secret().won_from(game, 0, dealt.moves).found(game)
    count = point.last_winnable
    settled = count == len(game.moves) or count in {
        each.first_lost - 1 for each in (point, late) if each.first_lost
    }
    return Hindsight(Result.WINNABLE, game.moves[:count] + point.line, count, not settled)
