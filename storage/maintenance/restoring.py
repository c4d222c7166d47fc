"""Restoring a backup, and squaring it with all that Discord and the players have seen since."""

import os
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from storage import posts
from storage.backends.schema import apply_missing, connected
from storage.database import Connection, Database, Row
from storage.maintenance import files
from storage.maintenance.backups import hand_over, put_in_place, verified_copy, writing
from storage.maintenance.carrying_over import Since, carry_over
from storage.maintenance.files import PARTS, Contents, MaintenanceError, sidecar
from storage.revisions import RESTORE_STEP

_WITH_REVISIONS = {
    "sqlite": """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND c.name = 'revision'""",
    "postgres": """SELECT table_name FROM information_schema.columns
        WHERE table_schema = current_schema() AND column_name = 'revision'""",
}

EndAttempts = Callable[[Connection, Mapping[Row, str], int], Awaitable[None]]
"""The bot's own code for ending attempts, so that a restore decides no result by other rules."""


async def restore(
    backup: Path, database: Path, now: int, end_attempts: EndAttempts
) -> tuple[Contents, Path | None]:
    """Returns what was restored, and where the database that it replaced is now, if there was one.

    Raises `MaintenanceError`.
    """
    database = _unused(database, backup)
    with writing(database), verified_copy(backup, database, "name another backup") as (copy, found):
        async with connected(str(copy)) as db:
            await reconcile(db, now, end_attempts, lambda: carry_over(database, copy))
        _unused(database, backup)  # a supervisor may have started the bot meanwhile
        hand_over(copy, like=database if database.exists() else database.parent)
        kept = _set_aside(database)
        put_in_place(copy, database)
    return found, kept


async def reconcile(
    db: Database,
    now: int,
    end_attempts: EndAttempts,
    learn: Callable[[], Since] = Since,
) -> None:
    """Keeps a restored database from doing again what may have been done since its backup.

    `learn` adds what is known of that time.
    """
    async with db.migration() as tx:
        await apply_missing(tx, db.dialect)
    since = learn()
    # A button acts only on its own revision, so raising them all disarms old buttons. All tables
    # leap alike, since one's revision may refer to another's. The leap is random, since one backup
    # may be restored twice.
    leap = RESTORE_STEP * (1 + secrets.randbits(20))
    async with db.transaction() as tx:
        for (table,) in await tx.run(_WITH_REVISIONS[db.dialect]):
            await tx.run(f'UPDATE "{table}" SET revision = revision + {leap}')
        await tx.run("DELETE FROM next_deals")
        # Discord shows more of a closed day's results than the backup has.
        await tx.run(
            """UPDATE posts SET is_final = 1, thread_is_due = 0
            WHERE daily_id IN (SELECT id FROM dailies WHERE closes_at <= $1)""",
            now,
        )
        if not since.has_races:  # anybody may have run them, and their answers may be out
            await tx.run("DELETE FROM races WHERE has_ended = 0")
        for server_id, channel_id in await tx.run(
            "SELECT id, post_channel_id FROM servers WHERE post_channel_id IS NOT NULL"
        ):
            await posts.set_channel(tx, server_id, channel_id, now)
        await end_attempts(tx, since.outcomes, now)


def _unused(database: Path, backup: Path) -> Path:
    """Returns the database's real path, unless a bot is using it."""
    if backup.resolve() == (database := database.resolve()):
        raise MaintenanceError(f"{backup} is the database itself: name a backup.")
    if os.path.exists(database):
        with suppress(files.DamagedFileError), files.alone_with(database):
            pass  # and closing it folds in whatever a crash left in the -wal file
    elif files.is_claimed(database.parent):
        raise MaintenanceError(f"{database} is gone, but still in use: stop the bot first.")
    return database


def _set_aside(database: Path) -> Path | None:
    names = (sidecar(database, f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(sidecar(name, p).exists() for p in PARTS))
    for part in PARTS:
        with suppress(FileNotFoundError):
            sidecar(database, part).rename(sidecar(kept, part))
    return kept if kept.exists() else None
