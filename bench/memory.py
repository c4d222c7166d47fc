"""The real bot's resident memory, without the coach's workers, over many presses by many users.

python -m bench.memory [--presses 10000] [--users 5000]
"""

import argparse
import asyncio
import sys
import time

from tests.loopback import Loopback
from tests.process.endurance import endure

MIB = 2**20
MOST = 120 * MIB
READINGS = 10
FLAT = 1.05
"""The most that the second half of the run may add, as a ratio."""


async def measure(options: argparse.Namespace) -> bool:
    began = time.monotonic()
    async with Loopback(history=False, log=False) as loopback:
        outcome = await endure(
            loopback, users=options.users, presses=options.presses, readings=READINGS
        )
    print(f"{outcome.users:,} users on {outcome.deals:,} deals, {time.monotonic() - began:.0f} s")
    for presses, resident in outcome.memory:
        print(f"{presses:>9,} presses {resident / MIB:7.1f} MiB")
    sizes: list[int] = [resident for _, resident in outcome.memory]
    growth = sizes[-1] / sizes[READINGS // 2]
    print(f"highest: {max(sizes) / MIB:.1f} MiB (target: under {MOST // MIB})")
    print(f"growth in the second half: {growth - 1:+.1%} (target: at most {FLAT - 1:.0%})")
    print(f"discrepancies: {len(outcome.discrepancies)}", *outcome.discrepancies, sep="\n")
    return max(sizes) < MOST and growth <= FLAT and not outcome.discrepancies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=10_000)
    parser.add_argument("--users", type=int, default=5_000)
    sys.exit(not asyncio.run(measure(parser.parse_args())))


if __name__ == "__main__":
    main()
