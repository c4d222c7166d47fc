"""A review of a game by what the player knew at the time, made a short stretch at a time.

While cards are unturned, chances are sampled. The player's gambles go through heats: a few samples
each, more for those that look worst, and a fresh trial for the last few. Once every card has been
seen, the solver says for certain whether the game can be won.
"""

from dataclasses import dataclass, replace
from itertools import islice
from math import ceil
from statistics import fmean
from typing import NamedTuple, Self

from oddeven.coaching.chances import chance, guesses
from oddeven.coaching.mistakes import (
    Mistake,
    apparent_cost,
    confirmed_mistake,
    is_a_gamble,
    losing_move,
)
from oddeven.coaching.turning_point import TurningPoint
from oddeven.game import Game
from oddeven.position import Position

__all__ = ["Mistake", "Prospect", "Review"]

MOST_MISTAKES = 3

_ROLLOUTS_PER_STRETCH = 1_200
_POSITIONS_PER_STRETCH = 300_000
_CHART_POINTS, _CHART_SAMPLES = 24, 150


class _Heat(NamedTuple):
    samples: int
    survivors: int

    @property
    def per_stretch(self) -> int:
        return _ROLLOUTS_PER_STRETCH // (2 * self.samples)


_HEATS = _Heat(samples=24, survivors=16), _Heat(samples=150, survivors=5)


@dataclass(frozen=True, slots=True)
class Prospect:
    move_count: int
    chance: float
    """Of winning with good play from there, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Review:
    """Call `advance` until `done`; only then are `prospects` and `mistakes` complete."""

    game: Game
    _uncharted: tuple[int, ...]
    _suspects: tuple[int, ...]
    """Move counts still to go through the first of `_heats` or, after the last, to be confirmed."""
    _turning_point: TurningPoint
    _first_known: int
    """The move count from which no card was secret."""
    _heats: tuple[_Heat, ...] = _HEATS
    _costs: tuple[tuple[float, int], ...] = ()
    """The results of the present heat so far, each with its move count."""
    _sampled: tuple[Prospect, ...] = ()
    _confirmed: tuple[Mistake, ...] = ()
    _stretches_done: int = 0

    @classmethod
    def begin(cls, game: Game) -> Self:
        position, gambles, first_known = Position.dealt(game.deal), [], 0
        for move in game.moves:
            if not position.table.unturned:
                break
            if is_a_gamble(position.table, move):
                gambles.append(first_known)
            position, first_known = position.play(move), first_known + 1
        if position.table.unturned:
            first_known += 1  # The game was given up before it got there.
        last = first_known - 1
        chart = {last * point // (_CHART_POINTS - 1) for point in range(_CHART_POINTS)}
        turning_point = TurningPoint.within(game, first_known)
        return cls(game, tuple(sorted(chart)), tuple(gambles), turning_point, first_known)

    def advance(self) -> Self:
        """The review a fraction of a second further on."""
        if self._uncharted:
            review = self._chart()
        elif self._suspects:
            review = self._run_heat() if self._heats else self._confirm()
        elif self._turning_point.untried:
            point = self._turning_point.narrow(self.game, _POSITIONS_PER_STRETCH)
            review = replace(self, _turning_point=point)
        else:
            return self
        return replace(review, _stretches_done=self._stretches_done + 1)

    @property
    def done(self) -> bool:
        return not (self._uncharted or self._suspects or self._turning_point.untried)

    @property
    def progress(self) -> float:
        """From 0 to 1. It never goes back."""
        return self._stretches_done / (self._stretches_done + self._most_stretches_left())

    @property
    def prospects(self) -> tuple[Prospect, ...]:
        """In order of play. A position that the solver could not settle has none."""
        chances = {prospect.move_count: prospect.chance for prospect in self._sampled}
        chances |= {mistake.move_count: mistake.chance_before for mistake in self.mistakes}
        point = self._turning_point
        if point.last_winnable is not None:
            chances[self._first_known] = chances[point.last_winnable] = 1.0
        if point.first_lost is not None:
            chances[point.first_lost] = chances[len(self.game.moves)] = 0.0
        return tuple(Prospect(count, chances[count]) for count in sorted(chances))

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Up to three, the costliest first."""
        found = filter(None, (losing_move(self.game, self._turning_point), *self._confirmed))
        ranked = sorted(found, key=lambda mistake: mistake.chance_after - mistake.chance_before)
        return tuple(ranked[:MOST_MISTAKES])

    def _chart(self) -> Self:
        size, sampled = _ROLLOUTS_PER_STRETCH // _CHART_SAMPLES, self._sampled
        for count in self._uncharted[:size]:
            states = islice(guesses(self.game.up_to(count).table, "chart"), _CHART_SAMPLES)
            sampled += (Prospect(count, fmean(map(chance, states))),)
        return replace(self, _uncharted=self._uncharted[size:], _sampled=sampled)

    def _run_heat(self) -> Self:
        heat = self._heats[0]
        now, later = self._suspects[: heat.per_stretch], self._suspects[heat.per_stretch :]
        costs = self._costs + tuple(
            (apparent_cost(self.game, count, heat.samples), count) for count in now
        )
        if later:
            return replace(self, _suspects=later, _costs=costs)
        worst = sorted(costs, reverse=True)[: heat.survivors]
        survivors = tuple(count for cost, count in worst if cost > 0)
        return replace(self, _suspects=survivors, _costs=(), _heats=self._heats[1:])

    def _confirm(self) -> Self:
        mistake = confirmed_mistake(self.game, self._suspects[0])
        confirmed = (*self._confirmed, mistake) if mistake else self._confirmed
        return replace(self, _suspects=self._suspects[1:], _confirmed=confirmed)

    def _most_stretches_left(self) -> int:
        left = ceil(len(self._uncharted) * _CHART_SAMPLES / _ROLLOUTS_PER_STRETCH)
        suspects, weighed = len(self._suspects), len(self._costs)
        for heat in self._heats:
            left += ceil(suspects / heat.per_stretch)
            suspects, weighed = min(suspects + weighed, heat.survivors), 0
        return left + suspects + self._turning_point.most_probes_left(self.game)
