"""Judging one move by what the player knew when they made it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from oddeven.coaching.chances import (
    FEW,
    LATE,
    Sides,
    as_known,
    prospect,
    sampled_sides,
    solved_sides,
)
from oddeven.coaching.reasons import reasons
from oddeven.coaching.turning_point import TurningPoint
from oddeven.engine.free_cells import FreeCells, move_for
from oddeven.engine.rollouts import rollout
from oddeven.game import Game
from oddeven.moves import Move
from oddeven.strategies import rule_allows
from oddeven.table import Table
from oddeven.wording import Phrase, sentences
from oddeven.wording.mistakes import MistakeKind

_SAMPLES_IF_USUAL, _SAMPLES_IF_UNUSUAL, _CONFIRMING_SAMPLES = 16, 96, 500
_CERTAIN = 3.5
"""Standard errors. Noise alone gets this far about once in 4,000 tries."""
_CERTAIN_IF_LATE = 2.5
"""Only a handful of a game's moves are solved, so noise has fewer tries."""
WORTH_TELLING = 0.02


@dataclass(frozen=True, slots=True)
class Mistake:
    move_count: int
    """The moves before it: it was made at ``game.up_to(move_count)``."""
    played: Move
    better: Move
    reasons: tuple[Phrase, ...]
    """Whole sentences in favour of `better`."""
    chance_before: float
    """The chance to win with `better`."""
    chance_after: float
    """The chance to win with `played`, before any card that it turned was seen."""
    kind: MistakeKind

    @classmethod
    def of(cls, game: Game, move_count: int, better: Move, before: float, after: float) -> Self:
        table, played = game.up_to(move_count).table, game.moves[move_count]
        why = reasons(table, better)
        if table.unturned <= 1:
            why += (Phrase("It was the last chance to win."),)
        return cls(move_count, played, better, why, before, after, kind_of(table, played))

    @property
    def why(self) -> str:
        """The reasons in English."""
        return sentences(self.reasons)

    @property
    def cost(self) -> float:
        return self.chance_before - self.chance_after


class Weighed(NamedTuple):
    """One gamble, with an estimate of each of its sides."""

    move_count: int
    kind: MistakeKind
    """What it would be, as a mistake."""
    took: bool
    sides: Sides
    unusual: bool
    """The estimates assume the other move. So it is these costs that add up to a chart's fall."""

    @property
    def cost(self) -> float:
        """The chance that it seems to have given up: noisy, but unbiased; negative for a gain."""
        return self.sides.gain(not self.took)


def is_a_gamble(table: Table, played: Move) -> bool:
    """Whether `played` was a real choice, made while the order of the stock was secret."""
    if table.unturned <= 1:
        return False
    state = FreeCells.of(table, ())
    return not state.top_fits or table.unturned <= FEW if played.is_play else state.can_take


def kind_of(table: Table, played: Move) -> MistakeKind:
    top = table.waste_top
    if not played.is_play:
        return MistakeKind.MISSED_FIT if table.fits(top) else MistakeKind.PASSED_OVER
    if not table.stock_size and not table.can_redeal:
        return MistakeKind.TOO_SOON
    if top is None:
        return MistakeKind.UNSEEN_CARD
    if FreeCells.of(table, ()).top_fits or played.slot is None:
        return MistakeKind.TOO_SOON
    if top in table.reserve:
        return MistakeKind.TWIN
    too_far = table.missing_before(top) > rule_allows(table)
    return MistakeKind.FAR_CARD if too_far else MistakeKind.SLOT_NEEDED


def weigh(game: Game, move_count: int) -> Weighed:
    """A first look at a gamble."""
    table, played = game.up_to(move_count).table, game.moves[move_count]
    unusual = rollout(as_known(table))[1][0] != played.is_play
    if table.unturned <= (LATE if unusual else FEW):
        sides = solved_sides(table)
    else:
        sides = sampled_sides(table, "weigh", _SAMPLES_IF_UNUSUAL if unusual else _SAMPLES_IF_USUAL)
    if table.unturned <= FEW:
        unusual = sides.gain(played.is_play) < 0  # Here the estimates assume the best move.
    return Weighed(move_count, kind_of(table, played), played.is_play, sides, unusual)


def confirmed(game: Game, suspect: Weighed) -> Weighed | None:
    """The gamble weighed with more care, if it then clearly is a mistake.

    The worst-looking of a hundred moves looks bad partly by luck, so it is sampled afresh.
    """
    table, other = game.up_to(suspect.move_count).table, not suspect.took
    late = table.unturned <= LATE
    if not late:
        sides = sampled_sides(table, "confirm", _CONFIRMING_SAMPLES)
    else:
        sides = suspect.sides if suspect.unusual else solved_sides(table)
    cost = sides.gain(other)
    if cost < max(WORTH_TELLING, (_CERTAIN_IF_LATE if late else _CERTAIN) * sides.error):
        return None
    if not late:
        # At the chart's own level, so that marking it there makes no spike.
        before = min(max(prospect(table) + (0 if suspect.unusual else cost), cost), 1.0)
        shift = before - sides.after(other)
        sides = sides._replace(take=sides.take + shift, turn=sides.turn + shift)
    return suspect._replace(sides=sides)


def as_mistakes(game: Game, costly: Sequence[Weighed]) -> Iterator[Mistake]:
    """A play is not blamed for what the very next move could still have saved."""
    at_best = {each.move_count: each.sides.after(not each.took) for each in costly}
    for each in costly:
        before, after = at_best[each.move_count], max(0.0, each.sides.after(each.took))
        if each.took:
            after = max(after, at_best.get(each.move_count + 1, 0.0))
        if before - after >= WORTH_TELLING:
            better = move_for(game.up_to(each.move_count).table, not each.took)
            yield Mistake.of(game, each.move_count, better, min(before, 1.0), after)


def losing_move(game: Game, point: TurningPoint) -> Mistake | None:
    """The move that turned a proved win into a proved loss, if `point` has pinned one down."""
    count = point.last_winnable
    if count is None or point.first_lost != count + 1:
        return None
    return Mistake.of(game, count, point.line[0], 1.0, 0.0)
