"""A player's one game, and what can be asked of it."""

from bot.core.requests import Request
from bot.core.tables import Action
from oddeven.grading import Difficulty


class Act(Request, tag="act", is_play=True):
    game_id: int
    revision: int
    action: Action


class More(Request, tag="more"):
    game_id: int


class Seen(Request, tag="seen"):
    game_id: int


class Back(Request, tag="back", is_play=True):
    """Goes back to the board from a menu."""


class Again(Request, tag="again", is_play=True):
    game_id: int


class New(Request, tag="new", is_play=True):
    difficulty: Difficulty


class Chosen(Request, tag="code", is_play=True):
    code: str


class TakeOn(Request, tag="takeon", is_play=True):
    """Plays a shared deal, from the message that says how its results are listed."""

    code: str


class Retry(Request, tag="retry", is_play=True):
    game_id: int
    revision: int
    moves: int

    asks_apart = True  # the review stays, for its other retries


class Resign(Request, tag="resign", is_play=True):
    game_id: int


class GiveUp(Request, tag="giveup", is_play=True):
    """Resign and review, on a board that can no longer be won."""

    game_id: int
    revision: int


class Results(Request, tag="results"):
    code: str


class Share(Request, tag="share", is_play=True):
    game_id: int


class Export(Request, tag="export"):
    game_id: int = 0


class Help(Request, tag="help"): ...
