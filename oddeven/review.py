"""A review of a game by what the player knew at the time, made a short stretch at a time.

While the order of the stock is secret, moves are set beside the coach's advice, and those that look
worst are weighed again with more care. From then on, the solver says whether the game can be won.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Self

from oddeven.choices import finish, is_stop
from oddeven.coaching.advice import LATE, Advice, advise
from oddeven.coaching.chances import FEW, LOST, SOLVED_FROM, WON, as_known, chance, is_open
from oddeven.coaching.falls import Prospect, falls_in
from oddeven.coaching.findings import Findings
from oddeven.coaching.mistakes import WORTH_TELLING, Mistake, Weighed, accuracy
from oddeven.coaching.turning_point import TurningPoint, tables_of
from oddeven.dead_games import is_proved_lost
from oddeven.engine.free_cells import move_for
from oddeven.engine.rollouts import rollout
from oddeven.game import Game
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.solver import Result, solve
from oddeven.table import Table
from oddeven.three_steps import steps_take

__all__ = ["Findings", "Mistake", "Review", "best_choice"]

MOST_MISTAKES = 3

_MOST_SUSPECTS = 4
_CHARTED = (82, 70, 58, 46, 35, 25, 16, 9, 5, FEW)
"""Numbers of unturned cards. Each card matters more towards the end."""
_TABLES_PER_STRETCH = 4
_SLIGHT = 0.01
"""The chance at a table on which no guess was won, but which proves not to have been lost."""
_POSITIONS_TO_DISPROVE_A_LOSS = 150_000

_Stretches = tuple[tuple[int, ...], ...]
"""Move counts, grouped into what one `advance` deals with."""


@dataclass(frozen=True, slots=True)
class Review:
    """Call `advance` until `done`; only then is what it has found complete."""

    game: Game
    _own: frozenset[int]
    """The moves that the player made, each named by the count of those before it."""
    _first_open: int
    """The move count from which no card was secret."""
    _unweighed: _Stretches
    _uncharted: _Stretches
    _turning_point: TurningPoint
    _weighed: tuple[Weighed, ...] = ()
    _suspects: tuple[Weighed, ...] = ()
    _confirmed: tuple[Weighed, ...] = ()
    _estimates: tuple[Prospect, ...] = ()
    progress: float = 0.0
    """How much is done, from 0 to 1. It never goes back."""

    @classmethod
    def begin(cls, game: Game) -> Self:
        tables = tables_of(game)
        own = _own_moves(game, tables)
        point = TurningPoint.once_open(game)
        dead = next((at for at in sorted(own) if is_proved_lost(tables[at])), None)
        moments = enumerate(zip(tables[:dead], game.moves, strict=False))
        gambles = [at for at, (table, move) in moments if _is_a_gamble(table, move, at in own)]
        shown = [at for at in (*sorted(own), len(game.moves)) if not is_open(tables[at])]
        chart = {0}
        for most in _CHARTED:
            chart.update([at for at in shown if tables[at].unturned <= most][:1])
        if not is_open(game.table):
            chart.add(len(game.moves))
        stretches = _in_stretches(gambles, tables), _in_stretches(chart, tables)
        is_dead = dead is not None and point.unsettled
        known = point.lost_from(game, max(dead or 0, point.unsettled.start)) if is_dead else point
        return cls(game, own, point.unsettled.start, *stretches, known)

    def advance(self) -> Self:
        """Returns the review a little further on: as a rule, by a fraction of a second's work."""
        if self._unweighed:
            review = self._weigh()
        elif self._suspects:
            review = self._confirm()
        elif self._uncharted:
            review = self._chart()
        elif not self._turning_point.done:
            review = replace(self, _turning_point=self._turning_point.narrowed(self.game))
        else:
            return self
        left = review._most_stretches_left()
        return replace(review, progress=1 - (1 - self.progress) * left / (left + 1))

    @property
    def done(self) -> bool:
        return not self._most_stretches_left()

    @property
    def prospects(self) -> tuple[Prospect, ...]:
        """The chances in order of play. A table whose chance is not known is left out."""
        return tuple(Prospect(*each) for each in sorted(self._chances().items()))

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        """Up to three of the player's own moves, the costliest first."""
        chances, point = self._chances(), self._turning_point
        found = []
        for each in (each for each in self._costly() if each.own):
            at = each.move_count
            if at == point.last_winnable:
                better = point.line[0]
            else:
                better = move_for(self.game.up_to(at).table, each.advice.decision)
            found.append(Mistake.of(self.game, at, better, chances[at], chances[at + 1]))
        found.sort(key=lambda mistake: (mistake.cost, mistake.move_count), reverse=True)
        return tuple(found[:MOST_MISTAKES])

    @property
    def accuracy(self) -> int:
        """A score from 0 to 100. It falls with the odds that the player gave up, not with luck."""
        return accuracy(self._moves())

    @property
    def findings(self) -> Findings:
        prospects, mistakes, moves = self.prospects, self.mistakes, self._moves()
        falls = falls_in(prospects, tables_of(self.game), moves, self._costly())
        # A tie goes to the kind of the costliest mistake.
        kinds = {each.move_count: each.kind for each in mistakes}
        for each in moves:
            if each.own and each.cost >= WORTH_TELLING:
                kinds[each.move_count] = each.kind
        commonest = Counter(kinds.values()).most_common(1)[0][0] if mistakes else None
        return Findings(self.game, self.accuracy, prospects, mistakes, falls, commonest)

    def _chances(self) -> dict[int, float]:
        """Each table's one chance, by move count. The chart, mistakes and falls all read it."""
        chances = {estimate.move_count: estimate.chance for estimate in self._estimates}
        point = self._turning_point
        if point.last_winnable is not None:
            chances[self._first_open] = chances[point.last_winnable] = 1.0
        if point.first_lost is not None:
            chances[point.first_lost] = chances[len(self.game.moves)] = 0.0
        last_hope = max((at for at in chances if chances[at] >= _SLIGHT), default=0)
        return {at: max(odds, _SLIGHT) if at < last_hope else odds for at, odds in chances.items()}

    def _moves(self) -> list[Weighed]:
        """Every move that was weighed, at the best estimate of its cost, up to a proved loss."""
        moves = {each.move_count: each for each in (*self._weighed, *self._fatal())}
        lost = self._turning_point.first_lost
        return [each for at, each in moves.items() if lost is None or at < lost]

    def _costly(self) -> list[Weighed]:
        """The moves that clearly cost something, and after which the chart falls."""
        chances = self._chances()
        return [
            each
            for each in (*self._confirmed, *self._fatal())
            if chances.get(each.move_count, 0) - chances.get(each.move_count + 1, 1)
            >= WORTH_TELLING
        ]

    def _fatal(self) -> list[Weighed]:
        """The move that turned a proved win into a proved loss, if one has been pinned down."""
        point = self._turning_point
        if (at := point.last_winnable) is None or point.first_lost != at + 1:
            return []
        advice = Advice(point.line[0].is_play, WON, LOST)
        # Even a play of the advised side can lose, by its choice of foundation.
        return [replace(Weighed.of(self.game, at, at in self._own, advice), followed=False)]

    def _weighed_at(self, at: int) -> Weighed:
        return Weighed.of(self.game, at, at in self._own, advise(self.game.up_to(at).table))

    def _weigh(self) -> Self:
        weighed = self._weighed + tuple(map(self._weighed_at, self._unweighed[0]))
        secret = (each for each in weighed if each.move_count < self._first_open)
        worst = sorted(secret, key=lambda each: -each.most_cost)[:_MOST_SUSPECTS]
        suspects = tuple(each for each in worst if each.most_cost >= WORTH_TELLING)
        return replace(self, _unweighed=self._unweighed[1:], _weighed=weighed, _suspects=suspects)

    def _confirm(self) -> Self:
        """The worst-looking of many moves looks bad partly by luck, so it is weighed afresh."""
        move = self._suspects[0]
        at, tables = move.move_count, tables_of(self.game)
        if tables[at].unturned > LATE or move.most_cost > move.cost:
            closer = advise(tables[at], careful=True)
            advice = closer if move.followed else closer.towards(move.advice.decision)
            move = Weighed.of(self.game, at, move.own, advice)
        review = replace(self, _suspects=self._suspects[1:], _weighed=(*self._weighed, move))
        if not move.is_clearly_costly:
            return review
        chart = {at, at + 1}.union(*self._uncharted)
        secret = _in_stretches((each for each in chart if each < self._first_open), tables)
        return replace(review, _confirmed=(*self._confirmed, move), _uncharted=secret)

    def _chart(self) -> Self:
        advised = {each.move_count: each.advice.decision for each in self._weighed}
        at_stake = {each.move_count + after for each in self._confirmed for after in (0, 1)}
        estimates = list(self._estimates)
        for at in self._uncharted[0]:
            position = self.game.up_to(at).position
            known = chance(position.table, advised.get(at), careful=at in at_stake).known
            if known == 0 and is_open(self.game.table):
                truth = solve(position, _POSITIONS_TO_DISPROVE_A_LOSS).result
                known = _SLIGHT if truth is Result.WINNABLE else known
            if known is not None:
                estimates.append(Prospect(at, known))
        return replace(self, _uncharted=self._uncharted[1:], _estimates=tuple(estimates))

    def _most_stretches_left(self) -> int:
        queued = len(self._unweighed) + len(self._suspects) + len(self._uncharted)
        return queued + self._turning_point.most_tries_left


