"""The courses and the puzzles, and their requests. They never touch the player's game."""

from bot.core.requests import Request
from bot.core.tables import Action


class Learn(Request, tag="learn", is_other_table=True):
    course: int = 0
    """0 is the first course, and 1 the second."""


class LessonPress(Request, tag="lesson", is_other_table=True):
    user_id: int
    step: int
    action: Action
    course: int = 0


class NextPuzzle(Request, tag="puzzle", is_other_table=True): ...


class PuzzlePress(Request, tag="solve", is_other_table=True):
    puzzle_id: int
    revision: int
    action: Action
