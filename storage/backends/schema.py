"""Opens a database, and takes it through the numbered steps to this release's format.

Step 3 is every file ``storage/migrations/003_TOPIC.sql``, in name order. A file that ends in
``.sqlite.sql`` or ``.postgres.sql`` is for that database alone. A released step never changes.

On SQLite a step runs with foreign keys off, so that a table can be rebuilt (create, copy, drop,
rename) without emptying those that refer to it. A step that deletes rows must therefore delete
their dependants too, or it is refused.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from storage.backends.sqlite import Sqlite
from storage.backends.sqlite_connections import BUSY_SECONDS
from storage.database import Connection, Database, LockedError, UnavailableError, UnusableError

log = logging.getLogger(__name__)

Step = Mapping[str, str]
"""The text of each of a step's files, by its name."""

_LEDGER = "CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)"
# PostgreSQL's bad data, broken constraint, missing schema, and bad or forbidden statement.
_REFUSED_STATES = ("22", "23", "3F", "42")


def read_steps(folder: Traversable) -> tuple[Step, ...]:
    steps: dict[int, dict[str, str]] = {}
    for file in folder.iterdir():
        if file.name.endswith(".sql"):
            steps.setdefault(int(file.name[:3]), {})[file.name] = file.read_text(encoding="utf-8")
    return tuple(steps[number] for number in range(1, len(steps) + 1))


MIGRATIONS = read_steps(files("storage") / "migrations")
"""Step N is at index N - 1."""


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
        return await _last_applied(database)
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
        if version and (version := await _last_applied(tx)) < len(migrations):
            async with connected(url) as bystander:  # no copy can be made within a transaction
                await bystander.safeguard(version)
        applied = await apply_missing(tx, database.dialect, migrations)
    for number in applied:
        log.info("Applied database migration %d", number)


async def _first_look(database: Database) -> int:
    """Opening a new or restored file switches it to WAL, and for that SQLite waits for no lock."""
    deadline = time.monotonic() + BUSY_SECONDS
    while time.monotonic() < deadline:
        with suppress(LockedError):
            return await format_version(database)
        await asyncio.sleep(0.05)
    raise LockedError("database is locked")


async def _last_applied(connection: Connection) -> int:
    ((version,),) = await connection.run("SELECT COALESCE(MAX(number), 0) FROM migrations")
    return int(version)


def refuse_if_later(version: int, known: int = len(MIGRATIONS)) -> None:
    if version > known:
        raise UnusableError(
            f"The database has format {version}, from a later Oddeven than this one (format "
            f"{known}): upgrade Oddeven, or restore a backup."
        )


async def apply_missing(tx: Connection, dialect: str, steps: Sequence[Step] = MIGRATIONS) -> range:
    """Returns the numbers of the steps that it applied. `tx` is from `Database.migration`."""
    await _run(tx, _LEDGER)
    version = await _last_applied(tx)
    refuse_if_later(version, len(steps))
    missing = range(version + 1, len(steps) + 1)
    for number in missing:
        for name, script in sorted(steps[number - 1].items()):
            if name.partition(".")[2] in ("sql", f"{dialect}.sql"):
                for statement in _statements(script):
                    await _run(tx, statement)
        await tx.run("INSERT INTO migrations VALUES ($1)", number)
    return missing


def _statements(script: str) -> Iterator[str]:
    """Splits at each semicolon that is not in a comment, a string or a trigger's body."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    if statement:
        yield statement


async def _run(tx: Connection, statement: str) -> None:
    try:
        await tx.run(statement)
    except Exception as error:
        state = str(getattr(error, "sqlstate", ""))
        if not isinstance(error, sqlite3.DatabaseError) and not state.startswith(_REFUSED_STATES):
            raise
        raise UnusableError(
            f"The database could not be set up or upgraded ({str(error).splitlines()[0]}), and is "
            "as it was: check that the bot's user owns it, or go back to the earlier Oddeven."
        ) from error
