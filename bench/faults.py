"""Kills the real bot again and again while a crowd plays, then audits what they were shown.

python -m bench.faults [--kills 1000] [--players 16]
"""

import argparse
import asyncio
import sys
import time

from tests.loopback import Loopback
from tests.process.ordeal import Ordeal


async def measure(options: argparse.Namespace) -> bool:
    began = time.monotonic()
    async with Loopback(history=False, log=False) as loopback:
        ordeal = Ordeal(
            loopback,
            players=options.players,
            seed=options.seed,
            fault_rate=options.fault_rate,
            kills_a_day=10,
        )
        outcome = await ordeal.run(options.kills)
    print(f"{options.players} players, seed {options.seed}, {time.monotonic() - began:.0f} s")
    print(f"kill -9: {outcome.kills} in play, {outcome.kills_at_start_up} more during start-up")
    print(f"requests made to fail: {_tally(outcome.faults)}")
    print(f"presses: {outcome.presses:,}; tables shown: {outcome.tables_shown:,}")
    print(f"moves found saved but not yet shown after a kill: {outcome.saved_unseen:,}")
    print(f"games: {_tally(outcome.games)}")
    print(f"{outcome.days} days: {outcome.daily_results:,} daily results, {outcome.posts:,} posts")
    print(f"threads: {outcome.threads:,}; pings: {outcome.pings:,}")
    print(f"weeks in which a server's champion held the role: {outcome.roles_given:,}")
    print(f"lesson and puzzle presses: {outcome.practice_presses:,}; puzzles: {outcome.puzzles:,}")
    print(f"discrepancies: {len(outcome.discrepancies)}", *outcome.discrepancies, sep="\n")
    return not outcome.discrepancies


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} × {count:,}" for name, count in counts.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--players", type=int, default=16)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--fault-rate", type=float, default=0.005, help="the share of requests, for each kind"
    )
    sys.exit(not asyncio.run(measure(parser.parse_args())))


if __name__ == "__main__":
    main()
