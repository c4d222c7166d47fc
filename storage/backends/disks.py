"""Places where a SQLite file would lose moves, found from Linux's list of mounts."""

import os
from pathlib import Path

from storage.database import UnusableError

CONTAINER_SIGNS = ("ODDEVEN_IMAGE", "RAILWAY_REPLICA_ID", "FLY_MACHINE_ID")
"""Our Dockerfile, Railway and Fly each set one of these variables, and replace the root disk."""


def refuse_if_mounted_alone(file: Path) -> None:
    if file.is_file() and file in _mounts():
        raise UnusableError(
            f"{file} is mounted alone, so the latest moves, which are in the -wal file beside "
            "it, would be lost with the container: mount its folder instead."
        )


def refuse_if_deploys_erase(file: Path) -> None:
    """Raises `UnusableError` in a container, unless the file is on a volume."""
    file, mounts = file.resolve(), _mounts()
    if not mounts or not any(os.environ.get(name) for name in CONTAINER_SIGNS):
        return
    volume = next((folder for folder in file.parents[:-1] if folder in mounts), None)
    if volume is None or mounts[volume] == "tmpfs":
        raise UnusableError(
            f"{file} is not on a volume, so the next deploy would erase every game: attach a "
            "volume as docs/platforms.md shows, or set DATABASE_URL to a PostgreSQL database."
        )


def _mounts() -> dict[Path, str]:
    """Returns each mount's kind of file system. `os.path.ismount` misses some bind mounts."""
    try:
        rows = [line.split(b" ") for line in Path("/proc/self/mounts").read_bytes().splitlines()]
    except OSError:
        return {}
    # A space in a path is written as \040.
    return {
        Path(os.fsdecode(point.decode("unicode_escape").encode("latin-1"))): kind.decode()
        for _, point, kind, *_ in rows
    }
