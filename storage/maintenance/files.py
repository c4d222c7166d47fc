"""A SQLite file opened directly, as a host's tools need it: never created, migrated or repaired."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from storage.backends.schema import MIGRATIONS

_CURE = "check DATABASE_URL, or restore a backup"
PARTS = ("-wal", "-shm", "-journal", "")
"""SQLite would replay a -wal or -journal onto whichever file then has the database's name."""
_WITHOUT_SHM = "ro&vfs=" + ("win32-none" if sys.platform == "win32" else "unix-none")


class MaintenanceError(Exception):
    """Nothing was changed. The message is one sentence that names the cause and what to do."""


class DamagedFileError(MaintenanceError):
    def __init__(self, path: Path, finding: object, what_to_do: str) -> None:
        super().__init__(f"{path} is damaged ({finding}): {what_to_do}.")


@dataclass(frozen=True)
class Contents:
    version: int
    players: int
    games: int

    def __str__(self) -> str:
        return f"format {self.version}, players: {self.players:,}, games: {self.games:,}"


def sidecar(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextmanager
def reading(path: Path, what_to_do: str = _CURE) -> Iterator[sqlite3.Connection]:
    """Gives one unchanging view of the file, however busy a bot is with it."""
    path = path.resolve()
    is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    # Only a connection that may write removes the -wal file that opening creates. But it would
    # also fold in one that a crash has left, and so change the file.
    if not os.path.exists(f"{path}-wal"):
        mode = "rw" if is_writable else "ro&immutable=1"
    else:
        mode = "ro" if is_writable or os.path.exists(f"{path}-shm") else _WITHOUT_SHM
    with _opened(path, mode, what_to_do) as connection:
        if mode == _WITHOUT_SHM:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("BEGIN")
        connection.execute("PRAGMA schema_version")
        yield connection


@contextmanager
def alone_with(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens the file with everyone else locked out. Even an idle bot holds a lock against that."""
    with _opened(path, "rw", _CURE) as connection:
        connection.executescript(
            "PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"
        )
        yield connection


@contextmanager
def claiming(folder: Path, *, alone: bool = False) -> Iterator[bool]:
    """Tries to lock a folder, and gives True if another process's lock prevents it.

    A running bot holds this lock, so that it can be detected even if its database is deleted.
    """
    with ExitStack() as stack:
        is_taken = False
        try:
            if sys.platform != "win32":  # there, an open file can't be deleted
                import fcntl

                stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
                fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except OSError as error:
            is_taken = isinstance(error, BlockingIOError)  # some file systems have no locks
        yield is_taken


def is_claimed(folder: Path) -> bool:
    with claiming(folder, alone=True) as is_taken:
        return is_taken


def tables(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    )
    return [name for (name,) in rows]


def verify(connection: sqlite3.Connection, name: Path, what_to_do: str = _CURE) -> Contents:
    """Reads the whole database. Refuses it with `what_to_do` unless it is Oddeven's, and sound."""
    ((finding,),) = connection.execute("PRAGMA integrity_check(1)")
    if finding != "ok":
        raise DamagedFileError(name, finding.splitlines()[-1], what_to_do)
    if not {"migrations", "players", "games"} <= set(tables(connection)):
        raise MaintenanceError(f"{name} is not an Oddeven database: {what_to_do}.")
    if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
        raise DamagedFileError(name, f"{orphan[0]} refers to missing rows", what_to_do)
    contents = Contents(
        *connection.execute(
            "SELECT (SELECT COALESCE(MAX(number), 0) FROM migrations),"
            " (SELECT COUNT(*) FROM players), (SELECT COUNT(*) FROM games)"
        ).fetchone()
    )
    if contents.version > len(MIGRATIONS):
        raise MaintenanceError(
            f"{name} has format {contents.version}, from a later Oddeven than this one (format "
            f"{len(MIGRATIONS)}): upgrade Oddeven."
        )
    return contents


@contextmanager
def _opened(path: Path, mode: str, what_to_do: str) -> Iterator[sqlite3.Connection]:
    """Turns a failure to read `path` into a refusal, with `what_to_do` if the file is at fault."""
    if not os.path.isfile(path):
        raise MaintenanceError(f"There is no file {path}: {what_to_do}.")
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    try:
        with closing(sqlite3.connect(uri, uri=True, isolation_level=None)) as connection:
            connection.text_factory = lambda raw: raw.decode(errors="replace")  # as the bot does
            yield connection
    except sqlite3.DatabaseError as error:
        code = error.sqlite_errorcode & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedFileError(path, error, what_to_do) from error
        if code == sqlite3.SQLITE_BUSY:
            raise MaintenanceError(f"{path} is in use: stop the bot first.") from None
        raise MaintenanceError(
            f"Can't read {path} ({error}): check its permissions and its folder's, and try again."
        ) from error
