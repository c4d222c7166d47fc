"""Deals of a chosen difficulty, each with the line that proves it can be won."""

import random
from dataclasses import dataclass
from enum import StrEnum

from oddeven.cards import Deal, shuffled_deal
from oddeven.engine.fast_strategies import winning_line
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.solver import solve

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


@dataclass(frozen=True, slots=True)
class GradedDeal:
    deal: Deal
    line: tuple[Move, ...]
    """A win by the player that defines the grade. Empty for a random deal."""


def graded_deal(difficulty: Difficulty, rng: random.Random | None = None) -> GradedDeal:
    """The first shuffle of that grade, from the system's randomness unless `rng` is given."""
    if difficulty is Difficulty.RANDOM:
        return GradedDeal(shuffled_deal(rng), ())
    while True:
        deal = shuffled_deal(rng)
        if line := _proof_of_grade(Position.dealt(deal), difficulty):
            return GradedDeal(deal, line)


def _proof_of_grade(start: Position, difficulty: Difficulty) -> tuple[Move, ...]:
    if difficulty is Difficulty.EASY:
        return winning_line(start, patient=False)
    patient_line = winning_line(start, patient=True)
    if difficulty is Difficulty.NORMAL:
        return patient_line if patient_line and not winning_line(start, patient=False) else ()
    if patient_line or winning_line(start, patient=False):
        return ()
    return solve(start, _SOLVER_POSITIONS).moves
