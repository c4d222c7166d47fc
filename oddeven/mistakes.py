"""Judging one move by what the player knew when they made it."""

from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from oddeven.chances import Estimate, chance, guesses
from oddeven.game import Game
from oddeven.layout import Layout, move_for
from oddeven.moves import Move
from oddeven.reasons import reason
from oddeven.table import Table
from oddeven.turning_point import TurningPoint

_CONFIRMING_SAMPLES = 600
_CERTAIN = 3.5
"""Standard errors. Noise alone gets this far about once in 4,000 tries."""
_WORTH_TELLING = 0.02
_FEWEST_UNTURNED = 8
"""With fewer, the guesses are so alike that they measure the quirks of the rule of thumb."""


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
    """Whether `played` was a real choice, made among enough unturned cards to sample."""
    if table.unturned < _FEWEST_UNTURNED:
        return False
    layout = Layout.of(table, ())
    return not layout.top_fits if played.is_play else layout.can_take


def apparent_cost(game: Game, move_count: int, samples: int) -> float:
    """The chance that a gamble seems to have given up. Noisy: good only for picking suspects."""
    pairs = _compare(game, move_count, samples, f"suspect {samples}")
    return fmean(other - played for other, played in pairs)


def confirmed_mistake(game: Game, move_count: int) -> Mistake | None:
    """The gamble as a mistake, if it clearly is one on guesses that had no part in suspecting it.

    The worst-looking of a hundred moves looks bad partly by luck, so those samples can't be reused.
    """
    pairs = _compare(game, move_count, _CONFIRMING_SAMPLES, "confirm")
    cost = Estimate.of([other - played for other, played in pairs])
    if cost.mean < max(_WORTH_TELLING, _CERTAIN * cost.error):
        return None
    table, played = game.up_to(move_count).table, game.moves[move_count]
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


def _compare(game: Game, move_count: int, samples: int, purpose: str) -> list[tuple[float, float]]:
    """For each guess, the chance after the other side of the decision and after the one played."""
    pairs = []
    for guess in islice(guesses(game.up_to(move_count).table, purpose), samples):
        # With no waste, a reserve play takes the next stock card without looking at it.
        taken = chance((guess if guess.waste else guess.turn()).take())
        turned = chance(guess.turn())
        pairs.append((turned, taken) if game.moves[move_count].is_play else (taken, turned))
    return pairs
