"""The numbered steps from an empty database to this release's format.

Step 3 is every file ``storage/migrations/003_TOPIC.sql``, in name order. A file that ends in
``.sqlite.sql`` or ``.postgres.sql`` is for that database alone. A released step never changes.

On SQLite a step runs with foreign keys off, so that a table can be rebuilt (create, copy, drop,
rename) without emptying those that refer to it. A step that deletes rows must therefore delete
their dependants too, or it is refused.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable

from storage.database import Connection, Dialect, UnusableError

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


async def last_applied(connection: Connection) -> int:
    ((version,),) = await connection.run("SELECT COALESCE(MAX(number), 0) FROM migrations")
    return int(version)


def refuse_if_later(version: int, known: int = len(MIGRATIONS)) -> None:
    if version > known:
        raise UnusableError(
            f"The database has format {version}, from a later Oddeven than this one (format "
            f"{known}): upgrade Oddeven, or restore a backup."
        )


async def apply_missing(
    tx: Connection, dialect: Dialect, steps: Sequence[Step] = MIGRATIONS
) -> range:
    """Returns the numbers of the steps that it applied. `tx` is from `Database.migration`."""
    await _run(tx, _LEDGER)
    version = await last_applied(tx)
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
