"""Whether a position can be won by someone who knows the order of the stock."""

from dataclasses import dataclass
from enum import StrEnum

from oddeven.cards import DEAL_SIZE
from oddeven.layout import TAKE, TURN, Layout, line_for
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.rollout import rollout
from oddeven.table import Status

DEFAULT_BUDGET = 2_000_000


class Result(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    result: Result
    moves: tuple[Move, ...]
    positions: int


def solve(position: Position, budget: int = DEFAULT_BUDGET) -> Solution:
    if position.table.status is Status.LOST:
        return Solution(Result.LOST, (), 0)
    layout, plan, positions = Layout.of(position.table, position.stock), [], 0
    while (layout.can_take or layout.can_turn) and positions < budget:
        take = layout.can_take
        if take and layout.can_turn:
            positions += 4 * (DEAL_SIZE - layout.score)
            take = rollout(layout.take()) >= rollout(layout.turn())
        plan.append(TAKE if take else TURN)
        layout = layout.take() if take else layout.turn()
    if layout.won:
        return Solution(Result.WINNABLE, line_for(position, tuple(plan)), positions)
    return Solution(Result.UNKNOWN, (), positions)
