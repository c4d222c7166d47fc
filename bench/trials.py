"""What the game's benchmarks share: seeded deals, worker processes and confidence intervals."""

import argparse
import math
import random
import statistics
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from oddeven.cards import Deal, shuffled_deal

FIRST_HELD_OUT_SEED = 1_000_000
"""Tune on seeds below this, so that the published figures come from deals never tuned on."""

_Z = 1.96
T = TypeVar("T")


def parser(description: str | None, deals: int) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--deals", type=int, default=deals)
    options.add_argument("--first-seed", type=int, default=FIRST_HELD_OUT_SEED)
    options.add_argument("--processes", type=int, default=1)
    return options


def run(trial: Callable[[Deal], T], options: argparse.Namespace) -> list[T]:
    """The outcome of `trial` on each deal."""
    seeds = range(options.first_seed, options.first_seed + options.deals)
    print(f"{len(seeds)} deals, seeds {seeds[0]} to {seeds[-1]}; ranges are 95% intervals")
    with ProcessPoolExecutor(options.processes) as pool:
        deals = (shuffled_deal(random.Random(seed)) for seed in seeds)
        return list(pool.map(trial, deals, chunksize=5))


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
