"""Deals of a chosen difficulty, each with the line that proves it can be won."""

import random
from dataclasses import dataclass
from enum import StrEnum

from oddeven.cards import Deal, shuffled_deal
from oddeven.engine.crowd import CROWD
from oddeven.engine.fast_strategies import winning_line
from oddeven.engine.free_cells import TURN, FreeCells, Plan, line_for
from oddeven.moves import FLIP, Move
from oddeven.position import Position
from oddeven.solver import solve

DAILY_WIN_RATES = {1: 0.75, 2: 0.66, 3: 0.57, 4: 0.47, 5: 0.38, 6: 0.29, 7: 0.20}
"""The share of the crowd that wins a daily, by its level: 1 on Monday and 7 on Sunday."""

_MARGINS = {5: 0.36, 12: 0.2, 30: 0.12, 60: 0.07, len(CROWD): 0.04}
"""How far from its target a deal may be once so many have played. Most are dropped after a few."""

_SOLVER_POSITIONS = 50_000
"""A deal that needs more is passed over: the next shuffle is cheaper."""


class Difficulty(StrEnum):
    EASY = "easy"
    """Greedy wins."""
    NORMAL = "normal"
    """Patient wins, and Greedy doesn't."""
    HARD = "hard"
    """The solver wins, and neither of them does."""
    RANDOM = "random"
    """Any shuffle."""


WIN_RATES = {Difficulty.EASY: 0.85, Difficulty.NORMAL: 0.5, Difficulty.HARD: 0.15}
"""The share of the crowd that wins a deal of each grade."""


@dataclass(frozen=True, slots=True)
class GradedDeal:
    deal: Deal
    line: tuple[Move, ...]
    """A win by the player that defines the grade. Empty for a random deal."""

    @property
    def cards_turned(self) -> int:
        return self.line.count(FLIP)


def graded_deal(difficulty: Difficulty, rng: random.Random | None = None) -> GradedDeal:
    """The first shuffle of that grade, from the system's randomness unless `rng` is given."""
    if difficulty is Difficulty.RANDOM:
        return GradedDeal(shuffled_deal(rng), ())
    while True:
        deal = shuffled_deal(rng)
        if line := _proof_of_grade(Position.dealt(deal), difficulty):
            return GradedDeal(deal, line)


def daily_deal(level: int, rng: random.Random | None = None) -> GradedDeal:
    """A deal that Greedy loses. Its line sets the par: it is that of the crowd's median winner."""
    while True:
        deal = shuffled_deal(rng)
        start = Position.dealt(deal)
        plans = _crowds_wins(start, DAILY_WIN_RATES[level])
        if plans and not winning_line(start, patient=False):
            plans.sort(key=lambda plan: plan.count(TURN))
            return GradedDeal(deal, line_for(start, plans[len(plans) // 2]))


def _proof_of_grade(start: Position, difficulty: Difficulty) -> tuple[Move, ...]:
    is_easy = difficulty is Difficulty.EASY
    line = winning_line(start, patient=not is_easy)
    if bool(line) == (difficulty is Difficulty.HARD):
        return ()
    if not is_easy and winning_line(start, patient=False):
        return ()
    if not _crowds_wins(start, WIN_RATES[difficulty]):
        return ()
    return line or solve(start, _SOLVER_POSITIONS).moves


def _crowds_wins(start: Position, win_rate: float) -> list[Plan]:
    """The plans of those in the crowd who win; none unless they are about `win_rate` of it."""
    state, plans = FreeCells.of(start.table, start.stock), []
    for played, player in enumerate(CROWD, start=1):
        if plan := player.winning_plan(state):
            plans.append(plan)
        if abs(len(plans) / played - win_rate) > _MARGINS.get(played, 1):
            return []
    return plans
