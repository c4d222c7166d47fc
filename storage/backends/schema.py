"""Opens a database, and brings it to this release's format if it has an earlier one."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from storage.backends.migrations import (
    MIGRATIONS,
    Step,
    apply_missing,
    last_applied,
    refuse_if_later,
)
from storage.backends.sqlite import Sqlite
from storage.backends.sqlite_connections import BUSY_SECONDS
from storage.database import Database, LockedError, UnavailableError, UnusableError

log = logging.getLogger(__name__)


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://"))


async def connect(url: str) -> Database:
    """Opens the database at a ``postgresql://`` URL or a SQLite path, in whatever format it has."""
    if not is_postgres(url):
        return Sqlite(Path(url))
    try:
        from storage.backends.postgres import Postgres
    except ModuleNotFoundError:
        raise UnusableError(
            "PostgreSQL needs the postgres extra: run `uv sync --extra postgres`, "
            'or `pip install ".[postgres]"`.'
        ) from None
    return await Postgres.connect(url)


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Database]:
    database = await connect(url)
    try:
        yield database
    finally:
        await database.close()


async def open_database(url: str, migrations: Sequence[Step] = MIGRATIONS) -> Database:
    """Opens and migrates the database at `url`. Raises `UnusableError` or `UnavailableError`."""
    database = await connect(url)
    try:
        await _migrate(database, url, migrations)
    except BaseException as error:
        await database.close()
        if type(error) is UnavailableError and not is_postgres(url):  # a lock may pass
            raise UnusableError(
                f"Can't use the database {url} ({error}): "
                "check DATABASE_URL and the file's permissions, or restore a backup."
            ) from error
        raise
    return database


async def format_version(database: Database) -> int:
    """Returns how many migrations the database has had: 0 if it is empty."""
    tables = await database.tables()
    if "migrations" in tables:
        return await last_applied(database)
    if tables:
        raise UnusableError(
            "The database holds another program's tables: give Oddeven one of its own."
        )
    return 0


async def _migrate(database: Database, url: str, migrations: Sequence[Step]) -> None:
    """Migrates all or nothing, and once however many processes start together."""
    version = await _first_look(database)
    refuse_if_later(version, len(migrations))
    if version == len(migrations):
        return
    async with database.migration() as tx:
        # Under the lock, or a slower process would save the new format as the old one's backup.
        if version and (version := await last_applied(tx)) < len(migrations):
            async with connected(url) as bystander:  # no copy can be made within a transaction
                await bystander.safeguard(version)
        applied = await apply_missing(tx, database.dialect, migrations)
    for number in applied:
        log.info("Applied database migration %d", number)


async def _first_look(database: Database) -> int:
    """Opening a new or restored file switches it to WAL, and for that SQLite waits for no lock."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return await format_version(database)
        except LockedError:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.05)
