"""Deals of a chosen difficulty, each with the line that proves it can be won."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from oddeven.cards import Deal, shuffled_deal
from oddeven.choices import played_by
from oddeven.engine.fast_strategies import winning_line
from oddeven.engine.free_cells import FreeCells, Plan, line_for
from oddeven.engine.stops import by_steps, winning_plan
from oddeven.moves import FLIP, Move
from oddeven.position import Position
from oddeven.table import Status, Table
from oddeven.three_steps import rule_takes, steps_take
from oddeven.wording import Phrase

_TRIES, _SLIPS = 12, 0.05
"""One game says little about a deal, so a player who slips this often plays it this many times."""

RULE_WINS = {1: (11, 12), 2: (6, 10), 3: (5, 8), 4: (4, 7), 5: (3, 6), 6: (2, 5), 7: (2, 4)}
"""The fewest and the most of those tries that the first step alone wins, by the daily's level.

The level is 1 on Monday and 7 on Sunday.
"""
_STEPS_WIN = 7
"""The fewest tries that all three steps win, at every level."""
MOST_PRESSES = 50
"""The three steps win every daily within this many presses."""


class Difficulty(StrEnum):
    EASY = "easy"
    """The first step wins, and so do all three. By hand, Greedy wins."""
    NORMAL = "normal"
    """The three steps win, and always Take doesn't. By hand, Patient wins, and Greedy doesn't."""
    HARD = "hard"
    """It can be won with Take and Leave, but by none of those."""
    RANDOM = "random"
    """Any shuffle."""


@dataclass(frozen=True, slots=True)
class GradedDeal:
    deal: Deal
    line: tuple[Move, ...]
    """A win. It is empty for a random deal."""

    @property
    def cards_turned(self) -> int:
        return self.line.count(FLIP)


def graded_deal(difficulty: Difficulty, rng: random.Random | None = None) -> GradedDeal:
    """The first shuffle of that grade, from the system's randomness unless `rng` is given."""
    if difficulty is Difficulty.RANDOM:
        return GradedDeal(shuffled_deal(rng), ())
    while True:
        deal = shuffled_deal(rng)
        if line := _proof_of_grade(deal, difficulty):
            return GradedDeal(deal, line)


def daily_deal(level: int, rng: random.Random | None = None) -> GradedDeal:
    """A deal that the three steps win, but neither button alone does, nor Greedy.

    Its line is that of the three steps, and sets the par.
    """
    while True:
        deal = shuffled_deal(rng)
        if line := _proof_of_level(deal, level):
            return GradedDeal(deal, line)


def what_it_asks(level: int) -> Phrase:
    """Describes the dailies of a level, and gives nothing away about any one of them."""
    if level <= 2:
        return Phrase("Step 1 is usually enough for this deal.")
    if level <= 5:
        return Phrase("This deal may take steps 2 and 3 as well.")
    return Phrase("Step 1 is seldom enough for this deal: use all three.")


def _proof_of_level(deal: Deal, level: int) -> tuple[Move, ...]:
    start, (fewest, most) = Position.dealt(deal), RULE_WINS[level]
    state = FreeCells.of(start.table, start.stock)
    # The engine screens quickly, and the real presses decide below.
    if winning_plan(state, lambda _: True) or not winning_plan(state, partial(by_steps, steps=3)):
        return ()
    if not _wins_between(fewest, most, _tries(state, steps=1)):
        return ()
    if not _wins_between(_STEPS_WIN, _TRIES, _tries(state, steps=3)):
        return ()
    if winning_line(start, patient=False):
        return ()
    game = played_by(deal, steps_take)
    if game.table.status is not Status.WON or len(game.steps) > MOST_PRESSES:
        return ()
    return () if _wins(deal, lambda _: True) or _wins(deal, lambda _: False) else game.moves


def _proof_of_grade(deal: Deal, difficulty: Difficulty) -> tuple[Move, ...]:
    start = Position.dealt(deal)
    by_greedy = winning_line(start, patient=False)
    if difficulty is Difficulty.EASY:
        return by_greedy if by_greedy and _wins(deal, rule_takes) and _wins(deal) else ()
    by_patient = winning_line(start, patient=True)
    if by_greedy or bool(by_patient) != (difficulty is Difficulty.NORMAL):
        return ()
    if _wins(deal) != bool(by_patient) or _wins(deal, lambda _: True):
        return ()
    if by_patient or _wins(deal, rule_takes):
        return by_patient
    plan = next(filter(None, _tries(FreeCells.of(start.table, start.stock), steps=3)), None)
    return line_for(start, plan) if plan else ()


def _tries(state: FreeCells, steps: int) -> Iterator[Plan]:
    """The plan of each try that wins, and an empty one for each that loses."""
    dice = random.Random(state.stock)  # so that a deal has one grade

    def takes(at: FreeCells) -> bool:
        return by_steps(at, steps) != (dice.random() < _SLIPS)

    return (winning_plan(state, takes) for _ in range(_TRIES))


def _wins_between(fewest: int, most: int, tries: Iterator[Plan]) -> bool:
    """Most deals are far off, and are dropped after a few tries."""
    wins = 0
    for played, plan in enumerate(tries, start=1):
        wins += bool(plan)
        if wins > most or wins + _TRIES - played < fewest:
            return False
    return True


def _wins(deal: Deal, takes: Callable[[Table], bool] = steps_take) -> bool:
    return played_by(deal, takes).table.status is Status.WON
