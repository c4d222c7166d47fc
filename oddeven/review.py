"""A review of a game by what the player knew at the time, made a short stretch at a time.

While the order of the stock is secret, chances are estimated: each gamble is weighed, and those
that look worst get a fresh trial. From then on, the solver says for certain whether the game can
be won.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from oddeven.coaching.accuracy import accuracy
from oddeven.coaching.chances import FEW, LATE, is_open, prospect
from oddeven.coaching.falls import Prospect, falls_in
from oddeven.coaching.findings import Findings
from oddeven.coaching.mistakes import (
    WORTH_TELLING,
    Mistake,
    Weighed,
    as_mistakes,
    confirmed,
    is_a_gamble,
    losing_move,
    weigh,
)
from oddeven.coaching.turning_point import TurningPoint
from oddeven.game import Game
from oddeven.position import Position
from oddeven.table import Table
from oddeven.wording.mistakes import MistakeKind

__all__ = ["Findings", "Mistake", "Review"]

MOST_MISTAKES = 3

_MOST_SUSPECTS = 4
_POSITIONS_PER_STRETCH = 300_000
_CHART_POINTS = 20
_ALSO_CHARTED = (LATE, 5, FEW)
"""Numbers of unturned cards. Each card matters more towards the end."""
_TABLES_PER_STRETCH, _SLOW_FROM = 8, 2 * LATE

_Stretches = tuple[tuple[int, ...], ...]
"""Move counts, grouped into what one `advance` deals with."""


@dataclass(frozen=True, slots=True)
class Review:
    """Call `advance` until `done`; only then is what it has found complete."""

    game: Game
    _uncharted: _Stretches
    _unweighed: _Stretches
    _turning_point: TurningPoint
    _first_open: int
    """The move count from which no card was secret."""
    _estimates: tuple[Prospect, ...] = ()
    _weighed: tuple[Weighed, ...] = ()
    _suspects: tuple[Weighed, ...] = ()
    _confirmed: tuple[Weighed, ...] = ()
    _stretches_done: int = 0

    @classmethod
    def begin(cls, game: Game) -> Self:
        tables = list(_secret_tables(game))
        last = len(tables) - 1
        chart = {last * point // (_CHART_POINTS - 1) for point in range(_CHART_POINTS)}
        unturned = [table.unturned for table in tables]
        chart |= {unturned.index(cards) for cards in _ALSO_CHARTED if cards in unturned}
        moments = enumerate(zip(tables, game.moves, strict=False))
        gambles = [count for count, (table, move) in moments if is_a_gamble(table, move)]
        return cls(
            game,
            _in_stretches(sorted(chart), unturned),
            _in_stretches(gambles, unturned),
            TurningPoint.within(game, len(tables)),
            len(tables),
        )

    def advance(self) -> Self:
        """The review a fraction of a second further on."""
        if self._uncharted:
            review = self._chart()
        elif self._unweighed:
            review = self._weigh()
        elif self._suspects:
            review = self._confirm()
        elif self._turning_point.untried:
            point = self._turning_point.narrow(self.game, _POSITIONS_PER_STRETCH)
            review = replace(self, _turning_point=point)
        else:
            return self
        return replace(review, _stretches_done=self._stretches_done + 1)

    @property
    def done(self) -> bool:
        return not self._most_stretches_left()

    @property
    def progress(self) -> float:
        """From 0 to 1. It never goes back."""
        return self._stretches_done / (self._stretches_done + self._most_stretches_left())

    @property
    def prospects(self) -> tuple[Prospect, ...]:
        """In order of play. A position that the solver could not settle has none."""
        chances = {estimate.move_count: estimate.chance for estimate in self._estimates}
        mistakes = self._all_mistakes()
        chances |= {mistake.move_count + 1: mistake.chance_after for mistake in mistakes}
        chances |= {mistake.move_count: mistake.chance_before for mistake in mistakes}
        point = self._turning_point
        if point.last_winnable is not None:
            chances[self._first_open] = chances[point.last_winnable] = 1.0
        if point.first_lost is not None:
            chances[point.first_lost] = chances[len(self.game.moves)] = 0.0
        return tuple(Prospect(count, chances[count]) for count in sorted(chances))

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Up to three, the costliest first."""
        return self._all_mistakes()[:MOST_MISTAKES]

    @property
    def accuracy(self) -> int:
        """From 0 to 100. It falls with the odds that decisions gave up, and never with luck."""
        point = self._turning_point
        pairs = [(d.sides.after(not d.took), d.sides.after(d.took)) for d in self._decisions()]
        if point.last_winnable is not None and point.first_lost is not None:
            pairs.append((1.0, 0.0))
        return accuracy(pairs)

    @property
    def findings(self) -> Findings:
        prospects, decisions = self.prospects, self._decisions()
        falls = falls_in(prospects, self._all_mistakes(), decisions, self._first_open)
        status, commonest = self.game.table.status, self._commonest_mistake()
        return Findings(status, self.accuracy, prospects, self.mistakes, falls, commonest)

    def _all_mistakes(self) -> tuple[Mistake, ...]:
        fatal = losing_move(self.game, self._turning_point)
        found = filter(None, (fatal, *as_mistakes(self.game, self._confirmed)))
        return tuple(sorted(found, key=lambda mistake: -mistake.cost))

    def _decisions(self) -> list[Weighed]:
        """The gambles whose costs add up, each at the best estimate of its cost."""
        unusual = (each for each in self._weighed if each.unusual)
        return list({each.move_count: each for each in (*unusual, *self._confirmed)}.values())

    def _commonest_mistake(self) -> MistakeKind | None:
        """None unless some mistake is certain. A tie goes to the kind of the costliest."""
        kinds = {mistake.move_count: mistake.kind for mistake in self._all_mistakes()}
        if not kinds:
            return None
        kinds |= {
            each.move_count: each.kind for each in self._decisions() if each.cost >= WORTH_TELLING
        }
        return Counter(kinds.values()).most_common(1)[0][0]

    def _chart(self) -> Self:
        estimates = self._estimates + tuple(
            Prospect(count, prospect(self.game.up_to(count).table)) for count in self._uncharted[0]
        )
        return replace(self, _uncharted=self._uncharted[1:], _estimates=estimates)

    def _weigh(self) -> Self:
        weighed = self._weighed + tuple(weigh(self.game, count) for count in self._unweighed[0])
        review = replace(self, _unweighed=self._unweighed[1:], _weighed=weighed)
        if review._unweighed:
            return review
        worst = sorted(weighed, key=lambda each: -each.cost)[:_MOST_SUSPECTS]
        return replace(
            review, _suspects=tuple(each for each in worst if each.cost > WORTH_TELLING / 2)
        )

    def _confirm(self) -> Self:
        costly = confirmed(self.game, self._suspects[0])
        found = (*self._confirmed, costly) if costly else self._confirmed
        return replace(self, _suspects=self._suspects[1:], _confirmed=found)

    def _most_stretches_left(self) -> int:
        suspects = _MOST_SUSPECTS if self._unweighed else len(self._suspects)
        probes = self._turning_point.most_probes_left
        return len(self._uncharted) + len(self._unweighed) + suspects + probes


def _secret_tables(game: Game) -> Iterator[Table]:
    """By move count, for as long as the order of the stock was secret."""
    position = Position.dealt(game.deal)
    yield position.table
    for move in game.moves:
        position = position.play(move)
        if is_open(position.table):
            return
        yield position.table


def _in_stretches(counts: Sequence[int], unturned: Sequence[int]) -> _Stretches:
    quick = [count for count in counts if unturned[count] > _SLOW_FROM]
    starts = range(0, len(quick), _TABLES_PER_STRETCH)
    return (
        *(tuple(quick[start : start + _TABLES_PER_STRETCH]) for start in starts),
        *((count,) for count in counts[len(quick) :]),
    )
