"""SQLite, through aiosqlite: one connection that writes and a few that read."""

import asyncio
import logging
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from uuid import uuid4

from storage.backends.disks import refuse_if_mounted_alone
from storage.backends.sqlite_connections import BUSY_SECONDS, Batch, Sessions, WatchedFile
from storage.database import PROBE, Connection, Dialect, Row, UnavailableError, UnusableError, Value

log = logging.getLogger(__name__)

OLDEST_SQLITE = (3, 35)  # RETURNING
READERS = 3
SCRUB_RETRY_SECONDS = 1
REBUILD_REST = 10_000
"""A rebuild blocks writes, so the gap before the next is this many times its duration."""
_OWE_REBUILD = "PRAGMA user_version = 1"


def refuse_unfit(path: Path) -> None:
    """Raises `UnusableError` where moves could not be saved safely."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableError(
            f"Oddeven needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}: "
            "use a newer system or the Docker image, or set DATABASE_URL to a PostgreSQL database."
        )
    refuse_if_mounted_alone(path)


async def _orphans(connection: Connection) -> int:
    return len(await connection.run("PRAGMA foreign_key_check"))


class Sqlite:
    dialect: Dialect = "sqlite"

    def __init__(self, path: Path) -> None:
        """Makes the file and its folder if they are missing."""
        self.path = path.expanduser().resolve()
        refuse_unfit(self.path)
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
        self._writer = Sessions(self._file, 1, writes=True)
        self._readers = Sessions(self._file, READERS)
        self._scrubbing: asyncio.Task[None] | None = None
        self._may_rebuild_at = 0.0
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
                    if await session.run("SELECT 1 FROM sqlite_master LIMIT 1"):
                        await session.run(_OWE_REBUILD)  # an upgrade may delete, too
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
        for trouble, until in self._file.troubles.items():
            if time.monotonic() < until:
                raise UnavailableError(trouble)
        newcomer = Sessions(self._file, 1)  # the others would answer from their caches
        try:
            async with newcomer.lend() as session:
                for table in await self.tables():
                    await session.run(f'SELECT * FROM "{table}" LIMIT 1')
        finally:
            await newcomer.close()

    async def rescue_if_deleted(self) -> None:
        with suppress(UnavailableError):
            async with self._writer.lend():
                pass  # the writer is lent only after a look at its file

    async def scrub(self, *, has_deleted: bool = True) -> None:
        """Empties the log, which holds the old pages of deleted rows, and starts a rebuild.

        SQLite overwrites a deleted row, but not a copy that it left when it reorganised a page.
        The file itself says that a rebuild is owed, so a restart doesn't forget it.
        """
        if has_deleted:
            await self.run(_OWE_REBUILD)
        await self._empty_the_log()
        if not self._scrubbing or self._scrubbing.done():
            self._scrubbing = asyncio.create_task(self._finish_scrubbing())

    async def _finish_scrubbing(self) -> None:
        """A rebuild that must wait is left to a later call."""
        try:
            is_owed = await self.run("SELECT * FROM pragma_user_version") != [(0,)]
            if is_owed and time.monotonic() >= self._may_rebuild_at:
                await self._rebuild()
            while not await self._empty_the_log():  # noqa: ASYNC110 - the reader is another program
                await asyncio.sleep(SCRUB_RETRY_SECONDS)
        except (UnavailableError, OSError) as error:
            log.warning("Traces of deleted data may stay in the database for now: %s", error)

    async def _rebuild(self) -> None:
        # It takes a copy in a temporary file, and another in the log. Moves need the room more.
        if shutil.disk_usage(self.path.parent).free < 3 * self.path.stat().st_size:
            raise UnavailableError("the disk has no room to rebuild it")
        async with self._writer.lend() as session:
            began = time.monotonic()
            try:
                await session.run("VACUUM")
                await session.run("PRAGMA user_version = 0")
            finally:
                rest = min(REBUILD_REST * (time.monotonic() - began), 24 * 3600)
                self._may_rebuild_at = time.monotonic() + rest

    async def _empty_the_log(self) -> bool:
        """Returns False while a long read, such as a backup, needs the log. Moves must not wait."""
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
