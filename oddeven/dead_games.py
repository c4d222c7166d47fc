"""Telling a player that a game can no longer be won, and where it last could be."""

from itertools import permutations

from oddeven.cards import DEAL_SIZE
from oddeven.coaching.turning_point import TurningPoint
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.bitmasks import RAISED_GENEROUSLY
from oddeven.engine.exhaustive import generous, search_all
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.rollouts import rollout
from oddeven.game import Game
from oddeven.table import Table

_POSITIONS_PER_PRESS = 10_000
_MOST_UNTURNED = 3
"""With more, there are too many orders of them to rule out within a press."""
_POSITIONS_PER_PROBE = 150_000


def is_proved_lost(table: Table) -> bool:
    """Whether no play wins, however the unturned cards lie. Quick enough to ask at every press.

    False means only that there is no short proof.
    """
    if table.unturned > _MOST_UNTURNED:
        return False
    orders = sorted(set(permutations(table.unseen_cards()))) if table.unturned else []
    states = [FreeCells.of(table, stock) for stock in orders or [table.seen_stock]]
    if any(rollout(state)[0] == DEAL_SIZE for state in states):
        return False
    budget = Budget(_POSITIONS_PER_PRESS)
    try:
        return all(search_all(generous(s), RAISED_GENEROUSLY, budget) is None for s in states)
    except UndecidedError:
        return False


def last_chance(game: Game) -> int | None:
    """The move count of the last table that the player saw and from which a win was found.

    It sees every card, and may take a few seconds. None if no win was found even from the deal.
    """
    winnable = TurningPoint.within(game).found(game, _POSITIONS_PER_PROBE).last_winnable
    return None if winnable is None else game.last_shown(winnable)
