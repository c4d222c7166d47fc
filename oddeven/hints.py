"""The coach's move. It is worked out from a `Table`, so it can't depend on an unturned card."""

from dataclasses import dataclass

from oddeven.choices import Choice, choice_made
from oddeven.coaching.advice import Advice, advise
from oddeven.coaching.chances import FEW, as_known
from oddeven.coaching.reasons import reasons
from oddeven.engine.free_cells import move_for
from oddeven.moves import Move
from oddeven.position import IllegalMoveError, why_over
from oddeven.table import Status, Table
from oddeven.wording import Phrase, sentences


@dataclass(frozen=True, slots=True)
class Hint:
    choice: Choice
    move: Move
    """The move that makes `choice` by hand."""
    reasons: tuple[Phrase, ...]
    """Two sentences: what to do, and the fact that decides it."""

    @property
    def why(self) -> str:
        """The reasons in English."""
        return sentences(self.reasons)


def hint(table: Table) -> Hint:
    """The same table always gets the same hint. Raises `IllegalMoveError` if the game is over."""
    if table.status is not Status.PLAYING:
        raise IllegalMoveError(why_over(table))
    state = as_known(table)
    if not (state.can_take and state.can_turn) or (state.top_fits and table.unturned > FEW):
        advice = Advice(state.can_take or not state.can_turn)
    else:
        advice = advise(table)
    move = move_for(table, advice.decision)
    return Hint(choice_made(table, move), move, reasons(table, move, advice))
