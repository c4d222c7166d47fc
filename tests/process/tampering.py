"""The test's side of launcher.py: the bot's clock, and the switches that stall or break it."""

import asyncio
import sys
import time
from contextlib import contextmanager

from .launcher import CLOCK
from .waiting import PATIENT

LAUNCHER = (sys.executable, "-m", "tests.process.launcher")
HOUR, DAY = 3600, 24 * 3600


class Clock:
    """The time for Discord and a launched bot. It begins at a noon, far from any midnight."""

    def __init__(self, loopback, days_ahead=-365):
        self._path = loopback.folder / CLOCK
        self._discords, self._gateway = loopback.clock, loopback.gateway
        self._error = 0
        self._shift = (days_ahead - 1) * DAY
        self.to_next_noon()

    @property
    def next_midnight(self):
        """In UTC, as Unix seconds."""
        return int((time.time() + self._shift) // DAY + 1) * DAY

    def to_next_noon(self):
        """Of the next date, in UTC."""
        self.advance(DAY + DAY / 2 - (time.time() + self._shift) % DAY)

    async def hurry_until(self, condition, step=2):
        """Lets `step` seconds pass at a time, for what the bot does only after a wait."""
        deadline = time.monotonic() + 2 * PATIENT
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.advance(step)
            await asyncio.sleep(0.1)

    def set_wrong(self, seconds):
        """Makes the bot's clock this much faster than Discord's, unannounced. 0 puts it right."""
        self._error = seconds
        self._write()

    def advance(self, seconds):
        """To a running bot, it is as if its host had been suspended for that long."""
        self._shift += seconds
        self._discords.shift = self._shift
        self._write()
        for session in self._gateway.sessions.values():
            session.dispatch("RESUMED", {})

    def _write(self):
        draft = self._path.with_suffix(".draft")
        draft.write_text(str(self._shift + self._error))
        draft.replace(self._path)


@contextmanager
def switched_on(loopback, switch):
    """Yields a function that tells whether anything has come to a stall."""
    path, reached = loopback.folder / switch, loopback.folder / f"{switch}.reached"
    reached.unlink(missing_ok=True)
    path.touch()
    try:
        yield reached.exists
    finally:
        path.unlink()
