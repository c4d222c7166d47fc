"""Races, and their requests: the same five puzzles for everyone, against the clock."""

from bot.core.requests import Request
from bot.core.tables import Action


class OpenRace(Request, tag="race", is_play=True):
    """A race that anyone in the channel can run."""


class OpenDuel(Request, is_play=True):
    rival_id: int
    rival_is_bot: bool = False
    rival_is_member: bool = True


class Rematch(Request, tag="rematch", is_play=True):
    race_id: int


class EndRace(Request, tag="race-end"):
    race_id: int

    asks_apart = True


class Go(Request, tag="go", is_other_table=True):
    race_id: int


class RacePress(Request, tag="run", is_other_table=True):
    race_id: int
    revision: int
    action: Action


class RaceStandings(Request, tag="racers"):
    race_id: int


class Missed(Request, tag="missed", is_other_table=True):
    race_id: int
    page: int
