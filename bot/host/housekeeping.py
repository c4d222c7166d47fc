"""Work that nobody asks for: forgetting departed servers, and backups."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from bot.core import metrics
from bot.core.app import App
from storage import servers
from storage.backends.sqlite import Sqlite
from storage.maintenance import backups
from storage.maintenance.files import MaintenanceError, claiming
from storage.servers import KEEP_DAYS

log = logging.getLogger(__name__)

WATCH_SECONDS = 2


async def tidy(app: App) -> None:
    """Every process may run this at once."""
    gone = await servers.left_before(app.db, app.now() - KEEP_DAYS * 24 * 3600)
    for server_id in gone:
        await servers.forget(app.db, server_id)
        log.info("Deleted the data of server %d, left over %d days ago", server_id, KEEP_DAYS)
    await app.db.scrub(has_deleted=bool(gone))


@dataclass
class SqliteCare:
    """Looks after a SQLite file while the bot runs."""

    app: App
    db: Sqlite
    backup_problem: str | None = None

    async def keep_backups(self) -> None:
        """Looks every hour whether the daily backup is due. Never returns."""
        metrics.BACKUP_FAILING.set_function(lambda: bool(self.backup_problem))
        while True:
            try:
                made = await asyncio.to_thread(
                    backups.daily_round, self.db.path, self.app.now(), self.app.backups_kept
                )
                self.backup_problem = None
                if made:
                    log.info("Backed up the database to %s", made)
            except MaintenanceError as error:
                self.backup_problem = str(error)
                log.error("The daily backup failed, and is tried again in an hour: %s", error)
            await asyncio.sleep(3600)

    async def watch(self) -> None:
        """Notices a deletion while nobody plays, before a kill can lose the data. Never returns."""
        while True:
            with claiming(self.db.path.parent):  # each time: a rescue may recreate the folder
                await asyncio.sleep(WATCH_SECONDS)
                await self.db.rescue_if_deleted()


async def note_shard(
    app: App, shard_count: int, shard_id: int, is_in: Callable[[int], bool]
) -> None:
    """Catches up on the joining and leaving that a shard missed, or failed to record.

    `is_in` is asked at each server's turn, since the bot may join or leave one meanwhile. It is
    true of a server that is in an outage.
    """
    stored = await servers.presence(app.db, shard_count, shard_id)
    for server_id, thought_present in stored.items():
        if thought_present != (present := is_in(server_id)):
            await note_server(app, server_id, present)


async def note_server(app: App, server_id: int, present: bool) -> None:
    if present:
        await servers.mark_present(app.db, server_id)
        app.wake_keeper()
    else:
        await servers.mark_left(app.db, server_id, app.now())
