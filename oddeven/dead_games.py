"""Telling a player that a game can no longer be won, where it last could be, and ending it."""

from functools import partial
from itertools import permutations

from oddeven.cards import DEAL_SIZE
from oddeven.choices import play_by
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.bitmasks import RAISED_GENEROUSLY
from oddeven.engine.exhaustive import generous, search_all
from oddeven.engine.free_cells import FreeCells, line_for
from oddeven.engine.rollouts import improve, rollout
from oddeven.game import Game, Step
from oddeven.hindsight import hindsight
from oddeven.position import Position
from oddeven.table import Table
from oddeven.three_steps import steps_take

_POSITIONS_PER_PRESS = 10_000
_POSITIONS_FOR_SCORE = 20_000_000
"""Far more than two levels of nested play-outs use."""
_MOST_UNTURNED = 3
"""With more, there are too many orders of them to rule out within a press."""


def is_in_doubt(table: Table) -> bool:
    """Whether `is_proved_lost` would have to search. If not, its answer is False."""
    return table.unturned <= _MOST_UNTURNED and all(
        rollout(state)[0] < DEAL_SIZE for state in _every_order(table)
    )


def is_proved_lost(table: Table) -> bool:
    """Whether no play wins, however the unturned cards lie.

    False means only that there is no short proof.
    """
    if not is_in_doubt(table):
        return False
    budget, states = Budget(_POSITIONS_PER_PRESS), map(generous, _every_order(table))
    try:
        return all(search_all(state, RAISED_GENEROUSLY, budget) is None for state in states)
    except UndecidedError:
        return False


def last_chance(game: Game) -> int | None:
    """The move count of the last table that the player saw and from which a win was found.

    It is the table that Hindsight shows, or None if no win was found even from the deal.
    """
    winnable = hindsight(game).last_winnable
    return None if winnable is None else game.last_shown(winnable)


def play_it_out(position: Position) -> Step:
    """The rest of a lost game, for the best score that is found. It depends on nothing else.

    The score is never below that of the three steps, or of the first one or two of them.
    """
    state = FreeCells.of(position.table, position.stock)
    lines = [line_for(position, improve(state, 2, Budget(_POSITIONS_FOR_SCORE))[1])]
    lines += (sum(play_by(position, partial(steps_take, steps=n)), ()) for n in (1, 2, 3))
    return max(lines, key=lambda line: position.after(line).table.score)


def _every_order(table: Table) -> list[FreeCells]:
    orders = set(permutations(table.unseen_cards())) if table.unturned else {table.seen_stock}
    return [FreeCells.of(table, stock) for stock in sorted(orders)]
