"""The coach's move. It is worked out from a `Table`, so it can't depend on an unturned card."""

from dataclasses import dataclass
from itertools import islice

from oddeven.coaching.chances import Estimate, chance, guesses
from oddeven.coaching.reasons import reason
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.find_win import find_win
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, move_for
from oddeven.engine.rollouts import improve, rollout
from oddeven.moves import Move
from oddeven.position import IllegalMoveError, why_over
from oddeven.table import Status, Table
from oddeven.wording import Phrase, sentences

_BATCH, _MOST_SAMPLES = 32, 256
_CLEAR = 2.0
"""Standard errors between the two sides at which a decision needs no more samples."""
_BENEFIT_OF_DOUBT = 1.0
"""Standard errors by which the samples must favour a side to overrule the rule of thumb."""
_SEARCH_POSITIONS = 500_000


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reasons: tuple[Phrase, ...]
    """Whole sentences, the first of which names the move."""

    @property
    def why(self) -> str:
        """The reasons in English."""
        return sentences(self.reasons)


def hint(table: Table) -> Hint:
    """The same table always gets the same hint. Raises `IllegalMoveError` if the game is over."""
    if table.status is not Status.PLAYING:
        raise IllegalMoveError(why_over(table))
    state, outlook = FreeCells.of(table, table.seen_stock or table.unseen_cards()), ""
    if not state.can_turn:
        decision = TAKE
    elif not state.can_take:
        decision = TURN
    elif not table.unturned:
        decision, outlook = _by_search(state)
    elif state.top_fits:
        decision = TAKE
    else:
        decision = _by_sampling(table, usual=rollout(state)[1][0])
    move = move_for(table, decision)
    return Hint(move, (Phrase(f"{reason(table, move)}{outlook}."),))


def _by_sampling(table: Table, usual: bool) -> bool:
    """Plays both sides out on the same guesses, and spends more of them on a close call."""
    stream = guesses(table, "hint")
    gains: list[float] = []
    while True:
        for guess in islice(stream, _BATCH):
            gains.append(chance(guess.after(not usual)) - chance(guess.after(usual)))
        gain = Estimate.of(gains)
        if abs(gain.mean) >= _CLEAR * gain.error or len(gains) >= _MOST_SAMPLES:
            return not usual if gain.mean > _BENEFIT_OF_DOUBT * gain.error else usual


def _by_search(state: FreeCells) -> tuple[bool, str]:
    """The decision once no card is secret, and what can be said for certain about the result."""
    try:
        if plan := find_win(state, Budget(_SEARCH_POSITIONS)):
            return plan[0], "; from there the game can be won"
        outlook = "; the game can no longer be won, so this plays for score"
    except UndecidedError:
        outlook = ""
    _, plan = improve(state, 1, Budget(_SEARCH_POSITIONS))
    return plan[0], outlook
