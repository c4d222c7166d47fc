"""The copies of a SQLite database that nobody asks for: making the daily one, and their end."""

import glob
import os
import re
import time
from datetime import UTC, datetime
from pathlib import Path

from storage.database import UnusableError
from storage.maintenance.backups import back_up

DAY = 24 * 3600
SAFETY_COPY_DAYS = 7
"""How long the copy from before an upgrade or a restore is kept."""
# Also what a kill leaves of such a copy, or of a restore.
_SAFETY_COPY = r"v\d+\.bak(\.[0-9a-f]{32})?|replaced-\d+|[0-9a-f]{8}\.partial"


def back_up_daily(database: Path, now: int, keep: int) -> Path | None:
    """Returns today's backup if it is new. Older ones go only once that has been verified.

    Raises `MaintenanceError` or `OSError`.
    """
    folder, stem = database.parent / "backups", f"{database.stem}-daily-"
    todays = folder / f"{stem}{datetime.fromtimestamp(now, UTC):%Y%m%d}.db"
    for leftover in folder.glob(f"{glob.escape(stem)}*.partial*"):  # of a process that was killed
        leftover.unlink()
    is_due = keep > 0 and not todays.exists()
    if is_due:
        back_up(database, todays)
    earlier = _daily_backups(database) - {todays}
    if keep:
        for old in sorted(earlier, reverse=True)[keep - 1 :]:
            old.unlink()
    return todays if is_due else None


def refuse_if_lost(database: Path) -> None:
    """Raises `UnusableError` where starting would put an empty database in a deleted one's place.

    Its backups would then push out the good ones within a week.
    """
    database = database.resolve()
    if os.path.exists(database):
        return
    rescued = database.parent.glob(f"{glob.escape(database.name)}.rescued-*")
    if copies := [*rescued, *_daily_backups(database)]:
        raise UnusableError(
            f"{database} is missing: run `oddeven restore {max(copies, key=os.path.getmtime)}`, "
            "or to start with no data, create an empty file in its place."
        )


def remove_safety_copies(database: Path, now: int) -> list[Path]:
    """Those that have had their time, both by `now` and by the clock that dated them."""
    name = re.compile(rf"{re.escape(database.name)}\.({_SAFETY_COPY})(-\w+)?")
    before = min(now, time.time()) - SAFETY_COPY_DAYS * DAY
    copies = [path for path in database.parent.iterdir() if name.fullmatch(path.name)]
    # Setting a database aside is a rename, which changes its ctime alone.
    old = [path for path in copies if max(path.stat().st_mtime, path.stat().st_ctime) < before]
    for path in old:
        path.unlink()
    return old


def _daily_backups(database: Path) -> set[Path]:
    return set(database.parent.glob(f"backups/{glob.escape(database.stem)}-daily-{'[0-9]' * 8}.db"))
