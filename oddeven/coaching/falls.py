"""Finding each large fall in a game's chances, and naming its cause."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from oddeven.coaching.chances import is_open
from oddeven.coaching.mistakes import LARGE, Weighed
from oddeven.table import Table
from oddeven.wording.mistakes import MistakeKind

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
    """The coach can't tell whether a move or the cards are to blame."""


@dataclass(frozen=True, slots=True)
class Fall:
    start: Prospect
    end: Prospect
    cause: Cause
    kind: MistakeKind | None = None
    """The kind of the player's costliest move against the hint."""
    count: int = 0
    """How many of that kind there were."""
    costliest: int | None = None
    """The move count of that move."""

    @property
    def size(self) -> float:
        return self.start.chance - self.end.chance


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
    own = [each for each in within if each.own and not each.followed]
    share = sum(costs[each] for each in own) / size
    first, last = tables[moves.start], tables[moves.stop]
    by_luck = not is_open(first) and last.unturned < first.unturned
    is_blamed = share >= _PARTLY or any(each in costly for each in own) or (share and not by_luck)
    if is_blamed:
        if by_luck and share < _MOSTLY:
            return _with_moves(start, end, Cause.RUN_AND_LUCK, own, costs)
        return _with_moves(start, end, Cause.DECISION if len(moves) == 1 else Cause.RUN, own, costs)
    if sum(costs[each] for each in within if not each.own) >= _MOSTLY * size:
        return Fall(start, end, Cause.PLAYED_ON)
    if own:
        return _with_moves(start, end, Cause.UNSETTLED, own, costs)
    # A move that the searches left undecided may be to blame.
    in_doubt = is_open(tables[moves[-1]]) or any(
        each.most_cost - each.cost >= _PARTLY * size for each in within
    )
    return Fall(start, end, Cause.LUCK if by_luck and not in_doubt else Cause.UNSETTLED)


def _with_moves(
    start: Prospect,
    end: Prospect,
    cause: Cause,
    moves: Sequence[Weighed],
    costs: Mapping[Weighed, float],
) -> Fall:
    """The fall, with the costliest of `moves` and the others of its kind."""
    worst = max(moves, key=costs.__getitem__)
    count = sum(each.kind is worst.kind for each in moves)
    return Fall(start, end, cause, worst.kind, count, worst.move_count)
