"""The move at which a game stopped being winnable, found by halving.

Every position before a winnable one is winnable, and every position after a lost one is lost. One
that the solver leaves undecided says nothing about its neighbours. The review, Hindsight and the
last chance all begin with `TurningPoint.once_open`, and so they agree.
"""

from dataclasses import dataclass, replace
from typing import Self

from oddeven.coaching.chances import is_open
from oddeven.game import Game
from oddeven.moves import FLIP, Move
from oddeven.position import Position
from oddeven.solver import Result, Solution, solve
from oddeven.table import Table

_POSITIONS_PER_TRY = 300_000
_SPARE_IF_OPEN, _SPARE_IF_SECRET = 24_000_000, 3_000_000
"""A long search settles nearly every open position, but seldom an early one."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """What is known so far. Positions are named by the number of moves that led to them."""

    unsettled: range
    """The positions between `last_winnable` and `first_lost`."""
    spare: int
    """What is left to spend, in all, on the positions that a short try can't settle."""
    undecided: frozenset[int] = frozenset()
    """The unsettled positions that a short try left undecided."""
    last_winnable: int | None = None
    line: tuple[Move, ...] = ()
    """A win from `last_winnable`."""
    first_lost: int | None = None

    @classmethod
    def once_open(cls, game: Game) -> Self:
        """Begins a search of the positions in which no card was secret."""
        secret = sum(not is_open(table) for table in tables_of(game))
        return cls(range(secret, len(game.moves) + 1), _SPARE_IF_OPEN)

    def while_secret(self) -> Self:
        """Goes on to the positions before those, none of which was found winnable."""
        return type(self)(range(self.unsettled.start), _SPARE_IF_SECRET)

    @property
    def done(self) -> bool:
        return not (self._untried or (self.unsettled and self.spare))

    @property
    def most_tries_left(self) -> int:
        return 0 if self.done else 1 + 2 * len(self.unsettled).bit_length()

    def narrowed(self, game: Game) -> Self:
        """Solves one more position."""
        if not (untried := self._untried):
            return self.searched_harder(game)
        # The end goes first: if the game was won, or given up too soon, that is the whole answer.
        count = untried[-1] if untried[-1] == len(game.moves) else untried[len(untried) // 2]
        return self._knowing(game, count, solve(game.up_to(count).position, _POSITIONS_PER_TRY))

    def searched_harder(self, game: Game) -> Self:
        """Spends what is spare on the latest unsettled position, which is the easiest."""
        count = self.unsettled[-1]
        solution = solve(game.up_to(count).position, self.spare)
        spare = 0 if solution.result is Result.UNKNOWN else self.spare - solution.positions
        point = replace(self, spare=spare, undecided=frozenset(self.unsettled))
        return point._knowing(game, count, solution)

    def won_from(self, game: Game, count: int, line: tuple[Move, ...]) -> Self:
        """Notes that `line` wins after `count` moves, and for as long as the game follows it."""
        while line and game.moves[count : count + 1] == line[:1]:
            count, line = count + 1, line[1:]
        return replace(self, last_winnable=count, line=line)._within(count + 1, self.unsettled.stop)

    def lost_from(self, game: Game, count: int) -> Self:
        """Notes that the game is lost after `count` moves, and so before any forced flip."""
        while count - 1 in self.unsettled and game.up_to(count - 1).table.legal_moves() == (FLIP,):
            count -= 1
        return replace(self, first_lost=count)._within(self.unsettled.start, count)

    def found(self, game: Game) -> Self:
        """Narrows it as far as the budgets allow."""
        point = self
        while not point.done:
            point = point.narrowed(game)
        return point

    @property
    def _untried(self) -> range:
        """Where to look next: after the undecided positions, which is easier, and then before."""
        if not self.undecided:
            return self.unsettled
        later = range(max(self.undecided) + 1, self.unsettled.stop)
        return later or range(self.unsettled.start, min(self.undecided))

    def _knowing(self, game: Game, count: int, solution: Solution) -> Self:
        if solution.result is Result.UNKNOWN:
            return replace(self, undecided=self.undecided | {count})
        if solution.result is Result.WINNABLE:
            return self.won_from(game, count, solution.moves)
        return self.lost_from(game, count)

    def _within(self, start: int, stop: int) -> Self:
        unsettled = range(start, stop)
        return replace(self, unsettled=unsettled, undecided=self.undecided.intersection(unsettled))


def tables_of(game: Game) -> list[Table]:
    """The table after each count of moves, from the deal to the end."""
    positions = [Position.dealt(game.deal)]
    for move in game.moves:
        positions.append(positions[-1].play(move))
    return [position.table for position in positions]
