"""Backups of a SQLite database: making one, the daily round, and the end of old copies."""

import glob
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from uuid import uuid4

from storage.maintenance.files import PARTS, Contents, MaintenanceError, reading, sidecar, verify

DAY = 24 * 3600
SAFETY_COPY_DAYS = 7
"""How long the copy from before an upgrade or a restore is kept."""
# Also what a kill leaves of such a copy, or of a restore.
_SAFETY_COPY = r"v\d+\.bak(\.[0-9a-f]{32})?|replaced-\d+|[0-9a-f]{8}\.partial"


def back_up(database: Path, backup: Path, *, overwrite: bool = False) -> Contents:
    """Copies the database at one moment, while a bot plays on. Raises `MaintenanceError`."""
    if backup.resolve() in (sidecar(database.resolve(), part) for part in PARTS):
        raise MaintenanceError(f"{backup} is the database itself: name another file.")
    with writing(backup):
        if backup.exists() and not (overwrite and backup.is_file()):
            raise MaintenanceError(
                f"{backup} already exists: name another file, or add --overwrite."
            )
        with verified_copy(database, backup, "check DATABASE_URL, or restore a backup") as (
            copy,
            contents,
        ):
            for part in PARTS[:-1]:
                sidecar(backup, part).unlink(missing_ok=True)
            if backup.parent.resolve() == folder_of(database.resolve()):
                hand_over(backup.parent, like=database)
                hand_over(copy, like=database)
            put_in_place(copy, backup)
    return contents


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def failure_note(database: Path) -> Path:
    """This file exists while the daily backup is failing, and says why if there was room."""
    return sidecar(database, ".backup-failed")


def daily_round(database: Path, now: int, keep: int) -> Path | None:
    """Deletes the copies that have had their time, and makes today's backup if there is none.

    Returns the new backup. Raises `MaintenanceError`.
    """
    todays, note = _daily_name(database, now), failure_note(database)
    try:
        # First, so that this makes room, and happens even if the backup fails.
        with suppress(MaintenanceError):
            _prune(database, now, keep)
        if is_due := keep > 0 and not os.path.exists(todays):
            back_up(database, todays)
        _prune(database, now, keep)
    except MaintenanceError as error:
        with suppress(OSError):
            note.write_text(str(error), encoding="utf-8")
        raise
    with suppress(OSError):
        note.unlink()
    return todays if is_due else None


def _daily_name(database: Path, now: float, days_ago: int = 0) -> Path:
    day = datetime.fromtimestamp(now, UTC) - timedelta(days_ago)
    return folder_of(database) / f"{database.stem}-daily-{day:%Y%m%d}.db"


def _prune(database: Path, now: int, keep: int) -> None:
    """Deletes copies that are old by both `now` and the host's clock.

    The newest sound daily backup is spared, however old.
    """
    now, folder, stem = min(now, int(time.time())), folder_of(database), glob.escape(database.stem)
    safety_copy = re.compile(rf"{re.escape(database.name)}\.({_SAFETY_COPY})(-\w+)?")
    with writing(database.parent):
        for copy in filter(
            lambda path: safety_copy.fullmatch(path.name), database.parent.iterdir()
        ):
            # Setting a database aside is a rename, which changes its ctime alone.
            if max(copy.stat().st_mtime, copy.stat().st_ctime) < now - SAFETY_COPY_DAYS * DAY:
                copy.unlink()
    with writing(folder):
        dailies = sorted(folder.glob(f"{stem}-daily-{'[0-9]' * 8}.db"), reverse=True)
        too_old = _daily_name(database, now, days_ago=keep)
        expired = {old for n, old in enumerate(dailies) if keep and (n >= keep or old <= too_old)}
        if expired:
            expired.discard(next(filter(_is_sound, dailies), dailies[0]))
        for copy in (*expired, *folder.glob(f"{stem}-daily-*.partial*")):
            copy.unlink()


def _is_sound(backup: Path) -> bool:
    with suppress(MaintenanceError), reading(backup) as connection:
        verify(connection, backup)
        return True
    return False


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise MaintenanceError(
            f"Can't write {path} ({cause}): check the folder's permissions and free space."
        ) from error


@contextmanager
def verified_copy(source: Path, beside: Path, what_to_do: str) -> Iterator[tuple[Path, Contents]]:
    """Gives a temporary copy in the folder where it is wanted, so that a rename can finish."""
    copy = sidecar(beside, f".{uuid4().hex[:8]}.partial")
    try:
        with reading(source, what_to_do) as connection:
            # The source is verified too, so that a copy that fails is known to be the disk's fault.
            verify(connection, source, what_to_do)
            with writing(beside):
                beside.parent.mkdir(parents=True, exist_ok=True)
                copy.touch(mode=0o600)
                # Row by row: the free space of a page may hold traces of deleted data.
                connection.rollback()
                connection.execute("VACUUM INTO ?", [str(copy.absolute())])
                with copy.open("r+b") as file:
                    os.fsync(file)
                with closing(sqlite3.connect(copy)) as written:
                    contents = verify(written, beside, "check the disk")
        yield copy, contents
    finally:
        for part in PARTS:
            with suppress(OSError):
                sidecar(copy, part).unlink()


def hand_over(path: Path, like: Path) -> None:
    """A command under sudo must leave files that the bot's own user can use."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = like.stat()
        with suppress(PermissionError):  # a file system without owners
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def put_in_place(copy: Path, path: Path) -> None:
    copy.replace(path)
    # The contents are flushed, but the name is in the folder. Windows can't open one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
