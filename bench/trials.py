"""What the game's benchmarks share: seeded deals and confidence intervals."""

import math
import random
import statistics
from collections.abc import Sequence

from oddeven.cards import Deal, shuffled_deal

FIRST_HELD_OUT_SEED = 1_000_000
"""Tune on seeds below this, so that the published figures come from deals never tuned on."""

_Z = 1.96


def deals(size: int) -> list[Deal]:
    """The first `size` of the held-out deals."""
    return [shuffled_deal(random.Random(FIRST_HELD_OUT_SEED + n)) for n in range(size)]


def share(outcomes: Sequence[bool], places: int = 1) -> str:
    """How many are true, with Wilson's interval."""
    hits, count = sum(outcomes), len(outcomes)
    if not count:
        return "0 of 0"
    centre = (hits + _Z**2 / 2) / (count + _Z**2)
    reach = _Z * math.sqrt(hits * (count - hits) / count + _Z**2 / 4) / (count + _Z**2)
    low, seen, high = (f"{p:.{places}%}" for p in (centre - reach, hits / count, centre + reach))
    return f"{hits} of {count}, {seen} ({low} to {high})"


def mean(values: Sequence[float], places: int = 1) -> str:
    centre = statistics.fmean(values)
    reach = _Z * statistics.pstdev(values) / math.sqrt(len(values))
    return f"{centre:.{places}f} ± {reach:.{places}f}"


def timings(seconds: Sequence[float]) -> str:
    ms = sorted(1000 * second for second in seconds)
    return (
        f"median {statistics.median(ms):.1f} ms, mean {statistics.fmean(ms):.1f} ms, "
        f"99th percentile {ms[len(ms) * 99 // 100]:.0f} ms, longest {ms[-1]:.0f} ms"
    )
