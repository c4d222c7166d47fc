"""Whether the bot could use a database, found out without creating or changing it."""

import glob
import os
from contextlib import suppress
from pathlib import Path

from storage.backends import schema
from storage.backends.disks import refuse_if_deploys_erase
from storage.backends.schema import MIGRATIONS, is_postgres
from storage.backends.sqlite import refuse_unfit
from storage.database import UnusableError
from storage.maintenance.backups import failure_note, folder_of, writing
from storage.maintenance.files import MaintenanceError, reading, tables, verify


async def inspect(url: str) -> str:
    """Says what is there. Raises `MaintenanceError`, `UnusableError` or `UnavailableError`."""
    return await _postgres(url) if is_postgres(url) else _sqlite(url)


def refuse_if_lost(database: Path) -> None:
    """Raises `UnusableError` where the bot would start afresh although there is a copy of its data.

    The empty database's backups would push out the good ones within a week.
    """
    database = database.resolve()
    stem, folder = glob.escape(database.stem), folder_of(database)
    copies = [*database.parent.glob(f"{glob.escape(database.name)}.rescued-*")]
    copies += [*folder.glob(f"{stem}-daily-[0-9]*.db"), *folder.glob(f"{stem}-{'[0-9]' * 8}-*.db")]
    is_lost = not os.path.exists(database) or not os.path.getsize(database)
    if copies and not is_lost:
        # Whoever opens a damaged file next says what is wrong with it.
        with suppress(MaintenanceError), reading(database) as connection:
            is_lost = not tables(connection)
    if copies and is_lost:
        newest = max(copies, key=os.path.getmtime)
        raise UnusableError(
            f"{database} is missing or empty: run `oddeven restore {newest}`, "
            "or to start with no data, move its backups and rescued copies elsewhere."
        )


def inspect_backups(database: Path, keep: int) -> str:
    """Says where the daily backups go. Raises `MaintenanceError` if they fail."""
    folder, note = folder_of(database.resolve()), failure_note(database.resolve())
    if not keep:
        return "none are made, because BACKUPS is 0"
    if os.path.exists(note):
        with writing(note):
            cause = note.read_text(encoding="utf-8", errors="replace") or "The disk may be full."
        raise MaintenanceError(
            f"The daily backup failed. {cause} The bot tries again every hour, and when it starts."
        )
    if os.path.exists(folder) and not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise MaintenanceError(f"Can't write in {folder}: give it to the bot's user.")
    return f"one a day goes into {folder}, and is kept for {keep} days"


def _sqlite(url: str) -> str:
    path = Path(url).resolve()
    refuse_unfit(path)
    refuse_if_deploys_erase(path)
    # The folder too: the -wal file goes beside the database.
    folder = next(folder for folder in path.parents if os.path.exists(folder))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise MaintenanceError(f"Can't write in {folder}: fix that, or change DATABASE_URL.")
    if path.exists() and not os.access(path, os.W_OK):
        raise MaintenanceError(f"Can't write to {path}: fix that, or change DATABASE_URL.")
    refuse_if_lost(path)
    if not path.exists():
        return f"{path} will be made at the first start"
    with reading(path) as connection:
        if not tables(connection):
            return f"{path} is empty, and will be set up at the first start"
        contents = verify(connection, path)
    return f"{path} is sound ({contents}){_upgrade(contents.version)}"


async def _postgres(url: str) -> str:
    async with schema.connected(url) as database:
        version = await schema.format_version(database)
        schema.refuse_if_later(version)
        ((read_only, may_create),) = await database.run(
            "SELECT current_setting('transaction_read_only') = 'on',"
            " has_schema_privilege(current_schema(), 'CREATE')"
        )
    if may_create is None:
        raise MaintenanceError(
            "PostgreSQL has no such schema for this user: create it, or change DATABASE_URL."
        )
    if read_only or (version < len(MIGRATIONS) and not may_create):
        raise MaintenanceError(
            "PostgreSQL won't let this user write there: connect to the primary, "
            "as the owner of the database."
        )
    if not version:
        return "PostgreSQL is empty, and will be set up at the first start"
    return f"PostgreSQL answers (format {version}){_upgrade(version)}"


def _upgrade(version: int) -> str:
    return ", and will be upgraded at the next start" if version < len(MIGRATIONS) else ""
