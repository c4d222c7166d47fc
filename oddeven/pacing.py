"""How many moves one press makes: the paces, Skip and Finish.

Each decision here is taken from the `Table`, so none depends on an unturned card.
"""

from enum import StrEnum

from oddeven.engine.fast_strategies import winning_line
from oddeven.game import Step
from oddeven.moves import FLIP, PLAY_WASTE, Move
from oddeven.position import Position
from oddeven.table import Table

PREVIEW = 6
"""How many cards of the second pass's stock the board shows."""

SOON = 2
"""A card is wanted soon if at most this many that are not in the reserve must go up before it."""


class Pace(StrEnum):
    CLASSIC = "classic"
    """Nothing moves unless pressed."""
    QUICK = "quick"
    """A flip is made whenever it is the only legal move."""
    TURBO = "turbo"
    """Also, a fitting waste card goes up, unless its twin is in the reserve."""


def press(position: Position, move: Move, pace: Pace) -> Step:
    """`move`, and whatever `pace` then does. Raises `IllegalMoveError`."""
    step = [move]
    position = position.play(move)
    while automatic := _automatic(position.table, pace):
        step.append(automatic)
        position = position.play(automatic)
    return tuple(step)


def skip(position: Position, pace: Pace) -> Step:
    """Flips, each with whatever `pace` then does, until a card is worth stopping for.

    A card that turbo puts up by itself leaves nothing to decide, so it does not end the skip.
    Raises `IllegalMoveError` if the stock is empty.
    """
    step: Step = ()
    while True:
        moves = press(position, FLIP, pace)
        position, step = position.after(moves), step + moves
        if _worth_a_stop(position.table):
            return step


def skip_stop(table: Table, pace: Pace) -> int | None:
    """How many cards Skip will turn; None unless the order of the stock has been seen."""
    if not table.seen_stock:
        return None
    return skip(Position(table, table.seen_stock), pace).count(FLIP)


def finish(position: Position) -> Step | None:
    """The rest of the game, if no card is secret and playing whatever fits wins it."""
    if position.table.unturned:
        return None
    return winning_line(position, patient=False) or None


def _automatic(table: Table, pace: Pace) -> Move | None:
    if pace is Pace.CLASSIC:
        return None
    if pace is Pace.TURBO and table.fits(table.waste_top) and table.waste_top not in table.reserve:
        return PLAY_WASTE
    return FLIP if table.legal_moves() == (FLIP,) else None


def _worth_a_stop(table: Table) -> bool:
    top = table.waste_top
    if not table.stock_size or table.fits(top):
        return True
    return top is not None and bool(table.reserve_plays()) and table.missing_before(top) <= SOON
