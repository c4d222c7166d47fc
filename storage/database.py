"""What the queries need of a database, whichever kind it is."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Literal, Protocol

Row = Sequence[Any]
Value = int | str | None
Dialect = Literal["sqlite", "postgres"]

PROBE = "UPDATE servers SET changes = changes + 1 WHERE id = 0"
"""A real write that means nothing: server 0 has no post to redraw."""


class UnavailableError(Exception):
    """The database is locked, full, read-only or out of reach. It may work again in a moment."""


class LockedError(UnavailableError):
    """Another program holds the lock on a SQLite file."""


class UnusableError(Exception):
    """The database can't be used as it is. The message says what to do."""


class Connection(Protocol):
    async def run(self, sql: str, *values: Value) -> Sequence[Row]:
        """Runs one statement, whose placeholders are ``$1``, ``$2`` and so on."""


class Database(Connection, Protocol):
    """Outside a transaction, each statement commits by itself before `run` returns."""

    dialect: Dialect

    def transaction(self) -> AbstractAsyncContextManager[Connection]:
        """Lends a connection to this block alone: committed at its end, rolled back if it raises.

        Under load, SQLite gives several blocks their turns, each in a savepoint, before one commit.
        """

    async def tables(self) -> set[str]:
        """Returns the names of the tables that exist."""

    def migration(self) -> AbstractAsyncContextManager[Connection]:
        """Begins a transaction in which tables may be rebuilt, and no other process can migrate."""

    async def safeguard(self, version: int) -> None:
        """Does what it can to keep a copy of the data, now at `version`, before a migration."""

    async def probe(self) -> None:
        """Raises `UnavailableError` unless a move could be saved now, and the data seems sound."""

    async def scrub(self, *, has_deleted: bool = True) -> None:
        """Does what it can to leave no trace of deleted rows in the database's files.

        Without `has_deleted`, it only takes up what an earlier call, or run, has left undone.
        """

    async def close(self) -> None: ...
