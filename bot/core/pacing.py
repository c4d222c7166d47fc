"""Limits on how often something may happen."""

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

    def spend(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self._gap


class Buckets:
    """A bucket for each user or channel, forgotten once it has filled again."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._buckets: OrderedDict[int, Bucket] = OrderedDict()

    def __len__(self) -> int:
        return len(self._buckets)

    def of(self, key: int, now: float) -> Bucket:
        while self._buckets and next(iter(self._buckets.values())).full_at <= now:
            self._buckets.popitem(last=False)
        bucket = self._buckets.setdefault(key, Bucket(self._rate, self._burst))
        self._buckets.move_to_end(key)
        return bucket


class UserLimiter(Buckets):
    """Allows each user `rate` actions a second. A rate of 0 is no limit."""

    BURST_SECONDS = 2

    def __init__(self, rate: float) -> None:
        super().__init__(rate, rate * self.BURST_SECONDS)

    def allows(self, user_id: int, now: float) -> bool:
        if self._rate:
            if (bucket := self.of(user_id, now)).wait(now):
                return False
            bucket.spend(now)
        return True
