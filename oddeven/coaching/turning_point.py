"""The move at which a game stopped being winnable, found by halving.

Every position before a winnable one is winnable, and every position after a lost one is lost.
"""

from dataclasses import dataclass, replace
from typing import Self

from oddeven.game import Game
from oddeven.moves import Move
from oddeven.solver import Result, solve


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """What is known so far. Positions are named by the number of moves that led to them."""

    untried: range
    last_winnable: int | None = None
    line: tuple[Move, ...] = ()
    """A win from `last_winnable`."""
    first_lost: int | None = None
    """The earliest that is proved lost. Any between the two were too hard to settle."""

    @classmethod
    def within(cls, game: Game, first: int = 0) -> Self:
        return cls(range(first, len(game.moves) + 1))

    def narrow(self, game: Game, budget: int) -> Self:
        """Solves one more position, of `untried`, which must not be empty."""
        start, stop = self.untried.start, self.untried.stop
        # The end goes first: if the game was won, or given up too soon, that is the whole answer.
        count = stop - 1 if stop > len(game.moves) else (start + stop) // 2
        solution = solve(game.up_to(count).position, budget)
        if solution.result is Result.WINNABLE:
            later = range(count + 1, stop)
            return replace(self, untried=later, last_winnable=count, line=solution.moves)
        first_lost = count if solution.result is Result.LOST else self.first_lost
        return replace(self, untried=range(start, count), first_lost=first_lost)

    def most_probes_left(self, game: Game) -> int:
        """How many more times `narrow` may have to be called."""
        if self.untried and self.untried.stop > len(game.moves):
            return 1 + (len(self.untried) - 1).bit_length()
        return len(self.untried).bit_length()
