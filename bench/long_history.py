"""History and statistics for a player of 10,000 games, against one of 100.

python -m bench.long_history [--database URL] [--rounds N]
"""

import argparse
import asyncio
import random
import statistics

from bench.stage import add_database_option, open_stage
from bench.targets import Targets
from oddeven.cards import shuffled_deal
from oddeven.notation import write_deal
from storage import players
from storage.backends.schema import open_database
from storage.encoding import new_id

SIZES = (100, 10_000)
TARGET = 1.5


async def store_games(url: str, user_id: int, count: int) -> None:
    db, rng = await open_database(url), random.Random(count)
    async with db.transaction() as tx:
        await players.add(tx, user_id)
        for number in range(1, count + 1):
            await tx.run(
                """INSERT INTO games (id, user_id, number, kind, deal, steps, state, is_current,
                    score, started_at, ended_at)
                VALUES ($1, $2, $3, 'random', $4, $5, 'resigned', 0, $6, 1, 2)""",
                *(new_id(), user_id, number, write_deal(shuffled_deal(rng))),
                *(",".join("f" * 95), rng.randrange(40, 105)),
            )
    await db.close()


async def measure(postgres_url: str | None, rounds: int) -> int:
    targets = Targets()
    async with open_stage(postgres_url) as stage:
        people = [stage.discord.person(f"Player of {size}") for size in SIZES]
        for person, size in zip(people, SIZES, strict=True):
            await store_games(stage.database_url, person.id, size)
        await stage.start_bot()
        for command in ("history", "stats"):
            seconds: list[list[float]] = [[], []]
            for _ in range(rounds):
                for person, own in zip(people, seconds, strict=True):
                    await (interaction := person.slash(f"solitaire {command}"))
                    own.append(interaction.latency)
            few, many = (1000 * statistics.median(own) for own in seconds)
            targets.at_most(f"{command}, {many:.1f} ms against {few:.1f} ms", many / few, TARGET)
    return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times a long history against a short one.")
    add_database_option(parser)
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    return asyncio.run(measure(options.database, options.rounds))


if __name__ == "__main__":
    raise SystemExit(main())
