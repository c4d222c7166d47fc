"""Copying a SQLite database to a backup and back. A copy gets its name only once it is verified."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from uuid import uuid4

from storage.maintenance import after_restore
from storage.maintenance.claims import is_claimed
from storage.maintenance.files import (
    Contents,
    MaintenanceError,
    alone_with,
    explaining,
    is_damage,
    reading,
    sidecar,
    verify,
)

# SQLite would replay a -wal or -journal onto whichever file then has the database's name.
_PARTS = ("-wal", "-shm", "-journal", "")


def back_up(database: Path, backup: Path, *, overwrite: bool = False) -> Contents:
    """Copies the database at one moment, while a bot plays on. Raises `MaintenanceError`."""
    if backup.resolve() in (sidecar(database.resolve(), part) for part in _PARTS):
        raise MaintenanceError(f"{backup} is the database itself: name another file.")
    with _writing(backup):
        if backup.exists() and not (overwrite and backup.is_file()):
            raise MaintenanceError(
                f"{backup} already exists: name another file, or add --overwrite."
            )
        what_to_do = "check DATABASE_URL, or restore a backup"
        with _verified_copy(database, backup, what_to_do) as (copy, contents):
            for part in _PARTS[:-1]:
                sidecar(backup, part).unlink(missing_ok=True)
            _put_in_place(copy, backup)
    return contents


def restore(backup: Path, database: Path) -> tuple[Contents, Path | None]:
    """Returns what was restored, and where the database that it replaced is now, if there was one.

    Raises `MaintenanceError`.
    """
    database = database.resolve()
    if backup.resolve() == database:
        raise MaintenanceError(f"{backup} is the database itself: name a backup.")
    what_to_do = "name another backup"
    with _writing(database), _verified_copy(backup, database, what_to_do) as (copy, contents):
        if database.exists():
            _refuse_if_in_use(database)
        elif is_claimed(database.parent):
            raise MaintenanceError(f"{database} is gone, but still in use: stop the bot first.")
        after_restore.prepare(copy, replaced=database)
        _hand_over(copy, like=database if database.exists() else database.parent)
        kept = _set_aside(database)
        _put_in_place(copy, database)
    return contents, kept


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise MaintenanceError(
            f"Can't write {path} ({cause}): check the folder's permissions and free space."
        ) from error


@contextmanager
def _verified_copy(source: Path, beside: Path, what_to_do: str) -> Iterator[tuple[Path, Contents]]:
    """A temporary file in the folder where it is wanted, so that a rename can finish the job."""
    copy = sidecar(beside, f".{uuid4().hex[:8]}.partial")
    with explaining(source, what_to_do), reading(source) as connection:
        # Verified here too, as the first to know: a copy that fails after this is the disk's fault.
        verify(connection, source, what_to_do)
        try:
            with _writing(beside):
                beside.parent.mkdir(parents=True, exist_ok=True)
                copy.touch(mode=0o600)
                # Row by row: the free space of a page may hold traces of deleted data.
                connection.rollback()
                connection.execute("VACUUM INTO ?", [str(copy.absolute())])
                with copy.open("r+b") as file:
                    os.fsync(file)
                with closing(sqlite3.connect(copy)) as written:
                    contents = verify(written, beside, "check the disk")
        except BaseException:
            _remove(copy)
            raise
    try:
        yield copy, contents
    finally:
        _remove(copy)


def _refuse_if_in_use(database: Path) -> None:
    try:
        with alone_with(database):
            pass  # and closing it folds in whatever a crash left in the -wal file
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise


def _hand_over(path: Path, like: Path) -> None:
    """A restore under sudo must leave a file that the bot's own user can open."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = like.stat()
        os.chown(path, owner.st_uid, owner.st_gid)


def _set_aside(database: Path) -> Path | None:
    names = (sidecar(database, f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(sidecar(name, p).exists() for p in _PARTS))
    for part in _PARTS:
        with suppress(FileNotFoundError):
            sidecar(database, part).rename(sidecar(kept, part))
    return kept if kept.exists() else None


def _put_in_place(copy: Path, path: Path) -> None:
    copy.replace(path)
    # The contents are flushed, but the name is in the folder. Windows can't open one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _remove(copy: Path) -> None:
    for part in _PARTS:
        with suppress(OSError):
            sidecar(copy, part).unlink()
