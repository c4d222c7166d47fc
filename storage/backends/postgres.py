"""PostgreSQL, through a pool of asyncpg connections."""

import asyncio
import logging
import ssl
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Self

import asyncpg

from storage.backends.postgres_url import UNREADABLE, Address, read_url
from storage.database import PROBE, Connection, Dialect, Row, UnavailableError, UnusableError, Value

log = logging.getLogger(__name__)

CONNECTIONS = 8
PATIENCE_SECONDS = 10
_MIGRATION_SECONDS = 24 * 3600
"""One statement of a migration may rewrite every game, and a second process waits for it."""
_SCHEMA_LOCK = 0x0DDE7E4

# Connection, read-only, authorisation, no such database, deadlock, resources, locks, shutdown, I/O.
_PASSING_STATES = ("08", "25006", "28", "3D", "40", "53", "55", "57", "58")


@dataclass(frozen=True)
class _LentConnection:
    connection: Any
    seconds: int = PATIENCE_SECONDS

    async def run(self, sql: str, *values: Value) -> Sequence[Row]:
        rows: list[Row] = await self.connection.fetch(sql, *values, timeout=self.seconds)
        return rows


async def _keep_as_is(connection: object) -> None:
    """No query changes a connection's settings, so none needs a round trip to reset them."""


class _Connector:
    """Makes the pool's connections.

    A pooler such as PgBouncer may give each transaction to another server process, which knows
    none of the statements prepared so far. Without one, keeping them saves a round trip each.
    """

    def __init__(self, address: Address) -> None:
        self._address = address
        self._is_pooled = address.is_pooled or None
        self._has_worked = False

    async def __call__(self, *_: object, **__: object) -> Any:
        try:
            connection = await self._connect()
        except (ValueError, OverflowError, ssl.SSLError, asyncpg.PostgresError) as error:
            if not (fault := self._fault(error)):
                raise
            # If it worked before, the server has changed, and may yet be put right.
            raise (UnavailableError if self._has_worked else UnusableError)(fault) from None
        self._has_worked = True
        return connection

    async def _connect(self) -> Any:
        if self._is_pooled is None:
            scout = await self._open(cached_statements=0)
            try:
                # A pooler makes up the process id that it greets its clients with.
                pid = await scout.fetchval("SELECT pg_backend_pid()")
                self._is_pooled = pid != scout.get_server_pid()
            finally:
                await scout.close(timeout=PATIENCE_SECONDS)
        return await self._open(cached_statements=0 if self._is_pooled else 100)

    async def _open(self, cached_statements: int) -> Any:
        return await asyncpg.connect(
            self._address.dsn,
            ssl=self._address.uses_system_store or None,
            timeout=self._address.connect_seconds or PATIENCE_SECONDS,
            command_timeout=PATIENCE_SECONDS,
            statement_cache_size=cached_statements,
        )

    def _fault(self, error: Exception) -> str | None:
        """Says what is wrong, unless it may pass. asyncpg's words may quote the password."""
        if isinstance(error, ssl.SSLCertVerificationError):
            why = ", as channel_binding=require needs here" if self._address.wants_binding else ""
            mac = (
                "run Python's Install Certificates.command, or " if sys.platform == "darwin" else ""
            )
            return (
                f"PostgreSQL's certificate can't be verified{why} ({error.verify_message}): {mac}"
                "add sslrootcert=FILE to its URL, with your provider's CA certificate, and "
                "use the host name that the certificate has."
            )
        if isinstance(error, ssl.SSLEOFError):
            return None
        if isinstance(error, ssl.SSLError):
            return (
                f"Can't set up TLS with PostgreSQL ({error.reason or error.strerror}): check the "
                "files that sslrootcert, sslcert and sslkey name in its URL."
            )
        if not isinstance(error, asyncpg.PostgresError):
            return UNREADABLE
        if _may_pass(error):
            return None
        return f"PostgreSQL refuses an option in its URL ({error}): mend it, or remove it."


def _may_pass(error: asyncpg.PostgresError) -> bool:
    return str(getattr(error, "sqlstate", "")).startswith(_PASSING_STATES)


class Postgres:
    dialect: Dialect = "postgres"

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", patience: int) -> None:
        self._pool, self._patience = pool, patience

    @classmethod
    async def connect(cls, url: str) -> Self:
        address = read_url(url)
        pool = await asyncpg.create_pool(
            min_size=0,
            max_size=min(address.connections or CONNECTIONS, CONNECTIONS),
            connect=_Connector(address),
            reset=_keep_as_is,
        )
        return cls(pool, max(address.connect_seconds or 0, PATIENCE_SECONDS))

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
        async with self._lend() as session, session.connection.transaction():
            tx = _LentConnection(session.connection, _MIGRATION_SECONDS)
            await tx.run("SELECT pg_advisory_xact_lock($1)", _SCHEMA_LOCK)
            yield tx

    async def safeguard(self, version: int) -> None:
        log.warning(
            "Upgrading the database from format %d, in one transaction. "
            "Only a pg_dump from before now can take it back.",
            version,
        )

    async def probe(self) -> None:
        await self.run(PROBE)

    async def scrub(self, *, has_deleted: bool = True) -> None:
        """Only the server can do this, when it vacuums and recycles its log."""

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), PATIENCE_SECONDS)
        except TimeoutError:
            self._pool.terminate()

    @asynccontextmanager
    async def _lend(self) -> AsyncIterator[_LentConnection]:
        try:
            connection = await self._pool.acquire(timeout=self._patience)
            try:
                yield _LentConnection(connection)
            finally:
                await self._pool.release(connection)
        except asyncpg.InsufficientPrivilegeError as error:
            raise UnusableError(
                f"PostgreSQL refuses this user ({error}): connect as the owner of the "
                "database and its tables."
            ) from error
        except asyncpg.PostgresError as error:
            if not _may_pass(error):
                raise
            raise UnavailableError(str(error)) from error
        except (OSError, asyncpg.InterfaceError, asyncpg.InternalClientError) as error:
            raise UnavailableError(str(error) or "no answer in time") from error
