"""Work that nobody asks for: closing quiet days, forgetting departed servers, and backups."""

import asyncio
import logging
from collections.abc import Callable

from bot.core.app import App
from bot.daily import days
from storage import dailies, servers
from storage.backends.sqlite import Sqlite
from storage.maintenance import rotation
from storage.maintenance.claims import claiming
from storage.maintenance.files import DamagedFileError, MaintenanceError

log = logging.getLogger(__name__)

KEEP_DAYS = 30
"""How long a server's data outlasts the bot's leaving, in case it is invited back."""
WATCH_SECONDS = 2


async def tidy(app: App) -> None:
    """Safe to run in every process at once."""
    for daily in await dailies.overdue(app.db, app.now()):
        await days.close(app, daily)
    for server_id in await servers.left_before(app.db, app.now() - KEEP_DAYS * 24 * 3600):
        await servers.forget(app.db, server_id)
        log.info("Deleted the data of server %d, left over %d days ago", server_id, KEEP_DAYS)
    await app.db.scrub()


async def keep_backups(app: App, db: Sqlite) -> None:
    """Looks every hour whether a SQLite database's daily backup is due. Never returns."""
    while True:
        try:
            if made := await asyncio.to_thread(
                rotation.back_up_daily, db.path, app.now(), app.backups_kept
            ):
                log.info("Backed up the database to %s", made)
            for copy in await asyncio.to_thread(rotation.remove_safety_copies, db.path, app.now()):
                log.info("Deleted %s, which was over %d days old", copy, rotation.SAFETY_COPY_DAYS)
        except (MaintenanceError, OSError) as error:
            log.error("The daily backup failed, and is tried again in an hour: %s", error)
            if isinstance(error, DamagedFileError):
                db.note_damage("the daily backup found it damaged")
        await asyncio.sleep(3600)


async def watch_file(db: Sqlite) -> None:
    """Notices a deletion while nobody plays, before a kill can lose the data. Never returns."""
    while True:
        with claiming(db.path.parent):  # anew, as a rescue makes a deleted folder again
            await asyncio.sleep(WATCH_SECONDS)
            await db.rescue_if_deleted()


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
        app.wake_posts()
    else:
        await servers.mark_left(app.db, server_id, app.now())
