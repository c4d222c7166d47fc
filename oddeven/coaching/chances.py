"""Estimating the chance to win from what the player has seen, by guessing at the rest."""

import math
import random
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from oddeven.cards import DEAL_SIZE
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.rollouts import rollout
from oddeven.table import Table

# A second pass can be solved, so a good player wins many that the rule of thumb loses, and the more
# often the higher its score. The curve is fitted to the solver's verdicts; bench/calibration.py
# checks it.
_EVEN_ODDS_SCORE, _SCORE_PER_LOG_ODDS = 63, 6
_CHANCE_BY_SCORE = (
    *(
        1 / (1 + math.exp((_EVEN_ODDS_SCORE - score) / _SCORE_PER_LOG_ODDS))
        for score in range(DEAL_SIZE)
    ),
    1.0,
)


class Estimate(NamedTuple):
    mean: float
    error: float
    """The standard error of the mean."""

    @classmethod
    def of(cls, samples: Sequence[float]) -> Self:
        mean = statistics.fmean(samples)
        squares = sum((sample - mean) ** 2 for sample in samples)
        return cls(mean, math.sqrt(squares / (len(samples) - 1) / len(samples)))


def guesses(table: Table, purpose: str) -> Iterator[FreeCells]:
    """A first-pass table over one fair shuffle of its unturned cards after another, without end.

    The same table and `purpose` give the same guesses in any process; another `purpose` gives
    independent ones.
    """
    state = FreeCells.of(table, table.unseen_cards())
    draw = random.Random(purpose.encode() + state.waste + state.stock).random
    while True:
        # Twice as fast as `random.shuffle`.
        yield state._replace(stock=bytes(sorted(state.stock, key=lambda _: draw())))


def chance(guess: FreeCells) -> float:
    """One sample of the chance that good play wins from a table of the first pass."""
    return _CHANCE_BY_SCORE[rollout(guess)[0]]
