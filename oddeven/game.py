"""A game: a deal and the steps taken on it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

from oddeven.cards import Deal
from oddeven.moves import FLIP, Move
from oddeven.position import IllegalMoveError, Position
from oddeven.table import Table
from oddeven.wording import Phrase

Step = tuple[Move, ...]
"""The moves that one press made. They are undone together."""


@dataclass(frozen=True)
class Game:
    """The position is always worked out from the deal, so undo cannot restore a different one."""

    deal: Deal
    steps: tuple[Step, ...] = ()

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(chain.from_iterable(self.steps))

    @cached_property
    def position(self) -> Position:
        return Position.dealt(self.deal).after(self.moves)

    @property
    def table(self) -> Table:
        return self.position.table

    @property
    def cards_turned(self) -> int:
        """Flips, in both passes."""
        return self.moves.count(FLIP)

    def take(self, step: Step) -> "Game":
        """The game one step on. Raises `IllegalMoveError` if the rules forbid any of its moves."""
        game = Game(self.deal, (*self.steps, step))
        # Checks the step, and spares the new game a replay from the deal.
        vars(game)["position"] = self.position.after(step)
        return game

    def undo(self) -> "Game":
        """The game before its last step."""
        if not self.steps:
            raise IllegalMoveError(Phrase("There is nothing to undo"))
        return Game(self.deal, self.steps[:-1])

    def last_shown(self, count: int) -> int:
        """The move count of the last table that the player saw, of those up to `count` moves."""
        return max(end for end in accumulate(map(len, self.steps), initial=0) if end <= count)

    def up_to(self, count: int) -> "Game":
        """The game as it stood after `count` moves, even if that was in the middle of a step."""
        steps = []
        for step in self.steps:
            if count > 0:
                steps.append(step[:count])
            count -= len(step)
        return Game(self.deal, tuple(steps))
