"""What the queries need of a database, whichever kind it is."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

Row = Sequence[Any]
Value = int | str | None


class UnavailableError(Exception):
    """The database is locked, full, read-only or out of reach. It may work again in a moment."""


class UnusableError(Exception):
    """The database can't be used as it is. The message names the cure."""


class Connection(Protocol):
    async def run(self, sql: str, *values: Value) -> Sequence[Row]:
        """Runs one statement, whose placeholders are ``$1``, ``$2`` and so on."""


class Database(Connection, Protocol):
    """Outside a transaction, each statement commits by itself before `run` returns."""

    def transaction(self) -> AbstractAsyncContextManager[Connection]:
        """A connection for this block alone: committed at its end, rolled back if it raises.

        Under load, SQLite gives several blocks their turns, each in a savepoint, before one commit.
        """

    async def tables(self) -> set[str]:
        """The names of the tables that exist."""

    async def lock_schema(self, transaction: Connection) -> None:
        """Keeps other processes from migrating until `transaction` ends."""

    async def safeguard(self, version: int) -> None:
        """Does what it can to keep a copy of the data, now at `version`, before a migration."""

    async def close(self) -> None: ...
