"""The rules of a race: its puzzles, one racer's run, and the order of them all.

Times come from the caller: in milliseconds for a run, and in seconds for the race.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from oddeven.choices import Choice, press
from oddeven.engine.free_cells import FreeCells
from oddeven.game import Game
from oddeven.position import Position
from oddeven.practice.lines import winning_lines
from oddeven.practice.puzzles import Puzzle

GRADES = (1050, 1250, 1450, 1650, 1850)
RUN_MS = 5 * 60 * 1000
OPEN_SECONDS = 24 * 3600
GRACE_SECONDS = 5
"""How long a press that was made in time may take to arrive."""

Line = tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class RacePuzzle:
    game: Game
    """A game that ends where the puzzle starts."""
    winning_lines: tuple[Line, ...]
    """Every way to solve it, the shortest first, so that no press has to search."""

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        start = puzzle.game.position
        plans = sorted(winning_lines(FreeCells.of(start.table, start.stock)), key=len)
        lines = (tuple(Choice.TAKE if way else Choice.LEAVE for way in plan) for plan in plans)
        return cls(puzzle.game, tuple(lines))

    def after(self, line: Line) -> Position:
        position = self.game.position
        for choice in line:
            position = position.after(press(position, choice))
        return position

    def answer(self, begun: Line) -> Line | None:
        """The shortest way to solve it that starts with `begun`, if there is one."""
        return next((line for line in self.winning_lines if line[: len(begun)] == begun), None)


def easiest_first(puzzles: Sequence[Puzzle]) -> list[RacePuzzle]:
    return [RacePuzzle.of(each) for each in sorted(puzzles, key=lambda each: each.grade)]


class Try(NamedTuple):
    """A racer's finished try at one puzzle."""

    is_solved: bool
    line: Line = ()
    """Their choices, of which the last solved or lost it. Empty if they weren't stored."""


@dataclass(frozen=True)
class Run:
    user_id: int
    began_ms: int
    pressed_ms: int
    tries: tuple[Try, ...] = ()
    line: Line = ()
    """The choices made so far in the next puzzle."""

    @property
    def solved(self) -> int:
        return sum(each.is_solved for each in self.tries)

    @property
    def is_complete(self) -> bool:
        return len(self.tries) == len(GRADES)

    @property
    def ends_ms(self) -> int:
        return self.began_ms + RUN_MS

    @property
    def time_ms(self) -> int:
        """From Go to the end of the last puzzle, or all the time there was if that never came."""
        return self.pressed_ms - self.began_ms if self.is_complete else RUN_MS

    def is_running(self, at_ms: int) -> bool:
        return not self.is_complete and at_ms <= self.ends_ms

    def choose(self, puzzles: Sequence[RacePuzzle], choice: Choice, at_ms: int) -> Self:
        """The run after a choice. One that solves its puzzle, or loses it, brings the next."""
        line = (*self.line, choice)
        answer = puzzles[len(self.tries)].answer(line)
        if answer and answer != line:
            return replace(self, pressed_ms=at_ms, line=line)
        tries = (*self.tries, Try(answer is not None, line))
        return replace(self, pressed_ms=at_ms, tries=tries, line=())


@dataclass(frozen=True, slots=True)
class Race:
    closes_at: int
    """After this, nobody can press Go."""
    runs: tuple[Run, ...] = ()
    awaited: tuple[int, ...] | None = None
    """Those in a duel who have yet to press Go. It is None if anybody may."""
    hidden: frozenset[int] = frozenset()
    """Those who may run, but have no place."""

    def places(self) -> list[tuple[int, Run]]:
        """The most solved come first, and then the fastest. Equal results share a place."""

        def result(run: Run) -> tuple[int, int]:
            return -run.solved, run.time_ms

        listed = sorted((run for run in self.runs if run.user_id not in self.hidden), key=result)
        first: dict[tuple[int, int], int] = {}
        return [(first.setdefault(result(run), at), run) for at, run in enumerate(listed, start=1)]

    def winners(self) -> list[Run]:
        """A win takes a solved puzzle, and somebody else in the race."""
        places = self.places()
        first = [run for place, run in places if place == 1 and run.solved]
        return first if len(places) > 1 else []

    def running(self, now: int) -> list[Run]:
        return [run for run in self.runs if run.is_running((now - GRACE_SECONDS) * 1000)]

    def changes_at(self, now: int) -> int | None:
        """When the clock alone will next change the race. It is None once the race is over."""
        deadlines = [run.ends_ms // 1000 + 1 for run in self.running(now)]
        if now - GRACE_SECONDS < self.closes_at and self.awaited != ():
            deadlines.append(self.closes_at)
        return min(deadlines) + GRACE_SECONDS if deadlines else None
