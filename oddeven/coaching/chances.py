"""The chance to win by what the player has seen, found by guessing at the rest.

A formula plays each guess out, and where that is too rough the guess is solved. A search that runs
out leaves a gap in the `Chance` instead of a number.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice
from statistics import fmean
from typing import Self

from oddeven.cards import DEAL_SIZE
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.find_win import find_win
from oddeven.engine.free_cells import TAKE, TURN, FreeCells
from oddeven.engine.rollouts import rollout
from oddeven.table import Table

FEW = 2
"""With no more unturned cards than this, every order of them is solved."""
SOLVED_FROM = 20
"""With no more unturned cards than this, `chance` always solves its guesses."""
_CHECKED_FROM, _REFUTED_BY = 36, 0.3
"""Play-outs can't tell a jam from a slow start. So from this many unturned cards the guesses are
solved too, and those stand instead if they do worse by this much."""
_PLAY_OUTS, _SOLVED_GUESSES = 128, 20
_POSITIONS_TO_SOLVE, _POSITIONS_IF_CAREFUL = 1_200_000, 4_000_000
_LAST_CARDS, _POSITIONS_TO_MEND, _POSITIONS_TO_MEND_NOW = 6, 25_000, 100_000
_SEARCHES_PER_BUDGET = 8
"""One search may use up this part of a budget, so that a hard guess leaves room for others."""
_NEGLIGIBLE = 0.16
"""The share of guesses that may stay undecided. It is within the error of sampling them."""

# A second pass can be solved, so a good player wins many that the formula loses, and the more often
# the higher its score. The curve is fitted to the solver's verdicts, and a benchmark checks it.
_EVEN_ODDS_SCORE, _SCORE_PER_LOG_ODDS = 63, 6
_CHANCE_BY_SCORE = (
    *(
        1 / (1 + math.exp((_EVEN_ODDS_SCORE - score) / _SCORE_PER_LOG_ODDS))
        for score in range(DEAL_SIZE)
    ),
    1.0,
)


@dataclass(frozen=True, slots=True)
class Chance:
    """A chance to win that lies between two bounds. It is no number, and has no arithmetic."""

    low: float
    """The chance if every undecided search would have ended in a loss."""
    high: float
    """The chance if every undecided search would have ended in a win."""

    @classmethod
    def mean(cls, chances: Sequence[Self]) -> Self:
        return cls(fmean(each.low for each in chances), fmean(each.high for each in chances))

    @property
    def known(self) -> float | None:
        """The share of wins among the decided guesses, or None if too many are undecided."""
        gap = self.high - self.low
        return None if gap > _NEGLIGIBLE else round(self.low / (1 - gap), 4)


WON, LOST, NOT_KNOWN = Chance(1.0, 1.0), Chance(0.0, 0.0), Chance(0.0, 1.0)


def is_open(table: Table) -> bool:
    """Whether the player can tell where every card lies. One unturned card is no secret."""
    return table.unturned <= 1


def as_known(table: Table) -> FreeCells:
    """The table with its real stock if that has been seen, or else its unturned cards, sorted."""
    return FreeCells.of(table, table.seen_stock or table.unseen_cards())


def chance(table: Table, decision: bool | None = None, *, careful: bool = False) -> Chance:
    """The chance that good play wins from a table that is not open, starting with `decision`."""
    budget = late_budget(careful)
    if table.unturned <= FEW:
        return _at_best(as_known(table), budget)
    if table.unturned <= SOLVED_FROM:
        return _solved_share(table, decision, budget)
    sample = islice(guesses(table, "chart"), _PLAY_OUTS)
    rough = Chance.mean([played_out(guess, decision) for guess in sample])
    if table.unturned > _CHECKED_FROM:
        return rough
    checked = _solved_share(table, decision, Budget(_POSITIONS_TO_SOLVE))
    return checked if checked.high < rough.low - _REFUTED_BY else rough


def late_budget(careful: bool) -> Budget:
    """What one table's guesses may spend: about a second, or more where a move is at stake."""
    return Budget(_POSITIONS_IF_CAREFUL if careful else _POSITIONS_TO_SOLVE)


