"""What every use case is given: the application's parts, and who is asking."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.workers import Workers
from storage.database import Database


@dataclass(frozen=True)
class App:
    db: Database
    workers: Workers
    now: Callable[[], int]
    """Unix seconds."""
    standings_changed: Callable[[], None]
    """Called after a commit that may have made a daily post due."""
    admitted: dict[tuple[int, int], object] = field(default_factory=dict)
    """By server and user, the visit that `bot.entry` last let play. Cleared when an admin acts.

    All of a server's visits come through one shard, so no other process can outdate it.
    """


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


class Refusal(Exception):
    """Nothing was done, for a reason that the message gives the player.

    Whatever a message repeats of their own text stands in curly quotes, as `quoted` puts it.
    """


class NoGame(Refusal):
    """A refusal that dealing a game would cure."""
