"""Whether to take or to leave. The hint and the review both ask here, and so they agree."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import variance
from typing import Self

from oddeven.coaching.chances import (
    FEW,
    LOST,
    NOT_KNOWN,
    WON,
    Chance,
    as_known,
    exactly,
    guesses,
    is_open,
    late_budget,
    outcome,
    played_out,
    solved,
)
from oddeven.engine import Budget
from oddeven.engine.free_cells import TAKE, TURN
from oddeven.engine.rollouts import improve
from oddeven.table import Table
from oddeven.three_steps import steps_take

LATE = 10
"""With no more unturned cards than this, guesses are so alike that playing them out would measure
the quirks of the formula. They are solved instead."""

_FIRST_LOOK, _SECOND_LOOK = 60_000, 600_000
"""Positions for each side of a decision on an open table."""
_FOR_SCORE = 100_000
"""Far more positions than one level of nested play-outs uses."""
_BATCH, _MOST_PLAY_OUTS, _PLAY_OUTS_IF_CAREFUL = 32, 256, 320
_CLEAR = 2.0
"""Standard errors between the two sides at which a decision needs no more samples."""
_CLEAR_IF_SOLVED = 1.0
"""The same for solved guesses, which are so few that this takes a lead of ten points."""
_LEAST_GAIN = 0.02
"""The smallest gain in chance for which the coach departs from the three steps."""


@dataclass(frozen=True, slots=True)
class Advice:
    decision: bool
    chosen: Chance = NOT_KNOWN
    """The chance to win after `decision`."""
    other: Chance = NOT_KNOWN
    """The chance after the other decision, on the same guesses."""
    error: float = 0.0
    """The standard error of the difference between the two."""

    @classmethod
    def to_take(cls, pairs: Sequence[Sequence[Chance]]) -> Self:
        """Sums up samples of the chance after taking and after turning."""
        takes, turns = zip(*pairs, strict=True)
        error = math.sqrt(variance([take.low - turn.low for take, turn in pairs]) / len(pairs))
        return cls(TAKE, Chance.mean(takes), Chance.mean(turns), error)

    @property
    def lead(self) -> float:
        """How much more often a win was found after `decision` than after the other."""
        return self.chosen.low - self.other.low

    def towards(self, decision: bool) -> Self:
        """The same figures, as advice to make `decision`."""
        if decision == self.decision:
            return self
        return replace(self, decision=decision, chosen=self.other, other=self.chosen)

    def unless_overruled(self, errors: float = 0) -> Self:
        """Changes sides if the other leads by so many standard errors, or alone may still win."""
        behind = -self.lead > max(errors * self.error, _LEAST_GAIN)
        return self.towards(self.decision != (behind or self.chosen == LOST != self.other))


def advise(table: Table, *, careful: bool = False) -> Advice:
    """Advises on a table on which a card can be played, and another turned.

    If `careful`, a secret stock gets other guesses than a hint's, or a longer search.
    """
    return _by_search(table) if is_open(table) else _by_chances(table, careful)


def _by_chances(table: Table, careful: bool) -> Advice:
    state, taught, budget = as_known(table), steps_take(table), late_budget(careful)
    if table.unturned <= FEW:
        both = Advice(TAKE, exactly(state, TAKE, budget), exactly(state, TURN, budget))
        return both.towards(taught).unless_overruled()
    if table.unturned <= LATE:
        advice, errors = Advice.to_take(solved(table, (TAKE, TURN), budget)), _CLEAR_IF_SOLVED
    else:
        advice, errors = _by_play_outs(table, careful), _CLEAR
    # With no card on offer, turning one first gives up nothing.
    if not state.waste or state.top_fits:
        return advice.towards(taught)
    return advice.towards(taught).unless_overruled(errors)


def _by_search(table: Table) -> Advice:
    """Solves both choices, and keeps to the three steps' choice if that is found to win."""
    state, taught = as_known(table), steps_take(table)
    found = {side: outcome(state.after(side), Budget(_FIRST_LOOK)) for side in (TAKE, TURN)}
    for side in taught, not taught:
        if WON not in found.values() and found[side] == NOT_KNOWN:
            found[side] = outcome(state.after(side), Budget(_SECOND_LOOK))
    # With no win in sight, the advice plays for score.
    favourite = taught if WON in found.values() else improve(state, 1, Budget(_FOR_SCORE))[1][0]
    return Advice(favourite, found[favourite], found[not favourite]).unless_overruled()


def _by_play_outs(table: Table, careful: bool) -> Advice:
    """Plays both sides out on the same guesses, and spends more of them on a close call."""
    stream = guesses(table, "confirm" if careful else "hint")
    pairs: list[tuple[Chance, Chance]] = []
    while True:
        batch = islice(stream, _PLAY_OUTS_IF_CAREFUL if careful else _BATCH)
        pairs += ((played_out(guess, TAKE), played_out(guess, TURN)) for guess in batch)
        advice = Advice.to_take(pairs)
        if abs(advice.lead) >= _CLEAR * advice.error or len(pairs) >= _MOST_PLAY_OUTS:
            return advice
