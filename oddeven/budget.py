"""Limits on thinking, counted in positions rather than seconds so that answers reproduce."""

from dataclasses import dataclass


class BudgetSpentError(Exception):
    """A search ran out of positions before it had an answer."""


@dataclass(slots=True)
class Budget:
    limit: int
    spent: int = 0

    def spend(self, positions: int) -> None:
        """Raises `BudgetSpentError`, and spends nothing, if that many are not left."""
        if self.spent + positions > self.limit:
            raise BudgetSpentError
        self.spent += positions
