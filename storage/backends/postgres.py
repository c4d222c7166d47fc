"""PostgreSQL, through a pool of asyncpg connections."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Self

import asyncpg

from storage.database import Connection, Dialect, Row, UnavailableError, UnusableError, Value

log = logging.getLogger(__name__)

CONNECTIONS = 8
PATIENCE_SECONDS = 10
_SCHEMA_LOCK = 0x0DDE7E4

# Connection, read-only, authorisation, no such database, deadlock, resources, locks, shutdown, I/O.
_PASSING_STATES = ("08", "25006", "28", "3D", "40", "53", "55", "57", "58")


@dataclass(frozen=True)
class _Session:
    connection: Any

    async def run(self, sql: str, *values: Value) -> Sequence[Row]:
        rows: list[Row] = await self.connection.fetch(sql, *values)
        return rows


async def _keep_as_is(connection: object) -> None:
    """No query changes a connection's settings, so none needs a round trip to reset them."""


class Postgres:
    dialect: Dialect = "postgres"

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    @classmethod
    async def connect(cls, url: str) -> Self:
        pool = await asyncpg.create_pool(
            url,
            min_size=0,
            max_size=CONNECTIONS,
            timeout=PATIENCE_SECONDS,
            command_timeout=PATIENCE_SECONDS,
            reset=_keep_as_is,
        )
        return cls(pool)

    async def run(self, sql: str, *values: Value) -> Sequence[Row]:
        async with self._lend() as session:
            return await session.run(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self._lend() as session, session.connection.transaction():
            yield session

    async def tables(self) -> set[str]:
        rows = await self.run("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {name for (name,) in rows}

    @asynccontextmanager
    async def migration(self) -> AsyncIterator[Connection]:
        async with self.transaction() as tx:
            await tx.run("SELECT pg_advisory_xact_lock($1)", _SCHEMA_LOCK)
            yield tx

    async def safeguard(self, version: int) -> None:
        log.warning(
            "Upgrading the database from format %d, in one transaction. "
            "Only a pg_dump from before now can take it back.",
            version,
        )

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), PATIENCE_SECONDS)
        except TimeoutError:
            self._pool.terminate()

    @asynccontextmanager
    async def _lend(self) -> AsyncIterator[_Session]:
        try:
            try:
                connection = await self._pool.acquire(timeout=PATIENCE_SECONDS)
            except ValueError:
                # asyncpg's own words may quote the password.
                raise UnusableError(
                    "DATABASE_URL can't be read: write it as "
                    "postgresql://user:password@host:port/database."
                ) from None
            try:
                yield _Session(connection)
            finally:
                await self._pool.release(connection)
        except asyncpg.PostgresError as error:
            if not str(getattr(error, "sqlstate", "")).startswith(_PASSING_STATES):
                raise
            raise UnavailableError(str(error)) from error
        except (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
            raise UnavailableError(str(error) or "no answer in time") from error
