"""Worker processes, so that thinking never holds up a press."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Protocol, TypeVar, TypeVarTuple

from bot.phrases import trouble
from oddeven.wording import PhrasedError

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class BusyError(PhrasedError):
    """The job was not queued."""


class _Lifeline(Protocol):
    """The reading end of a pipe, whose class differs between systems."""

    def recv(self) -> object: ...


class _Crew(ProcessPoolExecutor):
    """Processes that each hold one end of a pipe, and end as soon as the bot's end is closed.

    The system closes it however the bot ends, kill -9 included.
    """

    def __init__(self, size: int, niceness: int) -> None:
        # Spawned, not forked: a fork would inherit the bot's threads, sockets and database.
        context = multiprocessing.get_context("spawn")
        theirs, self._lifeline = context.Pipe(duplex=False)
        super().__init__(size, context, _settle_in, (niceness, theirs))

    def dismiss(self) -> None:
        """A shutdown alone would wait, at the bot's exit, for the jobs that have begun."""
        self.shutdown(wait=False, cancel_futures=True)
        self._lifeline.close()


class Pool:
    """Processes that start when first needed, behind a queue of at most `capacity` jobs."""

    def __init__(self, processes: int, capacity: int, niceness: int) -> None:
        self.capacity = capacity
        self.jobs = 0
        self._processes, self._niceness = processes, niceness
        self._crew: _Crew | None = None

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Tries once more, in a new process, if a worker dies."""
        try:
            return await self._run(work, *arguments)
        except BrokenProcessPool:
            log.warning("A worker process died, and is being replaced")
            return await self._run(work, *arguments)

    def close(self) -> None:
        """Ends the processes at once. Cancel their jobs first, or those will start new ones."""
        if self._crew:
            self._crew.dismiss()
            self._crew = None

    async def _run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        crew = self._crew = self._crew or _Crew(self._processes, self._niceness)
        try:
            return await asyncio.wrap_future(crew.submit(work, *arguments))
        except BrokenProcessPool:
            if self._crew is crew:
                self.close()
            raise


class Workers:
    """Two pools, so that a hint never waits behind a review."""

    def __init__(self) -> None:
        processes = min(max((os.cpu_count() or 1) // 2, 1), 4)
        # The capacities keep the last job in a full queue within its time: 2 s and 20 s.
        # Both give way to presses, but not so far that a busy machine starves them.
        self.quick = Pool(processes, capacity=8 * processes, niceness=2)
        self.slow = Pool(processes, capacity=2 * processes, niceness=4)
        self._players: set[int] = set()

    @contextmanager
    def job(self, pool: Pool, user_id: int) -> Iterator[Pool]:
        """A place in `pool`'s queue, for as many runs as the job takes. Raises `BusyError`."""
        if user_id in self._players:
            raise BusyError(trouble.ONE_JOB_AT_A_TIME)
        if pool.jobs >= pool.capacity:
            raise BusyError(trouble.COACH_IS_BUSY)
        self._players.add(user_id)
        pool.jobs += 1
        try:
            yield pool
        finally:
            pool.jobs -= 1
            self._players.remove(user_id)

    def close(self) -> None:
        self.quick.close()
        self.slow.close()


def _settle_in(niceness: int, lifeline: _Lifeline) -> None:
    # Ctrl+C reaches every process in the terminal, but it is the bot that stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: _Lifeline) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()  # nothing is ever sent
    os._exit(0)
