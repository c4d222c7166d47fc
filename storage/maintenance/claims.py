"""A running bot's claim on its database's folder, which outlasts the database's deletion."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


@contextmanager
def claiming(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(OSError):  # a file system without locks
            _lock(folder, stack, alone=False)
        yield


def is_claimed(folder: Path) -> bool:
    with ExitStack() as stack:
        try:
            _lock(folder, stack, alone=True)
        except OSError as error:
            return isinstance(error, BlockingIOError)
    return False


def _lock(folder: Path, stack: ExitStack, *, alone: bool) -> None:
    if sys.platform != "win32":  # there, an open file can't be deleted
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
