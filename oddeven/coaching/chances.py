"""Estimating the chance to win from what the player has seen, by guessing at the rest."""

import math
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self

from oddeven.cards import DEAL_SIZE
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.find_win import find_win
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.rollouts import rollout
from oddeven.table import Table

LATE = 10
"""With no more unturned cards than this, guesses are so alike that playing them out would measure
the quirks of the rule of thumb. Their second passes are solved instead."""
FEW = 2
"""With no more than this, every order of them is solved."""
_SOLVING_BEGINS = 20
"""From here to `LATE`, an estimate passes by degrees from the one method to the other."""
_PLAY_OUTS, _SOLVED_SAMPLES = 150, 20
_POSITIONS_PER_SAMPLE, _POSITIONS_PER_ORDER = 10_000, 60_000
_SECOND_LOOKS, _POSITIONS_PER_SECOND_LOOK = 2, 80_000
_CHANCE_IF_UNDECIDED = 0.5
"""About half of the second passes that a short search can't settle prove to be wins."""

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


class Sides(NamedTuple):
    """The chance to win after each side of a decision, on the same guesses."""

    take: float
    turn: float
    error: float
    """The standard error of their difference."""

    @classmethod
    def of(cls, pairs: Sequence[tuple[float, float]]) -> Self:
        takes, turns = zip(*pairs, strict=True)
        error = Estimate.of([take - turn for take, turn in pairs]).error
        return cls(statistics.fmean(takes), statistics.fmean(turns), error)

    def after(self, decision: bool) -> float:
        return self.take if decision else self.turn

    def gain(self, decision: bool) -> float:
        """What `decision` is worth over the other."""
        return self.after(decision) - self.after(not decision)


def is_open(table: Table) -> bool:
    """Whether the player can tell where every card lies. One unturned card is no secret."""
    return table.unturned <= 1


def as_known(table: Table) -> FreeCells:
    """The table over its stock if that has been seen, and else over the unturned cards, sorted."""
    return FreeCells.of(table, table.seen_stock or table.unseen_cards())


def guesses(table: Table, purpose: str) -> Iterator[FreeCells]:
    """A first-pass table over one fair shuffle of its unturned cards after another, without end.

    The same table and `purpose` give the same guesses in any process; another `purpose` gives
    independent ones.
    """
    state = as_known(table)
    draw = random.Random(purpose.encode() + state.waste + state.stock).random
    while True:
        # Twice as fast as `random.shuffle`.
        yield state._replace(stock=bytes(sorted(state.stock, key=lambda _: draw())))


def chance(guess: FreeCells) -> float:
    """One sample of the chance that good play wins from a table of the first pass."""
    return _CHANCE_BY_SCORE[rollout(guess)[0]]


def played_out(guess: FreeCells) -> tuple[float, float]:
    """One sample of the chance after taking, and after turning."""
    return chance(_taken(guess)), chance(guess.turn())


def sampled_sides(table: Table, purpose: str, samples: int) -> Sides:
    return Sides.of([played_out(guess) for guess in islice(guesses(table, purpose), samples)])


def solved_sides(table: Table) -> Sides:
    """For a decision that is `LATE`, but not yet open."""
    if table.unturned <= FEW:
        state, search = as_known(table), _LastTwo()
        taken = search.best(state.take()) if state.waste else search.after(state, _taken)
        turned = search.after(state, FreeCells.turn)
        return Sides(taken, turned, error=0.25 if search.left_undecided else 0.0)
    sample = list(islice(guesses(table, "solve"), _SOLVED_SAMPLES))
    pairs = {guess: _solved_pair(guess) for guess in set(sample)}
    return Sides.of([pairs[guess] for guess in sample])


