"""Worker processes, so that thinking never holds up a press."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

from bot.core import allowance
from bot.core.worker_process import WorkerDiedError, WorkerProcess
from oddeven.wording import Phrase, PhrasedError

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


IDLE_SECONDS = 5 * 60
MOST_PROCESSES = 4
BOT_BYTES, PAIR_BYTES = 128 * 2**20, 96 * 2**20
"""The memory to allow for the bot itself, and for one more process in each pool."""


class BusyError(PhrasedError):
    """The job was not queued, or was given up."""


class Run(Protocol):
    """Calls a function in a worker process."""

    async def __call__(
        self, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result: ...


class WorkerPool:
    """Processes that start when needed and go when idle, behind a queue of `capacity` jobs.

    A run that takes over `patience` seconds ends its process. `thinkers` are the users who have a
    job, in this pool or another.
    """

    def __init__(
        self,
        processes: int,
        capacity: int,
        niceness: int,
        patience: float,
        thinkers: set[int],
        idle_seconds: float = IDLE_SECONDS,
    ) -> None:
        self.processes, self.capacity, self._thinkers = processes, capacity, thinkers
        self.jobs = 0
        self._niceness, self._patience, self._idle_seconds = niceness, patience, idle_seconds
        self._waiters = ThreadPoolExecutor(processes, "worker")
        self._lock = threading.Lock()
        self._busy: set[WorkerProcess] = set()
        self._idle: dict[WorkerProcess, threading.Timer] = {}

    async def think(
        self, user_id: int | None, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """A job of one run."""
        with self.job(user_id) as run:
            return await run(work, *arguments)

    @contextmanager
    def job(self, user_id: int | None) -> Iterator["Run"]:
        """Holds a place in the queue for all of a job's runs. All work goes through this.

        Raises `BusyError` if the user has a job or the queue is full. The bot's own work, for
        which the user is None, waits its turn instead.
        """
        if user_id is None:
            yield self._run
            return
        if user_id in self._thinkers:
            raise BusyError(Phrase("I'm still on your last request, so that did nothing."))
        if self.jobs >= self.capacity:
            raise BusyError(Phrase("The coach is busy, try again in a few seconds."))
        self._thinkers.add(user_id)
        self.jobs += 1
        try:
            yield self._run
        finally:
            self.jobs -= 1
            self._thinkers.remove(user_id)

    async def _run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Tries once more, in a new process, if a worker dies. Raises `BusyError` if it hangs."""
        in_thread = asyncio.get_running_loop().run_in_executor
        try:
            result = await in_thread(self._waiters, self._call, work, arguments)
        except WorkerDiedError:
            log.warning("A worker process died, and is being replaced")
            self._dismiss_idle()  # whatever killed one may have killed them all
            result = await in_thread(self._waiters, self._call, work, arguments)
        return cast(Result, result)

    def close(self) -> None:
        """Ends the processes at once. Cancel their jobs first, or those will start new ones."""
        with self._lock:
            for worker in self._busy:
                worker.kill()
        self._dismiss_idle()

    def _call(self, work: object, arguments: object) -> Any:
        worker, overdue = self._take(), threading.Event()

        def give_up() -> None:
            overdue.set()
            worker.kill()

        watchdog, is_sound = _after(self._patience, give_up), False
        try:
            result, error = worker.call(work, arguments)
            if isinstance(error, MemoryError):  # its heap may be full for good
                raise WorkerDiedError from error
            is_sound = True
        except WorkerDiedError:
            if not overdue.is_set():
                raise
            log.warning("A worker took over %d s on %r, and was ended", self._patience, work)
            raise BusyError(
                Phrase("That took too long, so I stopped. Your game is safe: try again.")
            ) from None
        finally:
            watchdog.cancel()
            self._put_back(worker, is_sound)
        if error:
            raise error
        return result

    def _take(self) -> WorkerProcess:
        """Takes the most recently used worker, so that spare ones stay idle and time out."""
        with self._lock:
            if self._idle:
                worker, dismissal = self._idle.popitem()
                dismissal.cancel()
            else:
                worker = WorkerProcess(self._niceness)
            self._busy.add(worker)
            return worker

    def _put_back(self, worker: WorkerProcess, is_sound: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if is_sound:
                self._idle[worker] = _after(self._idle_seconds, lambda: self._dismiss(worker))
                return
        worker.close()

    def _dismiss_idle(self) -> None:
        for worker in list(self._idle):
            self._dismiss(worker)

    def _dismiss(self, worker: WorkerProcess) -> None:
        with self._lock:
            dismissal = self._idle.pop(worker, None)
        if dismissal:
            dismissal.cancel()
            worker.close()


class Workers:
    """Two pools of `processes` each, so that a hint never waits behind a review."""

    def __init__(self, processes: int | None = None) -> None:
        processes = processes or affordable(allowance.cores(), allowance.memory())
        thinkers: set[int] = set()
        # The capacities keep the last job in a full queue within its time: 2 s and 20 s.
        # Both give way to presses, but not so far that a busy machine starves them.
        self.quick = WorkerPool(
            processes, capacity=8 * processes, niceness=2, patience=60, thinkers=thinkers
        )
        self.slow = WorkerPool(
            processes, capacity=2 * processes, niceness=4, patience=180, thinkers=thinkers
        )

    def close(self) -> None:
        self.quick.close()
        self.slow.close()


def affordable(cores: float, memory: float) -> int:
    """How many processes each pool may have."""
    return max(1, int(min(cores / 2, (memory - BOT_BYTES) / PAIR_BYTES, MOST_PROCESSES)))


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer
