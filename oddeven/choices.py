"""The game as two buttons: take the waste's top card or leave it, and play on to the next choice.

Where a press stops is decided from the `Table`, so it never depends on an unturned card.
"""

from collections.abc import Callable
from enum import StrEnum

from oddeven.cards import DECK, Deal
from oddeven.engine.fast_strategies import winning_line
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, move_for
from oddeven.engine.stops import unasked
from oddeven.game import Game, Step
from oddeven.moves import Move
from oddeven.position import IllegalMoveError, Position, why_over
from oddeven.table import Status, Table
from oddeven.three_steps import Offer
from oddeven.wording import Phrase

STOPS = Phrase(
    "The bot stops when you have a free slot for a card that needs one or two others, at the "
    "redeal, and at every real choice once all the cards are known."
)


class Choice(StrEnum):
    TAKE = "take"
    """The waste's top card goes up if it fits, and otherwise into a free slot."""
    LEAVE = "leave"
    """The next card is turned onto it. With the stock empty, this is the redeal."""


def allows(table: Table, choice: Choice) -> bool:
    """Whether `choice` can be made. With no card on offer, either turns the next."""
    if choice is Choice.LEAVE:
        return bool(table.stock_size) or table.can_redeal
    if not table.waste:
        return table.status is Status.PLAYING
    return table.fits(table.waste_top) or bool(table.reserve_plays())


def choice_made(table: Table, move: Move) -> Choice:
    """The choice that a move by hand amounts to: any play takes, and a flip or redeal leaves."""
    return Choice.TAKE if move.is_play else Choice.LEAVE


def is_stop(table: Table) -> bool:
    """Whether a press that reaches `table` stops there to ask. One also stops for Finish."""
    return bool(table.waste) and table.status is Status.PLAYING and _unasked(table) is None


def press(position: Position, choice: Choice) -> Step:
    """The moves that make `choice` and play on to the next stop. Raises `IllegalMoveError`."""
    table = position.table
    if not allows(table, choice):
        raise IllegalMoveError(_why_not(table, choice))
    takes = choice is Choice.TAKE if table.waste else not table.stock_size
    decision: bool | None = TAKE if takes else TURN
    step = []
    while decision is not None:
        step.append(move_for(position.table, decision))
        position = position.play(step[-1])
        decision = None if finish(position) else _unasked(position.table)
        if decision is None and not takes and _is_asked_again(table, position.table):
            decision = TURN
    return tuple(step)


def finish(position: Position) -> Step | None:
    """The rest of the game, if no card is secret and playing whatever fits wins it."""
    if position.table.unturned:
        return None
    return winning_line(position, patient=False) or None


def play_by(position: Position, takes: Callable[[Table], bool]) -> tuple[Step, ...]:
    """The presses to the end of the game, of a player who presses Finish when it is on offer.

    `takes` is asked whenever both Take and Leave can be pressed.
    """
    steps = []
    while (table := position.table).status is Status.PLAYING:
        choices = [choice for choice in Choice if allows(table, choice)]
        choice = choices[0] if table.waste and len(choices) > 1 and takes(table) else choices[-1]
        steps.append(finish(position) or press(position, choice))
        position = position.after(steps[-1])
    return tuple(steps)


def played_by(deal: Deal, takes: Callable[[Table], bool]) -> Game:
    """The whole game that `play_by` plays on `deal`."""
    return Game(deal, play_by(Position.dealt(deal), takes))


def _unasked(table: Table) -> bool | None:
    # Any cards will do for the stock, since only their number counts.
    return unasked(FreeCells.of(table, DECK[:1] * table.stock_size))


def _is_asked_again(left: Table, table: Table) -> bool:
    """Whether the card that was left is back on offer, with nothing changed that bears on it.

    Once every card is known this is False, since the card that would cover it has changed.
    """
    is_back = bool(table.waste) and table.waste == left.waste
    return is_back and table.unturned > 1 and Offer.on(table) == Offer.on(left)


def _why_not(table: Table, choice: Choice) -> Phrase:
    if table.status is not Status.PLAYING:
        return why_over(table)
    if choice is Choice.LEAVE:
        return Phrase("The stock is empty, and there is nothing left to turn")
    return Phrase("{card} doesn't fit, and you have no free slot for it")(card=table.waste_top)
