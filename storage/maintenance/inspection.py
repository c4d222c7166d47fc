"""Whether the bot could use a database, found out without creating or changing it."""

import os
from pathlib import Path

from storage.backends.migrations import MIGRATIONS, refuse_if_later
from storage.backends.schema import connected, format_version, is_postgres
from storage.backends.sqlite import refuse_old_sqlite
from storage.maintenance.files import MaintenanceError, explaining, reading, tables, verify
from storage.maintenance.rotation import refuse_if_lost

_CURE = "check DATABASE_URL, or restore a backup"


async def inspect(url: str) -> str:
    """Says what is there. Raises `MaintenanceError`, `UnusableError` or `UnavailableError`."""
    return await _postgres(url) if is_postgres(url) else _sqlite(url)


def _sqlite(url: str) -> str:
    path = Path(url).expanduser().resolve()
    refuse_old_sqlite()
    # The folder too: the -wal file goes beside the database.
    folder = next(folder for folder in path.parents if os.path.exists(folder))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise MaintenanceError(
            f"Can't write in {folder}: fix its permissions, or change DATABASE_URL."
        )
    refuse_if_lost(path)
    if not path.exists():
        return f"{path} will be made at the first start"
    if not os.access(path, os.W_OK):
        raise MaintenanceError(
            f"Can't write to {path}: fix its permissions, or change DATABASE_URL."
        )
    with explaining(path, _CURE), reading(path) as connection:
        if not tables(connection):
            return f"{path} is empty, and will be set up at the first start"
        contents = verify(connection, path, _CURE)
    return f"{path} is sound ({contents}){_upgrade(contents.version)}"


async def _postgres(url: str) -> str:
    async with connected(url) as database:
        version = await format_version(database)
        refuse_if_later(version)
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