def best_choice(game: Game) -> int | None:
    """The move count of the player's choice that gained most over the other, if any clearly did.

    It asks the coach about every choice, which takes a few seconds.
    """
    tables, gains = tables_of(game), {}
    for at in sorted(_own_moves(game, tables)):
        table, state = tables[at], as_known(tables[at])
        if state.can_take and state.can_turn:
            advice = advise(table)
            made = advice.towards(game.moves[at].is_play)
            if (gain := made.chosen.low - made.other.high) >= max(WORTH_TELLING, 2 * made.error):
                gains[at] = gain
    return max(gains, key=gains.__getitem__, default=None)


def _own_moves(game: Game, tables: Sequence[Table]) -> frozenset[int]:
    """The first move of a press is the player's, and the rest are the bot's.

    No press spends a free slot at a stop unasked. A step that does is a whole line of play, such
    as a strategy's, and every move of it is the player's.
    """
    own: set[int] = set()
    for start, end in pairwise(accumulate(map(len, game.steps), initial=0)):
        later = range(start + 1, end)
        is_a_line = any(game.moves[at].slot is not None and is_stop(tables[at]) for at in later)
        own.update(range(start, end)[: None if is_a_line else 1])
    return frozenset(own)


def _is_a_gamble(table: Table, played: Move, own: bool) -> bool:
    """Whether `played` was a choice that the coach may have advised against.

    On an open table, following the steps is wrong only if it loses. The turning point finds that.
    """
    if not table.legal_moves()[0].is_play:
        return False
    state = as_known(table)
    if is_open(table):
        against_steps = state.can_take and state.can_turn and steps_take(table) != played.is_play
        return own and against_steps and not finish(Position(table, table.seen_stock))
    if table.unturned <= FEW:
        return played.is_play or state.can_take
    if own and state.can_take and not state.top_fits:
        return True
    return rollout(state)[1][0] != played.is_play


def _in_stretches(counts: Iterable[int], tables: Sequence[Table]) -> _Stretches:
    ordered = sorted(counts)
    quick = [count for count in ordered if tables[count].unturned > SOLVED_FROM]
    starts = range(0, len(quick), _TABLES_PER_STRETCH)
    return (
        *(tuple(quick[start : start + _TABLES_PER_STRETCH]) for start in starts),
        *((count,) for count in ordered[len(quick) :]),
    )
