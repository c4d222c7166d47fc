"""Which requests go wrong, and how."""

import math
import random
from dataclasses import dataclass

from .endpoints import ROUTES

KINDS = {
    "429": "rate limited, to be retried after `seconds`",
    "global-429": "the same, but marked global, so that discord.py holds back other routes too",
    "banned": "Cloudflare's own 429, a web page; not applied",
    "invalid-form": "a 400 with code 50035 that names a field; not applied",
    "500": "not applied",
    "503": "not applied",
    "drop": "the connection is cut, and the request not applied",
    "applied-502": "applied, but reported as failed",
    "applied-drop": "applied, then the connection is cut",
    "expired": "the interaction's token expires, for good",
    "delay": "applied and answered after `seconds`",
    "applied-delay": "applied at once, answered after `seconds`",
}


@dataclass
class Fault:
    kind: str
    routes: tuple
    times: float
    rate: float
    seconds: float
    dice: random.Random
    hits: int = 0

    def strikes(self, request):
        if self.hits >= self.times or (self.routes and request.route not in self.routes):
            return False
        if self.kind == "expired" and not request.token:
            return False
        return self.dice.random() < self.rate


class Faults:
    """A request suffers at most one fault: the earliest added that strikes it."""

    def __init__(self):
        self._faults = []

    def next(self, kind, *routes, times=1, seconds=0.05):
        """Spoils the next requests to these routes, or to any route if none is named."""
        return self._add(Fault(kind, routes, times, 1, seconds, random.Random(0)))

    def randomly(self, kind, *routes, rate, seed=0, seconds=0.05):
        """Spoils a share of the requests until `clear`. Each kind rolls its own dice."""
        dice = random.Random(f"{kind} {seed}")
        return self._add(Fault(kind, routes, math.inf, rate, seconds, dice))

    def clear(self):
        self._faults.clear()

    def draw(self, request):
        fault = next((fault for fault in self._faults if fault.strikes(request)), None)
        if fault:
            fault.hits += 1
        return fault

    def _add(self, fault):
        # A misspelt fault would never strike, and its test would pass for nothing.
        names = sorted({endpoint.__name__ for _, _, endpoint in ROUTES})
        if fault.kind not in KINDS or not set(fault.routes) <= set(names):
            raise ValueError(f"the kinds of fault are {list(KINDS)}, and the routes {names}")
        self._faults.append(fault)
        return fault
