"""Presses a second, against a bare discord.py bot that answers with the same message.

    python -m bench.throughput [--database URL] [--rounds N]

Both bots run throughout, each with its own Discord and 50 players, and take turns at being pressed
flat out. The default rounds take every player through at least one whole game.
"""

import argparse
import asyncio
from dataclasses import dataclass, field

from bench.players import Player, Press, deal_to, flat_out, gather_players
from bench.stage import add_database_option, cpu_seconds, open_stage
from bench.targets import Targets, latencies
from storage.backends.schema import connect
from tests.loopback import Loopback
from tests.loopback.messages import Message
from tests.loopback.process import BotProcess

PLAYERS = 50
PRESSES_A_ROUND = 20
TARGET_SHARE = 0.30


@dataclass
class Side:
    bot: BotProcess
    players: list[Player]
    presses: list[Press] = field(default_factory=list)
    seconds: float = 0
    cpu_seconds: float = 0

    @property
    def rate(self) -> float:
        return len(self.presses) / self.seconds

    async def take_turn(self) -> None:
        before = cpu_seconds(self.bot)
        presses, seconds = await flat_out(self.players, PRESSES_A_ROUND)
        self.presses += presses
        self.seconds += seconds
        self.cpu_seconds += cpu_seconds(self.bot) - before

    def __str__(self) -> str:
        return (
            f"{self.rate:.0f} a second, {1000 * self.cpu_seconds / len(self.presses):.2f} ms of "
            f"CPU each, {self.bot.rss / 2**20:.0f} MiB; {latencies(self.presses)}"
        )


async def bare_side(discord: Loopback, board: Message) -> Side:
    players = gather_players(discord, PLAYERS)
    bot = await discord.bare_bot(board.components, board.files[0].data).start()
    for player in players:
        player.board = await player.person.slash("solitaire play")
    return Side(bot, players)


async def moves_committed(database_url: str) -> int:
    database = await connect(database_url)
    ((revisions,),) = await database.run("SELECT SUM(revision) FROM games")
    await database.close()
    return int(revisions)


async def measure(postgres_url: str | None, rounds: int) -> int:
    async with open_stage(postgres_url) as stage, Loopback(history=False, log=False) as other:
        players = gather_players(stage.discord, PLAYERS)
        ours = Side(await stage.start_bot(), players)
        await deal_to(players)
        await flat_out(players, 5)
        bare = await bare_side(other, players[0].board)
        await flat_out(bare.players, 5)
        for _ in range(rounds):
            await ours.take_turn()
            await bare.take_turn()
        if await moves_committed(stage.database_url) != sum(each.presses for each in players):
            raise RuntimeError("the database does not hold one move for each press")
        ended = sum(player.games_ended for player in players)
        kind = "PostgreSQL" if postgres_url else "SQLite"
        print(f"{PLAYERS} players on {kind}; {ended} games ended")
        print(f"Oddeven:  {ours}\nBare bot: {bare}")
    targets = Targets()
    targets.at_least("Share of the bare bot's rate", ours.rate / bare.rate, TARGET_SHARE, "{:.1%}")
    targets.stay_fast("Presses", ours.presses)
    return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times presses a second against a bare bot.")
    add_database_option(parser)
    parser.add_argument("--rounds", type=int, default=14)
    options = parser.parse_args()
    return asyncio.run(measure(options.database, options.rounds))


if __name__ == "__main__":
    raise SystemExit(main())
