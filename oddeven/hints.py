"""The coach's move. It is worked out from a `Table`, so it can't depend on an unturned card."""

from dataclasses import dataclass
from itertools import islice

from oddeven.coaching.chances import (
    FEW,
    LATE,
    Sides,
    as_known,
    can_win,
    guesses,
    is_open,
    played_out,
    solved_sides,
)
from oddeven.coaching.reasons import reasons
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.find_win import find_win
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, move_for
from oddeven.engine.rollouts import improve, rollout
from oddeven.moves import Move
from oddeven.position import IllegalMoveError, why_over
from oddeven.strategies import rule_takes
from oddeven.table import Status, Table
from oddeven.wording import Phrase, sentences

_BATCH, _MOST_SAMPLES = 32, 256
_CLEAR = 2.0
"""Standard errors between the two sides at which a decision needs no more samples."""
_BENEFIT_OF_DOUBT = 1.0
"""Standard errors by which the samples must favour a side to overrule the rule of thumb."""
_SEARCH_POSITIONS, _POSITIONS_PER_SIDE = 500_000, 20_000

_Advice = tuple[bool, tuple[Phrase, ...]]
"""A decision, and what can be said of the result."""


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
    state = as_known(table)
    advice: _Advice
    if not (state.can_turn and state.can_take):
        advice = not state.can_turn, ()
    elif is_open(table):
        advice = _by_search(state, rule_takes(table))
    elif state.top_fits and table.unturned > FEW:
        advice = TAKE, ()
    else:
        advice = _by_chances(table, state)
    move = move_for(table, advice[0])
    return Hint(move, reasons(table, move) + advice[1])


def _by_chances(table: Table, state: FreeCells) -> _Advice:
    by_rule, usual = rule_takes(table), rollout(state)[1][0]
    sides = _sampled(table)
    if state.top_fits:
        decision = TAKE
    elif by_rule != usual and sides.gain(by_rule) >= 0:
        decision = by_rule  # The coach leaves the rule only for some gain.
    else:
        decision = _better(sides, usual)
    if table.unturned <= LATE:
        sides = solved_sides(table)
        decision = _better(sides, decision)
    return decision, (_chances(sides, decision),)


def _sampled(table: Table) -> Sides:
    """Plays both sides out on the same guesses, and spends more of them on a close call."""
    stream = guesses(table, "hint")
    pairs: list[tuple[float, float]] = []
    while True:
        pairs += map(played_out, islice(stream, _BATCH))
        sides = Sides.of(pairs)
        if abs(sides.gain(TAKE)) >= _CLEAR * sides.error or len(pairs) >= _MOST_SAMPLES:
            return sides


def _better(sides: Sides, favourite: bool) -> bool:
    overruled = sides.gain(not favourite) > _BENEFIT_OF_DOUBT * sides.error
    return favourite != overruled


def _chances(sides: Sides, decision: bool) -> Phrase:
    # An estimate promises neither a win nor a loss.
    advised, other = (min(max(sides.after(side), 0.01), 0.99) for side in (decision, not decision))
    if advised - other >= max(0.01, _BENEFIT_OF_DOUBT * sides.error):
        return Phrase("Your chance to win is about {advised} this way, and {other} the other way.")(
            advised=advised, other=other
        )
    return Phrase("It is a toss-up: about {chance} to win either way.")(
        chance=(advised + other) / 2
    )


def _by_search(state: FreeCells, by_rule: bool) -> _Advice:
    """Once no card is secret. The rule's decision stands if it is soon found to win."""
    wins = {side: can_win(state.after(side), _POSITIONS_PER_SIDE) for side in (TAKE, TURN)}
    decision = by_rule if wins[by_rule] else not by_rule
    if not wins[decision]:
        try:
            plan = find_win(state, Budget(_SEARCH_POSITIONS))
        except UndecidedError:
            return _for_score(state), ()
        if not plan:
            return _for_score(state), (
                Phrase("The game can no longer be won, so this plays for score."),
            )
        decision = plan[0]
    outlooks = {
        True: Phrase("It is a toss-up: the game can be won either way."),
        False: Phrase("The game can be won this way, and is lost the other way."),
        None: Phrase("From there the game can be won."),
    }
    return decision, (outlooks[wins[not decision]],)


def _for_score(state: FreeCells) -> bool:
    _, plan = improve(state, 1, Budget(_SEARCH_POSITIONS))
    return plan[0]