def guesses(table: Table, purpose: str) -> Iterator[FreeCells]:
    """Yields a first-pass table endlessly, each time with its unturned cards reshuffled.

    For one `purpose`, the cards keep their order from table to table and in any process, so that
    a chart doesn't jitter. Another `purpose` gives independent guesses.
    """
    state, draw = as_known(table), random.Random(purpose).random
    copies = [2 * card + state.stock[:at].count(card) for at, card in enumerate(state.stock)]
    while True:
        places = [draw() for _ in range(DEAL_SIZE)]
        order = sorted(copies, key=places.__getitem__)
        yield state._replace(stock=bytes([copy // 2 for copy in order]))


def played_out(guess: FreeCells, decision: bool | None) -> Chance:
    """Estimates one guess by the score that the formula ends on."""
    estimate = _CHANCE_BY_SCORE[rollout(_after(guess, decision))[0]]
    return Chance(estimate, estimate)


def solved(table: Table, decisions: Sequence[bool | None], budget: Budget) -> list[list[Chance]]:
    """The outcome of each decision on one guess after another, for as long as `budget` lasts."""
    found: dict[FreeCells, list[Chance]] = {}
    samples = []
    for guess in islice(guesses(table, "solve"), _SOLVED_GUESSES):
        if guess not in found:
            if budget.left < len(decisions) * budget.limit // _SEARCHES_PER_BUDGET:
                break
            found[guess] = [_solved_guess(_after(guess, each), budget) for each in decisions]
        samples.append(found[guess])
    return samples


def exactly(state: FreeCells, decision: bool, budget: Budget) -> Chance:
    """The chance after `decision` and the best play, over every order of a `FEW` cards."""
    if decision is TAKE and state.waste:
        return _at_best(state.take(), budget)
    shown = [_after(state._replace(stock=order), decision) for order in _each_first(state.stock)]
    if len(state.stock) > 2:
        return Chance.mean([_at_best(each, budget) for each in shown])
    return Chance.mean([_one_search(each, budget) for each in shown])


def outcome(state: FreeCells, budget: Budget) -> Chance:
    """Solves `state`, whose stock is taken as known."""
    try:
        return LOST if find_win(state, budget, thorough=False) is None else WON
    except UndecidedError:
        return NOT_KNOWN


def _one_search(state: FreeCells, budget: Budget) -> Chance:
    with budget.share(budget.limit // _SEARCHES_PER_BUDGET) as share:
        return outcome(state, share)


def _solved_share(table: Table, decision: bool | None, budget: Budget) -> Chance:
    return Chance.mean([only for (only,) in solved(table, [decision], budget)])


def _at_best(state: FreeCells, budget: Budget) -> Chance:
    turned = exactly(state, TURN, budget)
    if turned == WON or not state.can_take:
        return turned
    taken = exactly(state, TAKE, budget)
    return Chance(max(turned.low, taken.low), max(turned.high, taken.high))


def _each_first(stock: bytes) -> list[bytes]:
    return [stock[at:] + stock[:at] for at in range(len(stock))]


def _after(guess: FreeCells, decision: bool | None) -> FreeCells:
    if decision is TAKE and not guess.waste:
        guess = guess.turn()  # A reserve play then takes the next stock card without seeing it.
    return guess if decision is None else guess.after(decision)


def _solved_guess(guess: FreeCells, budget: Budget) -> Chance:
    """The formula, which can't peek, plays out the first pass, and a search the second.

    The formula plays the pass's last cards badly, and by then their order is of little help. So
    if its line finds no win, a short search may mend it from there.
    """
    score, plan = rollout(guess)
    if score == DEAL_SIZE:
        return WON
    line = accumulate(plan, FreeCells.after, initial=guess)
    last_cards = next(state for state in line if len(state.stock) <= _LAST_CARDS)
    found = _one_search(next(s for s in chain([last_cards], line) if not s.stock), budget)
    if found == WON or len(guess.stock) > SOLVED_FROM:
        return found
    most = _POSITIONS_TO_MEND_NOW if last_cards is guess else _POSITIONS_TO_MEND
    with budget.share(most) as share:
        return WON if outcome(last_cards, share) == WON else found
