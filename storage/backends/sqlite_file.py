"""What befalls a SQLite file while it is open.

A file that is deleted stays writable for those who have it open, and SQLite says nothing. All that
is written to it from then on is lost when they stop.
"""

import math
import os
import sqlite3
import time
from pathlib import Path

from storage.database import UnavailableError

FULL_SECONDS = 60
"""How long a full disk is held against it: a small write may fit where a move didn't."""

Identity = tuple[int, int] | None


def identity(path: str | Path) -> Identity:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino


class FileLostError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("its file has been deleted or replaced")


class WatchedFile:
    def __init__(self, path: Path) -> None:
        self.path, self.wal = path, f"{path}-wal"
        self._identity = identity(path)
        self.damage: str | None = None
        self._full_at = -math.inf
        self._rescue_tried = False

    def require_in_place(self, wal: Identity) -> None:
        """`wal` is the log that a connection has open, which nobody may remove meanwhile."""
        if identity(self.path) != self._identity or (wal and identity(self.wal) != wal):
            raise FileLostError

    def note(self, code: int, error: Exception) -> None:
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self.damage = str(error)
        elif code == sqlite3.SQLITE_FULL:
            self._full_at = time.monotonic()

    def require_no_trouble(self) -> None:
        if self.damage:
            raise UnavailableError(self.damage)
        if time.monotonic() < self._full_at + FULL_SECONDS:
            raise UnavailableError("database or disk is full")

    def place_for_rescue(self) -> Path | None:
        """An empty file, the first time that it is asked for. Raises `OSError`."""
        if self._rescue_tried:
            return None
        self._rescue_tried = True
        self.path.parent.mkdir(parents=True, exist_ok=True)
        copy = self.path.with_name(f"{self.path.name}.rescued-{int(time.time())}")
        copy.touch(mode=0o600, exist_ok=False)
        return copy
