"""Opens a database, and brings it to this release's format by numbered migrations."""

import asyncio
import logging
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

from storage.backends.sqlite import Sqlite
from storage.backends.sqlite_connections import BUSY_SECONDS
from storage.database import Connection, Database, UnavailableError, UnusableError

log = logging.getLogger(__name__)

MIGRATIONS = tuple(
    file.read_text(encoding="utf-8")
    for file in sorted((files("storage") / "migrations").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".sql")
)
"""Migration N is at index N - 1. A released one never changes."""

_LEDGER = "CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)"
# PostgreSQL's bad data, broken constraint, missing schema, and bad or forbidden statement.
_REFUSED_STATES = ("22", "23", "3F", "42")


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://"))


async def connect(url: str) -> Database:
    """The database at a ``postgresql://`` URL or a SQLite path, in whatever format it has."""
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


async def open_database(url: str, migrations: Sequence[str] = MIGRATIONS) -> Database:
    """The database at `url`, migrated. Raises `UnusableError` or `UnavailableError`."""
    database = await connect(url)
    try:
        await _migrate(database, url, migrations)
    except BaseException as error:
        await database.close()
        if (
            isinstance(error, UnavailableError)
            and not is_postgres(url)
            and "lock" not in str(error)
        ):
            raise UnusableError(
                f"Can't use the database {url} ({error}): "
                "check DATABASE_URL and the file's permissions, or restore a backup."
            ) from error
        raise
    return database


async def format_version(database: Database) -> int:
    """How many migrations the database has had: 0 if it is empty."""
    tables = await database.tables()
    if "migrations" in tables:
        return await _applied(database)
    if tables:
        raise UnusableError(
            "The database holds another program's tables: set DATABASE_URL to one of its own."
        )
    return 0


def refuse_if_later(version: int, known: int = len(MIGRATIONS)) -> None:
    if version > known:
        raise UnusableError(
            f"The database has format {version}, from a later Oddeven than this one (format "
            f"{known}): upgrade Oddeven, or restore a backup."
        )


async def apply_migrations(tx: Connection, migrations: Sequence[str] = MIGRATIONS) -> range:
    """Applies what is missing, and returns its numbers. `tx` must hold the schema's lock."""
    await _run_script(tx, _LEDGER)
    version = await _applied(tx)
    refuse_if_later(version, len(migrations))
    missing = range(version + 1, len(migrations) + 1)
    for number in missing:
        await _run_script(tx, migrations[number - 1])
        await tx.run("INSERT INTO migrations VALUES ($1)", number)
    return missing


async def _migrate(database: Database, url: str, migrations: Sequence[str]) -> None:
    """All or nothing, and once however many processes start together."""
    version = await _first_look(database)
    refuse_if_later(version, len(migrations))
    if version == len(migrations):
        return
    async with database.transaction() as tx:
        await database.lock_schema(tx)
        # Under the lock, or a slower process would save the new format as the old one's backup.
        if version and (version := await _applied(tx)) < len(migrations):
            async with connected(url) as bystander:  # no copy can be made within a transaction
                await bystander.safeguard(version)
        applied = await apply_migrations(tx, migrations)
    for number in applied:
        log.info("Applied database migration %d", number)


async def _first_look(database: Database) -> int:
    """Opening a new or restored file switches it to WAL, and for that SQLite waits for no lock."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return await format_version(database)
        except UnavailableError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.05)


async def _run_script(tx: Connection, script: str) -> None:
    try:
        for statement in re.sub(r"--.*", "", script).split(";"):
            if statement.strip():
                await tx.run(statement)
    except Exception as error:
        state = str(getattr(error, "sqlstate", ""))
        if not isinstance(error, sqlite3.DatabaseError) and not state.startswith(_REFUSED_STATES):
            raise
        raise UnusableError(
            f"The database could not be set up or upgraded ({str(error).splitlines()[0]}), and is "
            "as it was: check that the bot's user owns it, or go back to the earlier Oddeven."
        ) from error


async def _applied(connection: Connection) -> int:
    ((version,),) = await connection.run("SELECT COALESCE(MAX(number), 0) FROM migrations")
    return int(version)
