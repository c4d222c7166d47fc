"""What every use case is given: the application's parts, and who is asking."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.workers import Workers
from render.language import ENGLISH, Language
from storage.database import Database


@dataclass(frozen=True)
class App:
    db: Database
    workers: Workers
    now: Callable[[], int]
    """Unix seconds."""
    standings_changed: Callable[[], None]
    """Called after a commit that may have made a daily post due."""
    backups_kept: int = 0
    """How many daily backups the bot itself keeps."""


@dataclass(frozen=True, slots=True)
class Visit:
    """One command or press."""

    user_id: int
    name: str
    server_id: int
    """`NO_SERVER` wherever the bot is not a member."""
    channel_ids: frozenset[int] = frozenset()
    """The channel, and its parent if it is a thread."""
    is_admin: bool = False
    may_post: bool = True
    """Whether the member may write in the channel, and so have the bot do it for them."""
    language: Language = ENGLISH
