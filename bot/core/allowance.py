"""How much of its machine this process may use, which in a container is far less than it sees."""

import math
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath


def cores(root: Path = Path("/")) -> float:
    """The cores that this process may use: the least of its CPU affinity and cgroup quotas."""
    affinity = getattr(os, "sched_getaffinity", None)
    limits = [float(len(affinity(0)) if affinity else os.cpu_count() or 1)]
    for group in _groups(root, "cpu"):
        share = _numbers(group / "cpu.max") or [
            *_numbers(group / "cpu.cfs_quota_us"),
            *_numbers(group / "cpu.cfs_period_us"),
        ]
        if len(share) == 2:
            limits.append(share[0] / share[1])
    return min(limits)


def memory(root: Path = Path("/")) -> float:
    """The lowest memory limit of this process's cgroups, in bytes, or infinity."""
    files = ("memory.max", "memory.limit_in_bytes")
    limits = (n for g in _groups(root, "memory") for name in files for n in _numbers(g / name))
    return min(limits, default=math.inf)


def _groups(root: Path, controller: str) -> Iterator[Path]:
    """The folders of this process's cgroups, v1 or v2, and of their ancestors."""
    for line in _read(root / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            mount = root / "sys/fs/cgroup" / (controller if controllers else "")
            own = PurePosixPath(name.lstrip("/"))
            yield from (mount / group for group in (own, *own.parents))


def _numbers(path: Path) -> list[int]:
    """The positive numbers in a file. It skips "max" and -1, which mean no limit."""
    return [int(word) for word in _read(path).split() if word.isdecimal() and int(word)]


def _read(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
