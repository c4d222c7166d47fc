"""Rules of thumb that a person can follow. They see only the table."""

from collections.abc import Callable
from dataclasses import replace

from oddeven.cards import Card
from oddeven.engine.free_cells import TAKE, move_for
from oddeven.moves import PLAY_SLOT, PLAY_WASTE, Move
from oddeven.position import Position
from oddeven.table import Status, Table, fitting_pile
from oddeven.three_steps import rule_takes

Strategy = Callable[[Table], Move]
"""Chooses a legal move on a table whose game is not over."""


def greedy(table: Table) -> Move:
    """Plays whatever fits, the reserve before the waste; else flips or redeals."""
    return table.legal_moves()[0]


def patient(table: Table) -> Move:
    """Holds a playable reserve card until the waste shows a card worth pulling in."""
    moves, top = table.legal_moves(), table.waste_top
    if PLAY_WASTE in moves:
        return PLAY_SLOT[table.reserve.index(top)] if top in table.reserve else PLAY_WASTE
    if moves[-1].is_play:
        return moves[0]  # Nothing is left to turn.
    playable = dict.fromkeys(card for card in table.reserve if card and table.fits(card))
    if top and playable:
        missing = {card: _imagine_played(table, card).missing_before(top) for card in playable}
        best = min(missing, key=missing.__getitem__)
        if missing[best] <= len(playable) + table.pass_number - 1:
            return PLAY_SLOT[table.reserve.index(best)]
    return moves[-1]


def taught(table: Table) -> Move:
    """Plays step 1 by hand. With nothing left to turn, it plays whatever fits."""
    turn = table.legal_moves()[-1]
    return move_for(table, TAKE) if turn.is_play or rule_takes(table) else turn


def play_out(position: Position, strategy: Strategy) -> tuple[Move, ...]:
    """The moves that `strategy` makes from `position` to the end of the game."""
    moves = []
    while position.table.status is Status.PLAYING:
        moves.append(strategy(position.table))
        position = position.play(moves[-1])
    return tuple(moves)


def _imagine_played(table: Table, card: Card) -> Table:
    """`table` with a reserve card moved up and its slot not yet refilled."""
    reserve, heights = list(table.reserve), list(table.heights)
    pile = fitting_pile(heights, card)
    assert pile is not None
    heights[2 * card.suit + pile] += 1
    reserve[reserve.index(card)] = None
    return replace(table, reserve=tuple(reserve), heights=tuple(heights))
