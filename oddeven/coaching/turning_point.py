"""The move at which a game stopped being winnable, found by halving.

Every position before a winnable one is winnable, and every position after a lost one is lost. One
that the solver leaves undecided says nothing about its neighbours.
"""

from dataclasses import dataclass, replace
from typing import Self

from oddeven.game import Game
from oddeven.moves import Move
from oddeven.solver import Result, solve


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """What is known so far. Positions are named by the number of moves that led to them."""

    unsettled: range
    """The positions between `last_winnable` and `first_lost`."""
    undecided: frozenset[int] = frozenset()
    """Those of them that were tried in vain."""
    last_winnable: int | None = None
    line: tuple[Move, ...] = ()
    """A win from `last_winnable`."""
    first_lost: int | None = None

    @classmethod
    def within(cls, game: Game, first: int = 0) -> Self:
        return cls(range(first, len(game.moves) + 1))

    @property
    def untried(self) -> range:
        """Where to look next: after the undecided positions, which is easier, and then before."""
        if not self.undecided:
            return self.unsettled
        later = range(max(self.undecided) + 1, self.unsettled.stop)
        return later or range(self.unsettled.start, min(self.undecided))

    def narrow(self, game: Game, budget: int) -> Self:
        """Solves one more position, of `untried`, which must not be empty."""
        untried = self.untried
        # The end goes first: if the game was won, or given up too soon, that is the whole answer.
        count = untried[-1] if untried[-1] == len(game.moves) else untried[len(untried) // 2]
        return self._tried(game, count, budget)

    def searched_harder(self, game: Game, budget: int, tries: int) -> Self:
        """Tries the latest unsettled position, which is the easiest, on a larger budget."""
        point = self
        for _ in range(tries):
            if not point.unsettled:
                break
            before, point = point, point._tried(game, point.unsettled[-1], budget)
            if point.unsettled == before.unsettled:
                break
        return point

    def _tried(self, game: Game, count: int, budget: int) -> Self:
        solution = solve(game.up_to(count).position, budget)
        if solution.result is Result.UNKNOWN:
            return replace(self, undecided=self.undecided | {count})
        if solution.result is Result.WINNABLE:
            return self.won_from(game, count, solution.moves)
        return replace(self, first_lost=count)._within(self.unsettled.start, count)

    def won_from(self, game: Game, count: int, line: tuple[Move, ...]) -> Self:
        """Knowing that `line` wins after `count` moves, and for as long as the game follows it."""
        while line and game.moves[count : count + 1] == line[:1]:
            count, line = count + 1, line[1:]
        return replace(self, last_winnable=count, line=line)._within(count + 1, self.unsettled.stop)

    def found(self, game: Game, budget: int) -> Self:
        """Narrowed as far as `budget` positions for each try allow."""
        point = self
        while point.untried:
            point = point.narrow(game, budget)
        return point

    @property
    def most_probes_left(self) -> int:
        return 1 + 2 * len(self.unsettled).bit_length() if self.untried else 0

    def _within(self, start: int, stop: int) -> Self:
        unsettled = range(start, stop)
        return replace(self, unsettled=unsettled, undecided=self.undecided.intersection(unsettled))
