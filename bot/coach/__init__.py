"""Looking back at a finished game, and what can be asked of the coach."""

from enum import StrEnum

from bot.core.requests import Request


class ShowReview(Request, tag="review"):
    game_id: int = 0
    """0 is the last finished game."""


class ShowHindsight(Request, tag="hindsight"):
    game_id: int


class Line(StrEnum):
    OWN = "own"
    WINNING = "winning"


class Replay(Request, tag="replay"):
    game_id: int
    line: Line