def prospect(table: Table) -> float:
    """The chance that good play wins from a table that is not yet open."""
    if table.unturned <= FEW:
        return _LastTwo().best(as_known(table))
    sample = list(islice(_steady_guesses(table), _PLAY_OUTS))
    rough = statistics.fmean(map(chance, sample))
    weight = min(1, (_SOLVING_BEGINS - table.unturned) / (_SOLVING_BEGINS - LATE))
    if weight <= 0:
        return rough
    solved = _solved_share(sample[: math.ceil(_SOLVED_SAMPLES * (1 + weight) / 2)])
    return rough + weight * (solved - rough)


def can_win(state: FreeCells, positions: int) -> bool | None:
    """None if a short search can't tell."""
    try:
        return find_win(state, Budget(positions), thorough=False) is not None
    except UndecidedError:
        return None


def _steady_guesses(table: Table) -> Iterator[FreeCells]:
    """Fair guesses that keep their order from table to table, so that a chart doesn't jitter."""
    state, draw = as_known(table), random.Random("chart").random
    copies = [(card, state.stock[:at].count(card)) for at, card in enumerate(state.stock)]
    while True:
        places = [draw() for _ in range(DEAL_SIZE)]
        order = sorted((places[2 * card + copy], card) for card, copy in copies)
        yield state._replace(stock=bytes(card for _, card in order))


def _taken(guess: FreeCells) -> FreeCells:
    # With no waste, a reserve play takes the next stock card without looking at it.
    return (guess if guess.waste else guess.turn()).take()


def _solved_pair(guess: FreeCells) -> tuple[float, float]:
    """Taking and turning. A guess that leaves one of them undecided blames neither."""
    take, turn = (
        _wins_from_redeal(s, _POSITIONS_PER_SAMPLE) for s in (_taken(guess), guess.turn())
    )
    if take is None or turn is None:
        take = turn = turn if take is None else take
    return _as_chance(take), _as_chance(turn)


def _solved_share(sample: Sequence[FreeCells]) -> float:
    """Guesses that are alike go undecided together. If many do, a few speak for the rest."""
    verdicts = {guess: _wins_from_redeal(guess, _POSITIONS_PER_SAMPLE) for guess in set(sample)}
    undecided = [guess for guess in sample if verdicts[guess] is None]
    presumed = _CHANCE_IF_UNDECIDED
    if 3 * len(undecided) >= len(sample):
        presumed = statistics.fmean(
            _as_chance(_wins_from_redeal(guess, _POSITIONS_PER_SECOND_LOOK))
            for guess in undecided[:_SECOND_LOOKS]
        )
    wins = sum(verdicts[guess] is True for guess in sample)
    return (wins + presumed * len(undecided)) / len(sample)


def _wins_from_redeal(guess: FreeCells, positions: int) -> bool | None:
    """The rule of thumb, which can't peek, plays out the first pass, and a search the second."""
    score, plan = rollout(guess)
    if score == DEAL_SIZE:
        return True
    for decision in plan:
        if not (guess.redeals_left and guess.stock):
            break
        guess = guess.after(decision)
    return can_win(guess, positions)


@dataclass
class _LastTwo:
    """Exact chances with two cards unturned, as far as the searches settle them."""

    left_undecided: bool = False

    def best(self, state: FreeCells) -> float:
        """From taking any number of cards before turning one."""
        best = self.after(state, FreeCells.turn)
        while best < 1 and state.can_take:
            state = state.take()
            best = max(best, self.after(state, FreeCells.turn))
        return best

    def after(self, state: FreeCells, move: Callable[[FreeCells], FreeCells]) -> float:
        """For a `move` that shows one of the two."""
        outcomes = {move(state._replace(stock=stock)) for stock in (state.stock, state.stock[::-1])}
        verdicts = [can_win(outcome, _POSITIONS_PER_ORDER) for outcome in outcomes]
        self.left_undecided |= None in verdicts
        return statistics.fmean(map(_as_chance, verdicts))


def _as_chance(verdict: bool | None) -> float:
    return _CHANCE_IF_UNDECIDED if verdict is None else float(verdict)
