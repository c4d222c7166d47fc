"""Opens a database, and brings it to this release's format by numbered migrations."""

import logging
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from storage.database import Connection, Database, UnavailableError, UnusableError
from storage.sqlite import Sqlite

log = logging.getLogger(__name__)

MIGRATIONS = tuple(
    file.read_text(encoding="utf-8")
    for file in sorted((files("storage") / "migrations").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".sql")
)
"""Migration N is at index N - 1. A released one never changes."""


def is_postgres(url: str) -> bool:
    return url.startswith(("postgresql://", "postgres://"))


async def connect(url: str) -> Database:
    """The database at a ``postgresql://`` URL or a SQLite path, in whatever format it has."""
    if not is_postgres(url):
        return Sqlite(Path(url))
    try:
        from storage.postgres import Postgres
    except ModuleNotFoundError:
        raise UnusableError(
            "PostgreSQL needs the postgres extra: run `uv sync --extra postgres`, "
            'or `pip install ".[postgres]"`.'
        ) from None
    return await Postgres.connect(url)


async def open_database(url: str) -> Database:
    """The database at `url`, migrated. Raises `UnusableError` or `UnavailableError`."""
    database = await connect(url)
    try:
        await migrate(database)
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


async def migrate(database: Database, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Applies what is missing, all or nothing, and once however many processes start together."""
    version = await format_version(database)
    refuse_if_later(version, len(migrations))
    if version == len(migrations):
        return
    if version:
        await database.safeguard(version)
    async with database.transaction() as transaction:
        await database.lock_schema(transaction)
        await transaction.run("CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)")
        version = await _applied(transaction)
        refuse_if_later(version, len(migrations))
        for number, script in enumerate(migrations[version:], start=version + 1):
            for statement in re.sub(r"--.*", "", script).split(";"):
                if statement.strip():
                    await transaction.run(statement)
            await transaction.run("INSERT INTO migrations VALUES ($1)", number)
            log.info("Applied database migration %d", number)


async def _applied(connection: Connection) -> int:
    ((version,),) = await connection.run("SELECT COALESCE(MAX(number), 0) FROM migrations")
    return int(version)
