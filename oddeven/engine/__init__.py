"""Fast search: the game as bitmasks and free cells, play-outs, and proofs. Not a public API.

Read `bitmasks`, `free_cells`, `rollouts`, `beam` and `exhaustive`; `find_win` joins them.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class UndecidedError(Exception):
    """A search ended with neither a win nor a proof, nearly always because its budget ran out."""


@dataclass(slots=True)
class Budget:
    """A limit on thinking, counted in positions rather than seconds so that answers reproduce."""

    limit: int
    spent: int = 0

    @property
    def left(self) -> int:
        return self.limit - self.spent

    def spend(self, positions: int) -> None:
        """Raises `UndecidedError`, and spends nothing, if that many are not left."""
        if self.spent + positions > self.limit:
            raise UndecidedError
        self.spent += positions

    @contextmanager
    def share(self, most: int) -> Iterator["Budget"]:
        """Lends up to `most` positions to a block, and is charged for what it spends."""
        part = Budget(min(most, self.left))
        try:
            yield part
        finally:
            self.spent += part.spent
