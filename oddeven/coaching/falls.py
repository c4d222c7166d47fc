"""Finding each large fall in a game's chances, and naming its cause."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from oddeven.coaching.chances import is_open
from oddeven.coaching.mistakes import Weighed
from oddeven.table import Table
from oddeven.wording import Phrase, Plural
from oddeven.wording.mistakes import MistakeKind

LARGE = 0.195
"""Twenty points, as they are shown."""
_MOSTLY, _PARTLY = 0.6, 0.2
"""Shares of a fall that the moves within it account for."""


@dataclass(frozen=True, slots=True)
class Prospect:
    move_count: int
    chance: float
    """The chance to win with good play from there, from 0 to 1."""


class Cause(StrEnum):
    """The values are stored, and must not change."""

    DECISION = "decision"
    RUN = "run"
    RUN_AND_LUCK = "run_and_luck"
    LUCK = "luck"
    PLAYED_ON = "played_on"
    """The bot made the costly moves, as it played on after a press."""
    UNSETTLED = "unsettled"
    """The coach can blame neither a move nor the cards."""


_PHRASES = {
    # Translators: {mistake} names a kind of mistake, such as "Leaving a card that fits".
    Cause.DECISION: Phrase("{mistake} cut your chance from {before} to {after} in one move."),
    # Translators: {mistake} names a kind of mistake, such as "Leaving a card that fits".
    Cause.RUN: Plural(
        "{mistake}, once, did most to cut your chance from {before} to {after}.",
        "{mistake}, {count} times, did most to cut your chance from {before} to {after}.",
    ),
    # Translators: {mistake} names a kind of mistake, such as "Leaving a card that fits".
    Cause.RUN_AND_LUCK: Plural(
        "{mistake}, once, and bad luck cut your chance from {before} to {after}.",
        "{mistake}, {count} times, and bad luck cut your chance from {before} to {after}.",
    ),
    Cause.LUCK: Phrase("The luck of the cards cut your chance from {before} to {after}."),
    Cause.PLAYED_ON: Phrase(
        "Your chance fell from {before} to {after} as the bot played on. That is not your mistake."
    ),
    Cause.UNSETTLED: Phrase(
        "Your chance fell from {before} to {after}, but the coach couldn't tell at which move."
    ),
}


@dataclass(frozen=True, slots=True)
class Fall:
    start: Prospect
    end: Prospect
    cause: Cause
    kind: MistakeKind | None = None
    """The kind of the player's moves that cost most."""
    count: int = 0
    """How many of that kind there were."""

    @property
    def size(self) -> float:
        return self.start.chance - self.end.chance

    @property
    def phrase(self) -> Phrase:
        return _PHRASES[self.cause](
            mistake=self.kind and self.kind.phrase,
            count=self.count,
            before=self.start.chance,
            after=self.end.chance,
        )


def falls_in(
    prospects: Sequence[Prospect],
    tables: Sequence[Table],
    weighed: Sequence[Weighed],
    costly: Sequence[Weighed],
) -> tuple[Fall, ...]:
    """The falls in order of play. `costly` are the moves that are sure to have cost something.

    One that cost a large fall by itself is a fall of its own, and no fall runs on from a secret
    table past the first open one.
    """
    chances = {point.move_count: point.chance for point in prospects}
    cuts = {sum(not is_open(table) for table in tables), prospects[-1].move_count}
    drops = {each: chances[each.move_count] - chances[each.move_count + 1] for each in costly}
    costs = {each: each.cost for each in weighed}
    for each, drop in drops.items():
        count = each.move_count
        if drop >= LARGE:
            cuts |= {count, count + 1}
        if tables[count].unturned == tables[count + 1].unturned:
            costs[each] = drop  # No luck came into it.
    falls: list[Fall] = []
    stretch: list[Prospect] = []
    for point in prospects:
        stretch.append(point)
        if point.move_count in cuts:
            falls += (_explained(*ends, tables, costs, costly) for ends in _declines(stretch))
            stretch = [point]
    return tuple(falls)


def _declines(points: Sequence[Prospect]) -> Iterator[tuple[Prospect, Prospect]]:
    """Yields each large one from peak to trough, through any recovery that is not itself large."""
    peak = trough = points[0]
    for point in points:
        fell = peak.chance - trough.chance >= LARGE
        if point.chance - trough.chance >= LARGE if fell else point.chance >= peak.chance:
            if fell:
                yield peak, trough
            peak = trough = point
        elif point.chance < trough.chance:
            trough = point
    if peak.chance - trough.chance >= LARGE:
        yield peak, trough


def _explained(
    start: Prospect,
    end: Prospect,
    tables: Sequence[Table],
    costs: Mapping[Weighed, float],
    costly: Sequence[Weighed],
) -> Fall:
    moves, size = range(start.move_count, end.move_count), start.chance - end.chance
    within = [each for each in costs if each.move_count in moves]
    own = [each for each in within if each.own and each.cost]
    share = sum(costs[each] for each in own) / size
    first, last = tables[moves.start], tables[moves.stop]
    by_luck = not is_open(first) and last.unturned < first.unturned
    if own and (share >= _PARTLY or not by_luck or any(each in costly for each in own)):
        by_kind = defaultdict(list)
        for each in own:
            by_kind[each.kind].append(costs[each])
        kind = max(by_kind, key=lambda kind: sum(by_kind[kind]))
        if by_luck and share < _MOSTLY:
            cause = Cause.RUN_AND_LUCK
        else:
            cause = Cause.DECISION if len(moves) == 1 else Cause.RUN
        return Fall(start, end, cause, kind, len(by_kind[kind]))
    if sum(costs[each] for each in within if not each.own) >= _MOSTLY * size:
        return Fall(start, end, Cause.PLAYED_ON)
    # A move that the searches left undecided may be to blame.
    in_doubt = is_open(tables[moves[-1]]) or any(
        each.most_cost - each.cost >= _PARTLY * size for each in within
    )
    return Fall(start, end, Cause.LUCK if by_luck and not in_doubt else Cause.UNSETTLED)
