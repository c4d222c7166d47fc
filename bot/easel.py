"""Drawing the table away from the event loop: in a thread, or for a crowd in a process.

A thread needs no memory of its own, but under load it and the event loop lose more time in passing
Python's lock between them than the drawing takes. The process is only ever a faster way: whatever
it leaves undrawn, for any reason, the thread draws.
"""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import socket
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from render.board import draw_table, prepare
from render.frame import Frame
from render.words import alt_text

log = logging.getLogger(__name__)

CROWD = 8
"""This many frames waiting at once start the process, which then stays."""
PATIENCE_SECONDS = 5
"""A process that takes longer over a frame has hung."""
REST_SECONDS = 60
"""Between the loss of one process and the start of the next."""

_LENGTH_BYTES = 4


class Picture(NamedTuple):
    png: bytes
    description: str


def paint(frame: Frame) -> Picture:
    return Picture(draw_table(frame), alt_text(frame))


class Easel:
    def __init__(self) -> None:
        # Its own, so that no press waits behind a chart.
        self._threads = ThreadPoolExecutor(2, "draw")
        self._waiting = 0
        self._painter = _Painter()
        self._employment: asyncio.Task[None] | None = None

    async def draw(self, frame: Frame) -> Picture:
        if picture := await self._painter.paint(frame):
            return picture
        self._waiting += 1
        if self._waiting >= CROWD and not self._employment and (os.cpu_count() or 1) > 1:
            self._employment = asyncio.create_task(self._employ())
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, paint, frame)
        finally:
            self._waiting -= 1

    async def close(self) -> None:
        if self._employment:
            self._employment.cancel()
            await asyncio.wait([self._employment])

    async def _employ(self) -> None:
        try:
            await self._painter.run()
        except (EOFError, OSError) as error:
            log.warning("Lost the drawing process (%s); a thread draws meanwhile", error)
        await asyncio.sleep(REST_SECONDS)
        self._employment = None


class _Painter:
    """The bot's end of a socket, on which frames go out and their pictures come back in order.

    A `ProcessPoolExecutor` would do this through two more threads, and lose most of the gain.
    """

    def __init__(self) -> None:
        self._orders: asyncio.StreamWriter | None = None
        self._awaited: deque[asyncio.Future[Picture | None]] = deque()

    async def paint(self, frame: Frame) -> Picture | None:
        """None if the process isn't running, or ends before it has drawn this."""
        orders = self._orders
        if orders is None or orders.is_closing():
            return None
        picture = asyncio.Future[Picture | None]()
        self._awaited.append(picture)
        orders.write(pickle.dumps(frame))
        timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, orders.transport.abort)
        try:
            return await picture
        finally:
            timer.cancel()

    async def run(self) -> None:
        """Keeps a process at work until cancelled. Raises `EOFError` or `OSError` if it is lost."""
        ours, theirs = socket.socketpair()
        with theirs:
            pictures, orders = await asyncio.open_connection(sock=ours, limit=2**20)
            # Spawned, not forked: a fork would inherit the bot's threads, sockets and database.
            context = multiprocessing.get_context("spawn")
            process = context.Process(target=_paint_to_order, args=(theirs,), daemon=True)
            try:
                process.start()
                theirs.close()
                await pictures.readexactly(1)
                log.info("A crowd is playing, so process %d now draws the tables", process.pid)
                self._orders = orders
                await self._hand_out(pictures)
            finally:
                self._orders = None
                orders.transport.abort()
                while self._awaited:
                    self._settle_oldest(None)
                if process.is_alive():
                    process.kill()
                    process.join()

    async def _hand_out(self, pictures: asyncio.StreamReader) -> None:
        while True:
            length = int.from_bytes(await pictures.readexactly(_LENGTH_BYTES))
            self._settle_oldest(pickle.loads(await pictures.readexactly(length)))

    def _settle_oldest(self, picture: Picture | None) -> None:
        awaited = self._awaited.popleft()
        if not awaited.cancelled():
            awaited.set_result(picture)


def _paint_to_order(bot: socket.socket) -> None:
    """The process's whole life. The system closes the socket however the bot ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl+C, the bot still has presses to answer
    prepare()
    with suppress(EOFError, OSError), bot.makefile("rb") as orders:
        bot.sendall(b"!")
        while True:
            picture = pickle.dumps(paint(pickle.load(orders)))
            bot.sendall(len(picture).to_bytes(_LENGTH_BYTES) + picture)
