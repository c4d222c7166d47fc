"""What every use case is given: the application's parts, and who is asking."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.core.own_data import OwnData
from bot.core.workers import Workers
from render.language import ENGLISH, Language
from storage import public_messages, servers
from storage.database import Connection, Database


@dataclass(frozen=True)
class App:
    db: Database
    workers: Workers
    now: Callable[[], int]
    """Unix seconds."""
    wake_keeper: Callable[[], None]
    """Makes the keeper of public messages look again at what is due."""
    own_data: Sequence[OwnData]
    """What each feature stores about a user."""
    backups_kept: int = 0
    """How many daily backups the bot itself keeps."""

    @asynccontextmanager
    async def changing(self, *server_ids: int) -> AsyncIterator[Connection]:
        """A transaction that may change what these servers' posts show, which are then redrawn.

        It locks the servers' rows first, in order, so that PostgreSQL can't deadlock.
        """
        async with self.db.transaction() as tx:
            for server_id in sorted(server_ids):
                await servers.lock(tx, server_id)
                await public_messages.mark_changed(tx, server_id)
            yield tx
        if server_ids:
            self.wake_keeper()

    async def redraw_messages_naming(self, tx: Connection, user_id: int) -> None:
        for part in self.own_data:
            for subject_id in await part.named_in(tx, user_id) if part.named_in else ():
                await public_messages.mark_changed(tx, subject_id)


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
    """Whether the member may write in the channel. If not, the bot won't post for them."""
    language: Language = ENGLISH
    is_at_other_table: bool = False
    """They last used a lesson, a puzzle, a race or the relay, and not their game."""
