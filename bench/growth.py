"""A press, the leaderboards and `stats` with 1,000,000 stored games, against 10,000.

    python -m bench.growth [--scale N] [--rounds N]

The large database has ten times the players, in ten times the servers, who have played for ten
times as long. Servers' sizes follow Zipf's law, so its largest ones are also far larger. Those who
ask are spread evenly over all the players, and so come mostly from the large servers.

A bot runs on each database, and they take turns. The large one needs about 2 GB of disk.
"""

import argparse
import asyncio
import os
import statistics
from collections import defaultdict
from dataclasses import dataclass, field

from bench.history import Members, write_history
from bench.players import Player, deal_to
from bench.stage import Stage, open_stage
from bench.targets import Targets
from tests.loopback import Loopback

PLAYERS, SERVERS, DAYS = 500, 20, 20
"""Of the small database."""
ASKERS = 50
TARGET = 1.5
COMMANDS = {
    "The day's leaderboard": ("solitaire leaderboard", {"period": "day"}, "/104"),
    "The all-time leaderboard": ("solitaire leaderboard", {"period": "all"}, "points"),
    "`stats`": ("solitaire stats", {}, "Scores of"),
}
"""Each with its options, and a word that shows that its answer holds results."""


@dataclass
class Side:
    askers: list[Player]
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    async def take_turn(self, asker: int) -> None:
        player = self.askers[asker]
        self.seconds["A press"].append((await player.press()).seconds)
        for name, (command, options, proof) in COMMANDS.items():
            interaction = player.person.slash(command, **options)
            if proof not in (answer := await interaction).text:
                raise RuntimeError(f"/{command} was answered with: {answer.text}")
            self.seconds[name].append(interaction.latency)


def populate(discord: Loopback, players: int, servers: int) -> list[Members]:
    """The largest server first."""
    shares = [1 / rank for rank in range(1, servers + 1)]
    sizes = [round(players * share / sum(shares)) for share in shares]
    sizes[0] += players - sum(sizes)
    channels = [discord.add_guild().channel for _ in sizes]
    return [
        [discord.person(f"Player {number}", channel) for number in range(size)]
        for channel, size in zip(channels, sizes, strict=True)
    ]


async def prepare(stage: Stage, scale: int) -> Side:
    servers = populate(stage.discord, PLAYERS * scale, SERVERS * scale)
    await write_history(stage.database_url, servers, DAYS * scale)
    people = [person for members in servers for person in members]
    games = len(people) * DAYS * scale
    size = os.stat(stage.database_url).st_size
    print(
        f"{games:,} games: {len(people):,} players in {len(servers)} servers of "
        f"{len(servers[-1])} to {len(servers[0])}, for {DAYS * scale} days; "
        f"{size / 1e6:,.0f} MB, {size / games:,.0f} bytes a game"
    )
    await stage.start_bot()
    askers = [Player(person, n) for n, person in enumerate(people[:: len(people) // ASKERS])]
    for player in askers:
        player.begins_with_daily = False  # some have had today's attempt
    await deal_to(askers)
    return Side(askers)


async def measure(scale: int, rounds: int) -> int:
    async with open_stage() as first, open_stage() as second:
        small, large = await prepare(first, 1), await prepare(second, scale)
        for _ in range(rounds):
            for asker in range(ASKERS):
                await small.take_turn(asker)
                await large.take_turn(asker)
    targets = Targets()
    for name in small.seconds:
        few, many = (1000 * statistics.fmean(side.seconds[name]) for side in (small, large))
        targets.at_most(f"{name}, mean {many:.1f} ms against {few:.1f} ms", many / few, TARGET)
    for name in COMMANDS:
        few, many = (
            1000 * statistics.median(side.seconds[name][::ASKERS]) for side in (small, large)
        )
        print(f"{name}, in the largest server alone: median {many:.1f} ms against {few:.1f} ms")
    return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times a large database against a small one.")
    parser.add_argument("--scale", type=int, default=10, help="N makes N² times as many games")
    parser.add_argument("--rounds", type=int, default=12)
    options = parser.parse_args()
    return asyncio.run(measure(options.scale, options.rounds))


if __name__ == "__main__":
    raise SystemExit(main())
