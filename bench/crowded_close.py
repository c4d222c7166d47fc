"""Presses in other servers while a day closes with 2,000 unfinished attempts.

python -m bench.crowded_close [--database URL] [--attempts N]
"""

import argparse
import asyncio
import time

from bench.players import at_leisure, deal_to, gather_players
from bench.stage import add_database_option, open_stage
from bench.targets import Targets, latencies
from bot.core.app import App, Visit
from bot.core.workers import Workers
from bot.play import dealing
from storage.backends.schema import open_database
from tests.loopback import until

PLAYERS = 50
TARGET_MS = 250


async def measure(postgres_url: str | None, attempts: int) -> int:
    async with open_stage(postgres_url) as stage:
        guild, db = stage.discord.add_guild(), await open_database(stage.database_url)
        app = App(db, Workers(), lambda: int(time.time()), lambda: None)
        for user_id in range(1, attempts + 1):
            await dealing.daily(app, Visit(user_id, f"Member {user_id}", guild.id), None)
        app.workers.close()
        players = gather_players(stage.discord, PLAYERS)
        await stage.start_bot()
        await deal_to(players)
        await db.run("UPDATE dailies SET closes_at = $1 WHERE server_id = $2", app.now(), guild.id)
        closing = stage.discord.person("Ann", guild.channel).slash("solitaire leaderboard")
        presses = await at_leisure(players, until(lambda: closing.answers, within=120))
        await db.close()
    print(f"The day closed in {closing.latency:.1f} s; meanwhile {latencies(presses)}")
    targets, longest = Targets(), 1000 * max(press.seconds for press in presses)
    targets.at_most("The longest press", longest, TARGET_MS, "{:.0f} ms")
    return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times presses while a crowded day closes.")
    add_database_option(parser)
    parser.add_argument("--attempts", type=int, default=2000)
    options = parser.parse_args()
    return asyncio.run(measure(options.database, options.attempts))


if __name__ == "__main__":
    raise SystemExit(main())
