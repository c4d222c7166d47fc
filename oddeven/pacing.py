"""How many moves one press makes: the paces, Skip and Finish.

Each decision here is taken from the `Table`, so none depends on an unturned card.
"""

from enum import StrEnum

from oddeven.choices import finish
from oddeven.game import Step
from oddeven.moves import FLIP, PLAY_WASTE, Move, Pile
from oddeven.position import Position
from oddeven.table import RUNS, Table, fitting_pile

__all__ = ["PREVIEW", "Pace", "finish", "press", "skip", "skip_stop"]

PREVIEW = 6

SOON = 2
"""A card is wanted soon if at most this many that are not in the reserve must go up before it."""


class Pace(StrEnum):
    CLASSIC = "classic"
    """Nothing moves unless pressed."""
    QUICK = "quick"
    """A flip is made whenever it is the only legal move."""
    TURBO = "turbo"
    """Also, a fitting waste card goes up, unless it might be better to play its twin there."""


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

    A card that turbo puts up by itself ends the skip only if it frees a slot when none was
    free. In the second pass, no choice is passed beyond the `PREVIEW`. Raises `IllegalMoveError` if
    the stock is empty.
    """
    had_a_slot = bool(position.table.reserve_plays())
    step: Step = ()
    while True:
        moves = press(position, FLIP, pace)
        position, step = position.after(moves), step + moves
        table = position.table
        if not table.stock_size or table.fits(table.waste_top):
            return step
        out_of_sight = table.pass_number == 2 and step.count(FLIP) >= PREVIEW
        if table.reserve_plays() and (not had_a_slot or out_of_sight or _may_be_worth_it(table)):
            return step


def skip_stop(table: Table, pace: Pace) -> int | None:
    """How many cards Skip will turn; None unless the order of the stock has been seen."""
    if not table.seen_stock:
        return None
    return skip(Position(table, table.seen_stock), pace).count(FLIP)


def _automatic(table: Table, pace: Pace) -> Move | None:
    if pace is Pace.CLASSIC:
        return None
    if pace is Pace.TURBO and _is_safe_to_put_up(table):
        return PLAY_WASTE
    return FLIP if table.legal_moves() == (FLIP,) else None


def _is_safe_to_put_up(table: Table) -> bool:
    """Whether the waste's top card fits, and nothing that the player knows speaks against it."""
    top = table.waste_top
    if top is None or top in table.reserve or (pile := fitting_pile(table.heights, top)) is None:
        return False
    other = Pile(1 - pile)
    twins_place = RUNS[other].index(top.rank)
    if table.unturned > 1 or table.height(top.suit, other) > twins_place:
        return True
    # The twin is not yet up. This card had better wait if the twin can still come off the stock,
    # or if the other foundation, having further to run from there, has more use for it.
    twin_to_come = table.pass_number == 1 or top in table.seen_stock
    return not twin_to_come and table.height(top.suit, pile) < twins_place


def _may_be_worth_it(table: Table) -> bool:
    """Whether the rule would spend a slot on the waste's top card, or a bolder player might."""
    top = table.waste_top
    if top is None or top in table.reserve:
        return False
    choice_of_slots = len({table.card_for(move) for move in table.reserve_plays()}) > 1
    bolder = SOON if choice_of_slots or table.pass_number == 2 else 0
    allowed = 1 if table.pass_number == 1 else min(table.free_slots, 3)
    return table.missing_before(top) <= max(allowed, bolder)
