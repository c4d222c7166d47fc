"""Discord's clock, and ids that rise and carry their time of creation."""

import time
from datetime import UTC, datetime

EPOCH_MS = 1_420_070_400_000


class Clock:
    """`shift` is how many seconds it is ahead of this machine's."""

    def __init__(self, worker=1):
        self._worker = worker << 17  # so that two clocks never give the same id
        self._shift = self._last = 0

    @property
    def shift(self):
        return self._shift

    @shift.setter
    def shift(self, seconds):
        if seconds < self._shift:
            self._last = 0
        self._shift = seconds

    def now(self):
        return datetime.fromtimestamp(time.time() + self._shift, UTC)

    def snowflake(self):
        milliseconds = int((time.time() + self._shift) * 1000) - EPOCH_MS
        self._last = max(self._last + 1, milliseconds << 22 | self._worker)
        return self._last


snowflake = Clock(worker=0).snowflake
"""For things whose age doesn't matter."""
