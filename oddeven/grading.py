"""Deals of a chosen difficulty, each with the line that proves it can be won."""

import random
from dataclasses import dataclass
from enum import StrEnum

from oddeven.cards import Deal, shuffled_deal
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.solver import solve
from oddeven.strategies import Strategy, greedy, patient, play_out
from oddeven.table import Status


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    RANDOM = "random"


@dataclass(frozen=True, slots=True)
class GradedDeal:
    deal: Deal
    line: tuple[Move, ...]


def graded_deal(difficulty: Difficulty, rng: random.Random | None = None) -> GradedDeal:
    while True:
        deal = shuffled_deal(rng)
        if difficulty is Difficulty.RANDOM:
            return GradedDeal(deal, ())
        if line := _line(Position.dealt(deal), difficulty):
            return GradedDeal(deal, line)


def _line(position: Position, difficulty: Difficulty) -> tuple[Move, ...]:
    easy = _win(position, greedy)
    if difficulty is Difficulty.EASY:
        return easy
    if easy:
        return ()
    normal = _win(position, patient)
    if difficulty is Difficulty.NORMAL:
        return normal
    return () if normal else solve(position).moves


def _win(position: Position, strategy: Strategy) -> tuple[Move, ...]:
    line = play_out(position, strategy)
    return line if position.after(line).table.status is Status.WON else ()
