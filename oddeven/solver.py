"""Whether a position can be won by someone who knows the order of the stock."""

from dataclasses import dataclass
from enum import StrEnum

from oddeven.cards import Suit
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.find_win import NoPlanError, find_win
from oddeven.engine.free_cells import FreeCells, line_for
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.table import FULL_PILE, Status

DEFAULT_BUDGET = 5_000_000
"""Positions: a few seconds, which only the hardest deals use."""


class Result(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    """Proved: no sequence of legal moves wins."""
    UNKNOWN = "unknown"
    """No win was found, and no proof that there is none."""


@dataclass(frozen=True, slots=True)
class Solution:
    result: Result
    moves: tuple[Move, ...]
    """The winning line, played through the rules. Empty for any other result, or if already won."""
    positions: int
    """How many were looked at; never more than the budget."""


def solve(position: Position, budget: int = DEFAULT_BUDGET) -> Solution:
    """Searches at most `budget` positions. The same arguments always give the same solution."""
    if position.table.status is Status.LOST:
        return Solution(Result.LOST, (), 0)
    allowance = Budget(budget)
    try:
        plan = find_win(FreeCells.of(position.table, position.stock), allowance)
    except NoPlanError:
        # The table's own heights: the engine counts as up a reserve card that could be kept back.
        heights = position.table.heights
        has_a_choice = any(max(heights[2 * suit : 2 * suit + 2]) < FULL_PILE for suit in Suit)
        return Solution(Result.UNKNOWN if has_a_choice else Result.LOST, (), allowance.spent)
    except UndecidedError:
        return Solution(Result.UNKNOWN, (), allowance.spent)
    if plan is None:
        return Solution(Result.LOST, (), allowance.spent)
    line = line_for(position, plan)
    assert position.after(line).table.status is Status.WON, "the engine and the rules disagree"
    return Solution(Result.WINNABLE, line, allowance.spent)
