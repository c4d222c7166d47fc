"""How hard a puzzle is: how seldom a crowd of imperfect players would solve it.

At each choice a player of the crowd leans towards what the rule says, the more so the clearer the
count, and may notice that a move loses: the sooner it would leave them stuck, the more likely. A
puzzle is small, so each one's chance is worked out exactly.
"""

import math
from collections.abc import Sequence
from functools import cache

from oddeven.engine.free_cells import FreeCells
from oddeven.engine.rollouts import taking_wins

_CROWD = ((0.5, 2), (0.5, 5), (0.5, 10), (1.2, 5))
"""Each player's boldness, in cards needed beyond their free slots, and foresight, in moves."""
_SHARPNESS = 2.5
_SLIPS = 0.05

_MIDDLE, POINTS = 1200, 250
"""The grade that the crowd solves half the time, and the rise that divides its odds by e."""


def grade(start: FreeCells) -> int:
    """The rating of a player who solves this puzzle half the time. It must be winnable."""

    @cache
    def outlook(state: FreeCells) -> tuple[float, Sequence[float]]:
        """The most moves before a dead end, infinite if there is a win; each player's chance."""
        if taking_wins(state):
            return math.inf, [1.0] * len(_CROWD)
        onward = [outlook(state.take())] if state.can_take else []
        onward += [outlook(state.turn())] if state.can_turn and not state.top_fits else []
        lasts, chances = max(onward, default=(-1, [0.0] * len(_CROWD)))
        if lasts < math.inf or len(onward) == 1:
            return lasts + 1, chances
        (take_lasts, if_taken), (turn_lasts, if_turned) = onward
        chances = []
        for (boldness, foresight), taken, turned in zip(_CROWD, if_taken, if_turned, strict=True):
            leaning = _leaning(state, boldness)
            takes = leaning * _unnoticed(take_lasts, foresight)
            turns = (1 - leaning) * _unnoticed(turn_lasts, foresight)
            chances.append((takes * taken + turns * turned) / (takes + turns))
        return lasts, chances

    solved = sum(outlook(start)[1]) / len(_CROWD)
    solved = min(solved, 1 - _SLIPS / 2)
    return round(_MIDDLE + POINTS * math.log((1 - solved) / solved))


def _unnoticed(lasts: float, foresight: int) -> float:
    return 1 - math.exp(-(1 + lasts) / foresight)


def _leaning(state: FreeCells, boldness: float) -> float:
    """How likely a player is to take the waste's top card, at first sight."""
    excess = state.top_needs - state.free - boldness
    return _SLIPS + (1 - 2 * _SLIPS) / (1 + math.exp(_SHARPNESS * excess))
