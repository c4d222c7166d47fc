"""The course and the puzzles, which never touch the player's game, and what can be asked."""

from bot.core.requests import Request
from bot.core.tables import Action


class Learn(Request, tag="learn", is_play=True): ...


class LessonPress(Request, tag="lesson", is_play=True):
    user_id: int
    step: int
    action: Action


class NextPuzzle(Request, tag="puzzle", is_play=True): ...


class PuzzlePress(Request, tag="solve", is_play=True):
    puzzle_id: int
    revision: int
    action: Action
