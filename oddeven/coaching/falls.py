"""Finding each large fall in a game's chances, and naming its cause."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from oddeven.coaching.mistakes import Mistake, Weighed
from oddeven.wording import Phrase, Plural
from oddeven.wording.mistakes import MistakeKind

LARGE = 0.195
"""Twenty points, as they are shown."""
_MOSTLY, _PARTLY = 0.6, 0.3
"""Shares of a fall that the decisions within it account for."""


@dataclass(frozen=True, slots=True)
class Prospect:
    move_count: int
    chance: float
    """Of winning with good play from there, from 0 to 1."""


class Cause(StrEnum):
    """The values are stored, and must not change."""

    DECISION = "decision"
    RUN = "run"
    RUN_AND_LUCK = "run_and_luck"
    LUCK = "luck"
    UNSETTLED = "unsettled"
    """No card was secret, but the solver left the positions in between undecided."""


_PHRASES = {
    Cause.DECISION: Phrase("{mistake} cut your chance from {before} to {after} in one move."),
    Cause.RUN: Plural(
        "{mistake}, once, did most to cut your chance from {before} to {after}.",
        "{mistake}, {count} times, did most to cut your chance from {before} to {after}.",
    ),
    Cause.RUN_AND_LUCK: Plural(
        "{mistake}, once, and bad luck cut your chance from {before} to {after}.",
        "{mistake}, {count} times, and bad luck cut your chance from {before} to {after}.",
    ),
    Cause.LUCK: Phrase("The luck of the cards cut your chance from {before} to {after}."),
    Cause.UNSETTLED: Phrase(
        "Your chance fell from {before} to {after} with every card seen, but the coach couldn't "
        "prove at which move."
    ),
}


@dataclass(frozen=True, slots=True)
class Fall:
    start: Prospect
    end: Prospect
    cause: Cause
    kind: MistakeKind | None = None
    """Of the decision, or of those that cost most."""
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
    mistakes: Sequence[Mistake],
    decisions: Sequence[Weighed],
    first_open: int,
) -> tuple[Fall, ...]:
    """In order of play. `decisions` are those whose costs add up; `first_open` is a move count."""
    decisive = {mistake.move_count: mistake for mistake in mistakes if mistake.cost >= LARGE}
    falls: list[Fall] = []
    stretch: list[Prospect] = []
    for point, following in zip(prospects, (*prospects[1:], None), strict=True):
        stretch.append(point)
        mistake = decisive.get(point.move_count)
        if mistake or not following or following.move_count > first_open:
            falls += (_explained(*ends, decisions, first_open) for ends in _declines(stretch))
            stretch = [point]
        if mistake:
            stretch = [Prospect(point.move_count + 1, mistake.chance_after)]
            start = Prospect(point.move_count, mistake.chance_before)
            falls.append(Fall(start, stretch[0], Cause.DECISION, mistake.kind, 1))
    return tuple(falls)


def _declines(points: Sequence[Prospect]) -> Iterator[tuple[Prospect, Prospect]]:
    """From peak to trough, through any recovery that is not itself large."""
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
    start: Prospect, end: Prospect, decisions: Sequence[Weighed], first_open: int
) -> Fall:
    if end.move_count > first_open:
        return Fall(start, end, Cause.UNSETTLED)
    within = [each for each in decisions if start.move_count <= each.move_count < end.move_count]
    share = sum(each.cost for each in within) / (start.chance - end.chance)
    if share < _PARTLY:
        return Fall(start, end, Cause.LUCK)
    costs: dict[MistakeKind, float] = defaultdict(float)
    for each in within:
        costs[each.kind] += each.cost
    kind = max(costs, key=costs.__getitem__)
    count = Counter(each.kind for each in within if each.cost > 0)[kind]
    return Fall(start, end, Cause.RUN if share >= _MOSTLY else Cause.RUN_AND_LUCK, kind, count)
