"""Judging one move by what the player knew when they made it."""

from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from oddeven.coaching.chances import Estimate, chance, guesses
from oddeven.coaching.reasons import reason
from oddeven.coaching.turning_point import TurningPoint
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.find_win import find_win
from oddeven.engine.free_cells import FreeCells, move_for
from oddeven.game import Game
from oddeven.moves import Move
from oddeven.table import Table

_CONFIRMING_SAMPLES = 600
_CERTAIN = 3.5
"""Standard errors. Noise alone gets this far about once in 4,000 tries."""
_WORTH_TELLING = 0.02
_FEWEST_UNTURNED = 8
"""With fewer, the guesses are so alike that playing them out measures the quirks of the rule of
thumb. They are solved instead, which so late in the first pass is within reach."""
_SOLVED_SAMPLES, _POSITIONS_PER_SAMPLE = 48, 15_000


@dataclass(frozen=True, slots=True)
class Mistake:
    move_count: int
    """The moves before it: it was made at ``game.up_to(move_count)``."""
    played: Move
    better: Move
    why: str
    """One sentence in favour of `better`."""
    chance_before: float
    """The chance to win with `better`."""
    chance_after: float
    """The chance to win with `played`, before any card that it turned was seen."""


def is_a_gamble(table: Table, played: Move) -> bool:
    """Whether `played` was a real choice, made while cards were still unturned."""
    if not table.unturned:
        return False
    state = FreeCells.of(table, ())
    return not state.top_fits if played.is_play else state.can_take


def apparent_cost(game: Game, move_count: int, samples: int) -> float:
    """The chance that a gamble seems to have given up. Noisy: good only for picking suspects."""
    sides = _sides(game, move_count, samples, f"suspect {samples}")
    return fmean(chance(other) - chance(played) for other, played in sides)


def confirmed_mistake(game: Game, move_count: int) -> Mistake | None:
    """The gamble as a mistake, if it clearly is one on guesses that had no part in suspecting it.

    The worst-looking of a hundred moves looks bad partly by luck, so those samples can't be reused.
    """
    table, played = game.up_to(move_count).table, game.moves[move_count]
    if table.unturned < _FEWEST_UNTURNED:
        sides = _sides(game, move_count, _SOLVED_SAMPLES, "confirm")
        solved = {side: _solved(*side) for side in set(sides)}
        pairs = [solved[side] for side in sides]
    else:
        sides = _sides(game, move_count, _CONFIRMING_SAMPLES, "confirm")
        pairs = [(chance(other), chance(own)) for other, own in sides]
    cost = Estimate.of([other - own for other, own in pairs])
    if cost.mean < max(_WORTH_TELLING, _CERTAIN * cost.error):
        return None
    better = move_for(table, not played.is_play)
    before = fmean(other for other, _ in pairs)
    why = f"{reason(table, better)}."
    return Mistake(move_count, played, better, why, before, before - cost.mean)


def losing_move(game: Game, point: TurningPoint) -> Mistake | None:
    """The move that turned a proved win into a proved loss, if `point` has pinned one down."""
    count = point.last_winnable
    if count is None or point.first_lost != count + 1:
        return None
    better = point.line[0]
    why = f"{reason(game.up_to(count).table, better)}; it was the last chance to win."
    return Mistake(count, game.moves[count], better, why, 1.0, 0.0)


def _sides(
    game: Game, move_count: int, samples: int, purpose: str
) -> list[tuple[FreeCells, FreeCells]]:
    """For each guess, the state after the other side of the decision and after the one played."""
    sides = []
    for guess in islice(guesses(game.up_to(move_count).table, purpose), samples):
        # With no waste, a reserve play takes the next stock card without looking at it.
        taken, turned = (guess if guess.waste else guess.turn()).take(), guess.turn()
        sides.append((turned, taken) if game.moves[move_count].is_play else (taken, turned))
    return sides


def _solved(other: FreeCells, played: FreeCells) -> tuple[float, float]:
    """1 for a side that can be won and 0 for one that can't. An unsettled guess blames neither."""

    def wins(state: FreeCells) -> float:
        return float(find_win(state, Budget(_POSITIONS_PER_SAMPLE)) is not None)

    try:
        return wins(other), wins(played)
    except UndecidedError:
        return chance(played), chance(played)
