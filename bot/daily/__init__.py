"""The daily competition, and what can be asked of it."""

from bot.core.requests import Request
from bot.games.calendar import Period


class ReviewDaily(Request, tag="myday"):
    daily_id: int


class PlayClosedDaily(Request, tag="playday", is_play=True):
    daily_id: int


class WatchWinner(Request, tag="watch"):
    daily_id: int


class ForkInWords(Request, tag="fork"):
    daily_id: int


class RaceOfDay(Request, tag="dayrace", is_other_table=True):
    daily_id: int


class TogglePing(Request, tag="ping"): ...


class Standings(Request, tag="ranks"):
    period: Period = Period.DAY
    day: str = ""
    page: int = 1
    button: str = ""
    """Tells apart two buttons of one message that lead to the same page."""


class DayStandings(Request, tag="day"):
    """These are the standings in the daily's own server, wherever the button is pressed."""

    daily_id: int
    page: int = 1
    button: str = ""
