"""Puzzle ratings. To OpenSkill, a first try is a match between the player and the puzzle."""

import math

from openskill.models import BradleyTerryFull

from oddeven.practice.difficulty import POINTS
from storage.practice import Rating

FIRST = Rating(1500, 300)
_GRADE_DEVIATION = 50
# With this beta, a lead of POINTS multiplies the odds by e, as it does in a puzzle's grade. Tau
# keeps a settled rating free to follow a player who improves.
_MODEL = BradleyTerryFull(beta=POINTS / math.sqrt(2), tau=15, gamma=lambda *_, **__: 1.0)


def grade_for(rating: Rating) -> int:
    """The grade of a puzzle that the player solves two times in three."""
    return round(rating.value - POINTS * math.log(2))


def after(rating: Rating, grade: int, *, solved: bool) -> Rating:
    player, puzzle = _MODEL.rating(*rating), _MODEL.rating(grade, _GRADE_DEVIATION)
    ((player,), _) = _MODEL.rate([[player], [puzzle]], scores=[float(solved), float(not solved)])
    return Rating(round(player.mu), round(player.sigma))
