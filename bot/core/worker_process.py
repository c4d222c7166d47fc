"""One process that runs the functions it is sent.

It needs only pipes. The standard library's pools need semaphores too, and those need /dev/shm.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any, Protocol


class WorkerDiedError(Exception):
    """The process ended before it answered."""


class _Pipe(Protocol):
    """One end of a pipe, whose class differs between systems."""

    def send_bytes(self, data: bytes, /) -> None: ...

    def recv_bytes(self) -> bytes: ...


class WorkerProcess:
    """A process that exits once its lifeline pipe closes, even if the bot is killed with -9."""

    def __init__(self, niceness: int) -> None:
        # Spawned, not forked: a fork would inherit the bot's threads, sockets and database.
        context = multiprocessing.get_context("spawn")
        self._pipe, their_pipe = context.Pipe()
        their_lifeline, self._lifeline = context.Pipe(duplex=False)
        arguments = (niceness, their_pipe, their_lifeline)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        with their_pipe, their_lifeline:
            self._process.start()
        self._has_greeted = False

    def call(self, work: object, arguments: object) -> tuple[Any, Exception | None]:
        """Blocks until it has what `work` returned, or what it raised."""
        job = pickle.dumps((work, arguments))
        try:
            if not self._has_greeted:
                # On Windows, a process that ends while it is starting leaves the pipe open.
                if self._pipe not in wait([self._pipe, self._process.sentinel]):
                    raise WorkerDiedError
                self._pipe.recv_bytes()
                self._has_greeted = True
            self._pipe.send_bytes(job)
            answer = self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise WorkerDiedError from None
        result, error = pickle.loads(answer)
        return result, error

    def kill(self) -> None:
        """Safe from any thread. A `call` in progress raises `WorkerDiedError`."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()
        self._lifeline.close()


def _serve(niceness: int, pipe: _Pipe, lifeline: _Pipe) -> None:
    # Ctrl+C reaches every process in the terminal, but it is the bot that stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send_bytes(b"ready")
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(job: bytes) -> bytes:
    try:
        work, arguments = pickle.loads(job)
        return pickle.dumps((work(*arguments), None))
    except Exception as error:
        error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return pickle.dumps((None, error))


def _end_with(lifeline: _Pipe) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()  # nothing is ever sent
    os._exit(0)
