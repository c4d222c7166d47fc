"""A SQLite file opened directly, as a host's tools need it: never created, migrated or repaired."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from storage.backends.migrations import MIGRATIONS
from storage.backends.sqlite_connections import BUSY_SECONDS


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


def is_damage(error: sqlite3.DatabaseError) -> bool:
    return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One unchanging view of the file, however busy a bot is with it."""
    # Only a connection that may write removes the -wal file that opening creates. But it would
    # also fold in one that a crash has left, and so change the file.
    mode = "ro" if sidecar(path, "-wal").exists() else "rw"
    with closing(_connect(path, mode, BUSY_SECONDS)) as connection:
        connection.execute("BEGIN")
        connection.execute("PRAGMA schema_version")
        yield connection


@contextmanager
def alone_with(path: Path) -> Iterator[sqlite3.Connection]:
    """The file, with everyone else locked out. Refuses one that another program has open.

    A bot holds a shared lock for as long as it runs, even when idle: in WAL mode every open
    connection does.
    """
    with closing(_connect(path, "rw", 0)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            raise MaintenanceError(f"{path} is in use: stop the bot first.") from None
        yield connection


def tables(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    )
    return [name for (name,) in rows]


def verify(connection: sqlite3.Connection, name: Path, what_to_do: str) -> Contents:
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
def explaining(path: Path, what_to_do: str) -> Iterator[None]:
    """Turns a failure to read `path` into a refusal, with `what_to_do` if the file is at fault."""
    try:
        if not path.is_file():
            raise MaintenanceError(f"There is no file {path}: {what_to_do}.")
        yield
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise DamagedFileError(path, error, what_to_do) from error
        raise MaintenanceError(
            f"Can't read {path} ({error}): check its permissions and its folder's, and try again."
        ) from error


def _connect(path: Path, mode: str, patience: float) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    connection = sqlite3.connect(uri, uri=True, timeout=patience, isolation_level=None)
    connection.text_factory = lambda raw: raw.decode(errors="replace")  # as the bot reads it
    return connection
