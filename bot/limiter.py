"""Rate limits: for each user's presses, and for the bot's own posts."""

import math
from collections import OrderedDict


class Bucket:
    """Allows `rate` events a second, and `burst` of them at once."""

    __slots__ = ("_allowance", "_gap", "full_at")

    def __init__(self, rate: float, burst: float) -> None:
        self._gap = 1 / rate
        self._allowance = (max(burst, 1) - 1) * self._gap
        self.full_at = -math.inf

    def wait(self, now: float) -> float:
        """How long until another event is allowed."""
        return max(0, self.full_at - self._allowance - now)

    def take(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self._gap


class UserLimiter:
    """A bucket for each user, forgotten once it has filled again. A rate of 0 is no limit."""

    BURST_SECONDS = 2

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._buckets: OrderedDict[int, Bucket] = OrderedDict()

    def __len__(self) -> int:
        return len(self._buckets)

    def allows(self, user_id: int, now: float) -> bool:
        if not self._rate:
            return True
        while self._buckets and next(iter(self._buckets.values())).full_at <= now:
            self._buckets.popitem(last=False)
        bucket = self._buckets.setdefault(
            user_id, Bucket(self._rate, self._rate * self.BURST_SECONDS)
        )
        if bucket.wait(now):
            return False
        bucket.take(now)
        self._buckets.move_to_end(user_id)
        return True
