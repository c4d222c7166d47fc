"""SQLite, through aiosqlite: one connection that writes and a few that read."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from uuid import uuid4

from storage.backends.sqlite_connections import BUSY_SECONDS, Batch, Pool
from storage.backends.sqlite_file import WatchedFile
from storage.database import PROBE, Connection, Dialect, Row, UnavailableError, UnusableError, Value

log = logging.getLogger(__name__)

OLDEST_SQLITE = (3, 35)  # RETURNING
READERS = 3
SCRUB_RETRY_SECONDS = 1


def refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableError(
            f"This Python has SQLite {sqlite3.sqlite_version}: install one with 3.35 or later."
        )


async def _orphans(connection: Connection) -> int:
    return len(await connection.run("PRAGMA foreign_key_check"))


class Sqlite:
    dialect: Dialect = "sqlite"

    def __init__(self, path: Path) -> None:
        """Makes the file and its folder if they are missing."""
        refuse_old_sqlite()
        self.path = path.expanduser().resolve()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
        except OSError as error:
            raise UnusableError(
                f"Can't create the database {self.path} ({error.strerror}): "
                "set DATABASE_URL to a file in a folder that you can write to."
            ) from error
        self._file = WatchedFile(self.path)
        self._writer = Pool(self._file, 1, writes=True)
        self._readers = Pool(self._file, READERS)
        self._scrubbing: asyncio.Task[None] | None = None
        self._batch: Batch | None = None

    async def run(self, sql: str, *values: Value) -> Sequence[Row]:
        verb = sql.split(maxsplit=1)[0]
        if verb == "SELECT":
            borrowed = self._readers.lend()
        elif verb in ("INSERT", "UPDATE", "DELETE") and self._writer.is_busy:
            borrowed = self._next_batch().join()
        else:
            borrowed = self._writer.lend()
        async with borrowed as session:
            return await session.run(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        if self._writer.is_busy:
            async with self._next_batch().join() as session, session.savepoint():
                yield session
        else:
            async with self._writer.lend() as session, session.transaction():
                yield session

    def _next_batch(self) -> Batch:
        if not (self._batch and self._batch.is_open):
            self._batch = Batch(self._writer)
        return self._batch

    async def tables(self) -> set[str]:
        rows = await self.run("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name for (name,) in rows}

    @asynccontextmanager
    async def migration(self) -> AsyncIterator[Connection]:
        async with self._writer.lend() as session:
            try:
                # With them on, dropping a table in order to rebuild it empties its dependants.
                await session.run("PRAGMA foreign_keys = OFF")
                async with session.transaction():
                    before = await _orphans(session)
                    yield session
                    if await _orphans(session) > before:
                        raise UnusableError(
                            "The upgrade would leave rows that refer to missing ones, so the "
                            "database is as it was: go back to the earlier Oddeven."
                        )
            finally:
                await session.close()  # it opens again with foreign keys on

    async def safeguard(self, version: int) -> None:
        copy = self.path.with_name(f"{self.path.name}.v{version}.bak")
        partial = copy.with_name(f"{copy.name}.{uuid4().hex}")
        try:
            partial.touch(mode=0o600)
            await self.run("VACUUM INTO $1", str(partial))
            partial.replace(copy)
        except OSError as error:
            raise UnavailableError(f"no backup could be written: {error.strerror}") from error
        finally:
            partial.unlink(missing_ok=True)
        log.info("Backed up the database to %s before upgrading it", copy)

    async def probe(self) -> None:
        await self.run(PROBE)
        self._file.require_no_trouble()
        newcomer = Pool(self._file, 1)  # the others would answer from their caches
        try:
            async with newcomer.lend() as session:
                for table in await self.tables():
                    await session.run(f'SELECT * FROM "{table}" LIMIT 1')
        finally:
            await newcomer.close()

    def note_damage(self, how: str) -> None:
        """For damage that no query has met yet. The probe fails from now on."""
        self._file.damage = how

    async def rescue_if_deleted(self) -> None:
        with suppress(UnavailableError):
            async with self._writer.lend():
                pass  # the writer is lent only after a look at its file

    async def scrub(self) -> None:
        """Deleted rows are overwritten at once, but only in the log, beside their old pages."""
        if not await self._empty_the_log() and (not self._scrubbing or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._scrub_when_possible())

    async def _scrub_when_possible(self) -> None:
        while not await self._empty_the_log():  # noqa: ASYNC110 - the reader is another program
            await asyncio.sleep(SCRUB_RETRY_SECONDS)

    async def _empty_the_log(self) -> bool:
        """False while a long read, such as a backup, needs it. Moves must not wait for that."""
        with suppress(UnavailableError):
            async with self._writer.lend() as session:
                try:
                    await session.run("PRAGMA busy_timeout = 50")
                    ((is_busy, _, _),) = await session.run("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    await session.run(f"PRAGMA busy_timeout = {1000 * BUSY_SECONDS}")
                return not is_busy
        return False

    async def close(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()
            await asyncio.gather(self._scrubbing, return_exceptions=True)
        await self.rescue_if_deleted()
        await self._readers.close()
        await self._writer.close()
