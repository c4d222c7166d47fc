"""Deals of a chosen difficulty, each with the line that proves it can be won."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from oddeven.cards import Deal, shuffled_deal
from oddeven.choices import play_by
from oddeven.coaching.chances import as_known
from oddeven.engine.crowd import CROWD, Player
from oddeven.engine.fast_strategies import winning_line
from oddeven.engine.free_cells import TURN, FreeCells
from oddeven.engine.stops import winning_plan
from oddeven.game import Game
from oddeven.moves import FLIP, Move
from oddeven.position import Position
from oddeven.solver import solve
from oddeven.strategies import play_out, rule_takes, taught
from oddeven.table import Status, Table

DAILY_WIN_RATES = {1: 0.84, 2: 0.72, 3: 0.58, 4: 0.44, 5: 0.32, 6: 0.22, 7: 0.12}
"""The share of the crowd that wins a daily, by its level: 1 on Monday and 7 on Sunday."""

RULE_WINS_UP_TO, MOST_PRESSES = 4, 50
"""The taught rule wins the dailies up to this level, within so many presses, and loses the rest."""

_MARGINS = {5: 0.38, 12: 0.22, 25: 0.12, len(CROWD): 0.05}
"""How far from its target a deal may be once so many have played. Most are dropped after a few."""

_SOLVER_POSITIONS = 50_000
"""A deal that needs more is passed over: the next shuffle is cheaper."""


class Difficulty(StrEnum):
    EASY = "easy"
    """Greedy wins, and so does the taught rule with Take and Leave."""
    NORMAL = "normal"
    """Patient wins, and Greedy doesn't."""
    HARD = "hard"
    """The solver wins, and neither of them does."""
    RANDOM = "random"
    """Any shuffle."""


WIN_RATES = {Difficulty.EASY: 0.9, Difficulty.NORMAL: 0.5, Difficulty.HARD: 0.15}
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
        if line := _proof_of_grade(deal, difficulty):
            return GradedDeal(deal, line)


def daily_deal(level: int, rng: random.Random | None = None) -> GradedDeal:
    """A deal that can be won with Take and Leave, but not by either alone, nor by Greedy.

    Its line sets the par: it is that of the crowd's median winner.
    """
    while True:
        deal = shuffled_deal(rng)
        if line := _proof_of_level(deal, level):
            return GradedDeal(deal, line)


def _proof_of_level(deal: Deal, level: int) -> tuple[Move, ...]:
    start, rule_should_win = Position.dealt(deal), level <= RULE_WINS_UP_TO
    state = FreeCells.of(start.table, start.stock)
    # The engine screens quickly, but knows nothing of Finish: the real presses decide below.
    if winning_plan(state, lambda _: True) or winning_line(start, patient=False):
        return ()
    if bool(winning_plan(state, lambda at: at.top_needs <= at.free)) != rule_should_win:
        return ()
    if not (winners := _crowds_winners(start, DAILY_WIN_RATES[level])):
        return ()
    by_rule, by_hand = _pressed(deal, rule_takes), Game(deal, (play_out(start, taught),))
    if not _is_won(by_rule) == _is_won(by_hand) == rule_should_win:
        return ()
    if rule_should_win and len(by_rule.steps) > MOST_PRESSES:
        return ()
    if _is_won(_pressed(deal, lambda _: True)) or _is_won(_pressed(deal, lambda _: False)):
        return ()
    median = winners[len(winners) // 2]
    par = _pressed(deal, lambda table: median.takes(as_known(table)))
    return par.moves if _is_won(par) else ()


def _proof_of_grade(deal: Deal, difficulty: Difficulty) -> tuple[Move, ...]:
    start, is_easy = Position.dealt(deal), difficulty is Difficulty.EASY
    line = winning_line(start, patient=not is_easy)
    if bool(line) == (difficulty is Difficulty.HARD):
        return ()
    if not is_easy and winning_line(start, patient=False):
        return ()
    if not _crowds_winners(start, WIN_RATES[difficulty]):
        return ()
    if is_easy and not _is_won(_pressed(deal, rule_takes)):
        return ()
    return line or solve(start, _SOLVER_POSITIONS).moves


def _crowds_winners(start: Position, win_rate: float) -> list[Player]:
    """Those in the crowd who win, by cards turned; none unless they are about `win_rate` of it."""
    state, turned = FreeCells.of(start.table, start.stock), {}
    for played, player in enumerate(CROWD, start=1):
        if plan := winning_plan(state, player.takes):
            turned[player] = plan.count(TURN)
        if abs(len(turned) / played - win_rate) > _MARGINS.get(played, 1):
            return []
    return sorted(turned, key=turned.__getitem__)


def _pressed(deal: Deal, takes: Callable[[Table], bool]) -> Game:
    return Game(deal, play_by(Position.dealt(deal), takes))


def _is_won(game: Game) -> bool:
    return game.table.status is Status.WON
