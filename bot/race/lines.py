"""A race's puzzles, each with every line of choices that solves it, so that no press searches.

`make_puzzle` runs in a worker. A line has a letter for each choice: ``tlt`` is Take, Leave, Take.
"""

from collections.abc import Iterator

from oddeven import choices
from oddeven.choices import Choice
from oddeven.game import Game
from oddeven.position import Position
from oddeven.practice.puzzles import is_lost, new_puzzle
from oddeven.table import Status

GRADES = (1000, 1200, 1400, 1600, 1800)
LETTERS = {Choice.TAKE: "t", Choice.LEAVE: "l"}
CHOICES = {letter: choice for choice, letter in LETTERS.items()}


def make_puzzle(grade: int) -> tuple[int, Game, list[str]]:
    """Returns the grade that it really has, its game, and its winning lines, the shortest first."""
    puzzle = new_puzzle(grade)
    return puzzle.grade, puzzle.game, sorted(_winning_lines(puzzle.game.position), key=len)


def after(position: Position, line: str) -> Position:
    for letter in line:
        position = position.after(choices.press(position, CHOICES[letter]))
    return position


def _winning_lines(position: Position) -> Iterator[str]:
    """A line ends where Finish would be offered, since pressing that is no test of anyone."""
    if position.table.status is Status.WON or choices.finish(position):
        yield ""
    elif not is_lost(position):
        for choice, letter in LETTERS.items():
            if choices.allows(position.table, choice):
                yield from (letter + rest for rest in _winning_lines(after(position, letter)))
