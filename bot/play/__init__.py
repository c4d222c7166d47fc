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


class Play(Request, tag="play", is_play=True): ...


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


class PlayDaily(Request, tag="daily", is_play=True):
    posted_for: int = 0
    """The daily whose post holds the button, by which a post can be found again."""


class Resign(Request, tag="resign", is_play=True):
    game_id: int = 0
    """0 is the current game, for the command."""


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


class BackUnchanged(Request, tag="keep", is_play=True):
    """Cancel, on a question about the game."""
