"""What a command or a button asks for, and how a button holds that in its custom_id.

A custom_id is a tag and the request's fields, joined by colons. It is all the state that a message
has, so a button works after any restart. Buttons stay in channels for good: a released tag keeps
its fields and its meaning. None of them grants anything, since each use case checks its presser.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, dataclass_transform

import discord
from discord import ButtonStyle, ui

from bot.daily.periods import Period
from bot.play.moves import Action
from bot.refusals import Consent
from oddeven.grading import Difficulty
from storage.role_grants import Purpose

_KINDS: dict[str, type["Request"]] = {}


@dataclass_transform(frozen_default=True)
class Request:
    tag: ClassVar[str]
    """Empty for what only a command can ask."""
    is_play: ClassVar[bool]
    """Whether it is kept to the channels that a server has chosen for play."""

    def __init_subclass__(cls, tag: str = "", is_play: bool = False) -> None:
        cls.tag, cls.is_play = tag, is_play
        dataclass(frozen=True)(cls)
        if tag:
            _KINDS[tag] = cls

    @property
    def custom_id(self) -> str:
        assert self.tag, "a button's request needs a tag"
        return ":".join([self.tag, *map(str, vars(self).values())])


class Act(Request, tag="act", is_play=True):
    game_id: int
    revision: int
    action: str
    """A move's token, or an `Aid`."""


class ActNow(Request, is_play=True):
    """On the game as it stands."""

    action: Action


class More(Request, tag="more"):
    game_id: int


class Seen(Request, tag="seen"):
    game_id: int


class Back(Request, tag="back", is_play=True):
    """To the board, from a menu."""


class Play(Request, tag="play", is_play=True): ...


class Again(Request, tag="again", is_play=True):
    game_id: int


class New(Request, tag="new", is_play=True):
    difficulty: Difficulty


class NewAsTyped(Request, is_play=True):
    difficulty: Difficulty
    deal: str | None


class Chosen(Request, tag="code", is_play=True):
    code: str


class TakeOn(Request, tag="takeon", is_play=True):
    """A shared deal, from the message that says how its results are listed."""

    code: str


class Retry(Request, tag="retry", is_play=True):
    game_id: int
    revision: int
    moves: int


class PlayDaily(Request, tag="daily", is_play=True):
    posted_for: int = 0
    """The daily whose post holds the button, by which a post can be found again."""


class Resign(Request, tag="resign", is_play=True): ...


class GiveUp(Request, tag="giveup", is_play=True):
    """Resign and review, on a board that can no longer be won."""

    game_id: int
    revision: int


class Learn(Request, tag="learn", is_play=True): ...


class LessonPress(Request, tag="lesson", is_play=True):
    user_id: int
    step: int
    action: str
    """A move's token, or a `course.Press`."""


class Puzzle(Request, tag="puzzle", is_play=True): ...


class PuzzlePress(Request, tag="solve", is_play=True):
    puzzle_id: int
    revision: int
    action: str
    """A move's token, or a `puzzles.Aid`."""


class History(Request, tag="history"):
    before: int = 0
    """The page holds the games with lower numbers. 0 is the first page."""


class NewerGames(Request, tag="newer"):
    after: int


class OpenPastGame(Request, tag="past"):
    """The game is the select menu's value."""


class Results(Request, tag="results"):
    code: str


class ReviewDaily(Request, tag="myday"):
    daily_id: int


class PlayClosedDaily(Request, tag="playday", is_play=True):
    daily_id: int


class WatchWinner(Request, tag="watch"):
    daily_id: int


class TogglePing(Request, tag="ping"): ...


class Review(Request, tag="review"):
    game_id: int = 0
    """0 is the last finished game that isn't secret; likewise in `Export`."""


class Hindsight(Request, tag="hindsight"):
    game_id: int


class Line(StrEnum):
    OWN = "own"
    WINNING = "winning"


class Replay(Request, tag="replay"):
    game_id: int
    line: Line


class Share(Request, tag="share", is_play=True):
    game_id: int


class Export(Request, tag="export"):
    game_id: int = 0


class Standings(Request, tag="ranks"):
    period: Period = Period.DAY
    day: str = ""
    page: int = 1
    button: str = ""
    """Tells apart two buttons of one message that lead to the same page."""


class DayStandings(Request, tag="day"):
    """Of the server that the daily belongs to, wherever it is pressed."""

    daily_id: int
    page: int = 1
    button: str = ""


class Stats(Request):
    user_id: int
    name: str


class Help(Request, tag="help"): ...


class ShowSettings(Request, tag="settings"): ...


class Prefer(Request, tag="prefer"):
    name: str
    choice: str = ""
    """Empty in a select menu, whose value is the choice."""


class Turbo(Request, tag="turbo"): ...


class Privacy(Request): ...


class Download(Request, tag="download"): ...


class Erase(Request, tag="erase"): ...


class AdminRequest(StrEnum):
    RESET_ALL = "reset-all"
    RESET_LEADERBOARD = "reset-leaderboard"
    SWITCH_OFF = "off"
    CHOOSE_CHANNELS = "channels"
    ALL_CHANNELS = "everywhere"


class Admin(Request, tag="admin"):
    request: AdminRequest


class Setup(Request):
    channel: discord.TextChannel | discord.Thread | None
    timezone: str | None
    off: bool


class ShowStatus(Request): ...


class ShowChannels(Request): ...


class Reset(Request, tag="reset"):
    member_id: int


class ResetDaily(Request):
    member_id: int


class Exclude(Request):
    member_id: int
    excluded: bool


class SetThreads(Request):
    enabled: bool


class SetRole(Request):
    purpose: Purpose
    role: discord.Role | None


class SetLanguage(Request):
    code: str


class Cancel(Request, tag="cancel"): ...


class BackUnchanged(Request, tag="keep", is_play=True):
    """Cancel, on a question about the game."""


def button(
    label: str, request: Request, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True
) -> ui.Button[ui.LayoutView]:
    return ui.Button(label=label, custom_id=request.custom_id, style=style, disabled=not enabled)


def confirming(request: Request, consent: Consent) -> str:
    """The custom_id of a Confirm button: the request that was asked about, with its consent."""
    return f"yes:{consent.asked_at}:{consent.about}:{request.custom_id}"


def holds(message: discord.Message, request: Request) -> bool:
    """Whether a message has a button for `request`."""
    wanted = request.custom_id
    return any(
        getattr(child, "custom_id", None) == wanted
        for row in message.components
        for child in getattr(row, "children", ())
    )


def read_custom_id(custom_id: str) -> tuple[Request, Consent | None] | None:
    """None if this release writes no such thing."""
    if not re.fullmatch(r"[\w:.\-]{1,100}", custom_id, re.ASCII):
        return None
    parts, consent = custom_id.split(":"), None
    try:
        if parts[0] == "yes":
            _, asked_at, about, *parts = parts
            consent = Consent(about, _count(asked_at))
        tag, *texts = parts
        kind = _KINDS[tag]
        readers: list[Callable[[str], Any]] = [
            _count if field is int else field for field in kind.__annotations__.values()
        ]
        return kind(*(read(text) for read, text in zip(readers, texts, strict=True))), consent
    except (KeyError, ValueError):
        return None


def _count(text: str) -> int:
    if not text.isdigit() or int(text) >= 2**63:
        raise ValueError(text)
    return int(text)
