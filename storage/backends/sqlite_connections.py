"""Connections to a SQLite file, and how statements take turns on them."""

import asyncio
import logging
import math
import os
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiosqlite

from storage.database import LockedError, Row, UnavailableError, Value

log = logging.getLogger(__name__)

BUSY_SECONDS = 5
"""How long a statement waits for a lock that another program holds."""
QUEUE_SECONDS = 10
"""How long a statement waits for its turn on a connection."""
_TROUBLE_SECONDS = {
    sqlite3.SQLITE_CORRUPT: math.inf,
    sqlite3.SQLITE_NOTADB: math.inf,
    sqlite3.SQLITE_FULL: 60,
}
"""How long an error fails the health check, whose small write may work where a move's didn't."""


def _identity(path: str | Path) -> tuple[int, int] | None:
    with suppress(OSError):
        found = os.stat(path)
        return found.st_dev, found.st_ino
    return None


class WatchedFile:
    """What all the connections to a file know about it."""

    def __init__(self, path: Path) -> None:
        self.path, self.wal, self.identity = path, f"{path}-wal", _identity(path)
        self.rescue_tried = False
        self.troubles: dict[str, float] = {}
        """Each error that it has had, and until when that counts."""


class Session:
    """A connection that opens when first needed, and again after the database has failed it."""

    def __init__(self, file: WatchedFile) -> None:
        self._file = file
        self._wal: tuple[int, int] | None = None
        self._connection: aiosqlite.Connection | None = None

    @property
    def is_open(self) -> bool:
        return self._connection is not None

    @property
    def in_transaction(self) -> bool:
        return self._connection is not None and self._connection.in_transaction

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        try:
            await self.run("BEGIN IMMEDIATE")
            yield
            await self.run("COMMIT")
        except BaseException:
            await self.roll_back()
            raise

    @asynccontextmanager
    async def savepoint(self) -> AsyncIterator[None]:
        # Never released: the commit does that, and a rollback goes to the latest of the name.
        await self.run("SAVEPOINT part")
        try:
            yield
        except BaseException:
            if self.in_transaction:
                await self.run("ROLLBACK TO part")
            raise

    async def run(self, sql: str, *values: Value) -> Sequence[Row]:
        try:
            connection = self._connection or await self._open()
            return list(await connection.execute_fetchall(sql.replace("$", "?"), values))
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
                raise  # the statement's fault, not the database's
            if code in _TROUBLE_SECONDS:
                self._file.troubles[str(error)] = time.monotonic() + _TROUBLE_SECONDS[code]
            # A connection remembers that its file was read-only; a new one finds out afresh.
            await self.close()
            is_locked = code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
            raise (LockedError if is_locked else UnavailableError)(str(error)) from error

    async def require_its_file(self) -> None:
        """A deleted file stays writable for those who have it open, and SQLite says nothing."""
        file = self._file
        has_lost_log = self._wal and _identity(file.wal) != self._wal
        if has_lost_log or _identity(file.path) != file.identity:
            await self._rescue()
            raise UnavailableError("its file has been deleted or replaced")
        if self._connection and not self._wal:
            self._wal = _identity(file.wal)

    async def _rescue(self) -> None:
        """Copies a lost file's data, which only an open connection can still reach."""
        lost = f"{self._file.path} was deleted or replaced, so nothing more is saved"
        try:
            if self._connection and not self._file.rescue_tried:
                self._file.rescue_tried, path = True, self._file.path
                path.parent.mkdir(parents=True, exist_ok=True)
                copy = path.with_name(f"{path.name}.rescued-{int(time.time())}")
                copy.touch(mode=0o600, exist_ok=False)
                await self._connection.execute_fetchall("VACUUM INTO ?", [str(copy)])
                log.error("%s. Its data is in %s: stop the bot, and restore that", lost, copy)
        except (OSError, sqlite3.DatabaseError) as error:
            log.error("%s, and no copy could be made (%s): restore a backup", lost, error)

    async def roll_back(self) -> None:
        if self._connection:
            try:
                await self._connection.rollback()
            except sqlite3.DatabaseError:
                await self.close()

    async def close(self) -> None:
        connection, self._connection, self._wal = self._connection, None, None
        if connection:
            with suppress(sqlite3.DatabaseError):
                await connection.close()

    async def _open(self) -> aiosqlite.Connection:
        # mode=rw: a file that has vanished is an error, not a new and empty database.
        self._connection = connection = await aiosqlite.connect(
            f"{self._file.path.as_uri()}?mode=rw",
            uri=True,
            timeout=BUSY_SECONDS,
            isolation_level=None,
        )
        # Bytes that aren't text must spoil their own row, not every query that meets it.
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        return connection


class Sessions:
    def __init__(self, file: WatchedFile, size: int, *, writes: bool = False) -> None:
        self._writes = writes
        self._size = size
        self._idle = [Session(file) for _ in range(size)]
        self._turn = asyncio.Semaphore(size)
        self._closed = False

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[Session]:
        try:
            async with asyncio.timeout(QUEUE_SECONDS if self._turn.locked() else None):
                await self._turn.acquire()
        except TimeoutError:
            raise UnavailableError("database is busy") from None
        session = self._idle.pop()
        try:
            if self._closed:
                # A session would open again, and its thread would keep the process from exiting.
                raise UnavailableError("database is closed")
            if self._writes or not session.is_open:  # opening would make an empty file
                await session.require_its_file()
            yield session
            if self._writes:
                await session.require_its_file()  # before anyone is told that their move is saved
        finally:
            self._idle.append(session)
            self._turn.release()

    async def close(self) -> None:
        for _ in range(self._size):
            await self._turn.acquire()
        self._closed = True
        for session in self._idle:
            await session.close()
        for _ in range(self._size):
            self._turn.release()


class Batch:
    """Writes that found the writer busy. They take turns in one transaction, and share its commit.

    Waiting for the disk is most of a write, and this way a crowd waits for it once.
    """

    def __init__(self, writer: Sessions) -> None:
        self.is_open = True
        self._turns: list[tuple[asyncio.Future[Session], asyncio.Event]] = []
        self._committed = asyncio.create_task(self._write(writer))

    @asynccontextmanager
    async def join(self) -> AsyncIterator[Session]:
        """Ends only after the commit, and raises `UnavailableError` if that fails."""
        turn, over = asyncio.Future[Session](), asyncio.Event()
        self._turns.append((turn, over))
        try:
            yield await turn
        finally:
            over.set()
            # Even a write that failed waits, so that it can then read whatever got in first.
            await asyncio.shield(self._committed)

    async def _write(self, writer: Sessions) -> None:
        try:
            async with writer.lend() as session, session.transaction():
                self.is_open = False
                for turn, over in self._turns:
                    if not turn.cancelled():
                        turn.set_result(session)
                        await over.wait()
                    if not session.in_transaction:
                        raise UnavailableError("the database failed in the middle of a write")
        finally:
            self.is_open = False
            for turn, _ in self._turns:
                if not turn.done():
                    turn.set_exception(UnavailableError("the write never had its turn"))
