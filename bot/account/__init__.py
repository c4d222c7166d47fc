"""What a player can ask about themselves: their settings, their record and their data."""

from bot.core.requests import Request


class History(Request, tag="history"):
    before: int = 0
    """The page holds the games with lower numbers. 0 is the first page."""


class NewerGames(Request, tag="newer"):
    after: int


class OpenPastGame(Request, tag="past"):
    """The game is the select menu's value."""


class Stats(Request):
    user_id: int
    name: str


class ShowSettings(Request, tag="settings"): ...


class Prefer(Request, tag="prefer"):
    name: str
    choice: str = ""
    """Empty in a select menu, whose value is the choice."""


class Privacy(Request): ...


class Download(Request, tag="download"): ...


class Erase(Request, tag="erase"): ...
