"""10,000 servers reaching midnight together, while 50 people play.

    python -m bench.midnight [--servers N]

Every server has five players, a day's results, that day's post and its next deal. At midnight each
needs a new post, and its old post made final with a chart. The bot runs on the real clock, and
Discord's rate limit sets the pace, so the full size takes ten minutes or more.
"""

import argparse
import asyncio
import math
import time
from collections.abc import Sequence
from datetime import timedelta

from bench.history import write_history
from bench.players import at_leisure, deal_to, gather_players
from bench.stage import cpu_seconds, open_stage
from bench.targets import Targets, latencies, median_ms
from oddeven.grading import daily_deal
from storage import dailies, posts
from storage.backends.schema import connect
from storage.database import Database
from tests.loopback.channels import Channel
from tests.loopback.messages import V2, Post

PLAYERS = 50
MEMBERS = 5
SERVERS_A_SHARD = 2500
"""The most that Discord allows."""
START_SECONDS_A_SHARD = 10
"""discord.py waits 5 s between logins, and 2 s for the last server."""
CALM_SECONDS = 20
RATE_LIMIT = 50


async def hang_old_posts(db: Database, channels: Sequence[Channel]) -> None:
    body = {"flags": V2, "components": [{"type": 10, "content": "Standings so far"}]}
    async with db.transaction() as tx:
        for channel in channels:
            daily = await dailies.latest(tx, channel.guild.id)
            assert daily
            await posts.set_channel(tx, daily.server_id, channel.id, 0)
            await posts.about_to_send(tx, daily.server_id, daily.id, channel.id, int(time.time()))
            await posts.sent(tx, daily.id, Post(channel, channel.world.bot_user, body, {}).id)


async def deal_ahead(db: Database, channels: Sequence[Channel]) -> None:
    """As the bot would have during the day. They all get one deal, to spare the wait."""
    daily = await dailies.latest(db, channels[0].guild.id)
    assert daily
    level = (daily.day + timedelta(days=1)).isoweekday()
    dealt = daily_deal(level)
    async with db.transaction() as tx:
        for channel in channels:
            await dailies.add_next(tx, channel.guild.id, level, dealt)


async def close_every_day_at(db: Database, midnight: int) -> None:
    await db.run("UPDATE dailies SET closes_at = $1", midnight)
    await db.run("UPDATE servers SET post_due_at = $1 WHERE post_channel_id IS NOT NULL", midnight)


def is_posted(channel: Channel) -> bool:
    return len(channel.messages) > 1 and "Final standings" in channel.messages[0].text


async def all_posted(channels: Sequence[Channel], patience: float) -> None:
    async with asyncio.timeout(patience):
        for channel in channels:
            while not is_posted(channel):  # noqa: ASYNC110 - another process does it
                await asyncio.sleep(0.1)


async def measure(count: int) -> int:
    shards = math.ceil((count + PLAYERS) / SERVERS_A_SHARD)
    async with open_stage(log=True) as stage:
        discord = stage.discord
        channels = [discord.add_guild().channel for _ in range(count)]
        servers = [[discord.person(f"Member {n}", at) for n in range(MEMBERS)] for at in channels]
        players = gather_players(discord, PLAYERS)
        await write_history(stage.database_url, servers, days=1)
        db = await connect(stage.database_url)
        await hang_old_posts(db, channels)
        await deal_ahead(db, channels)
        midnight = int(time.time()) + START_SECONDS_A_SHARD * shards + CALM_SECONDS
        await close_every_day_at(db, midnight)
        await db.close()

        bot = await stage.start_bot(SHARD_COUNT=shards)
        await deal_to(players)
        if midnight - time.time() < CALM_SECONDS / 2:
            raise RuntimeError("the bot was too slow to start: try again on a quieter machine")
        before = await at_leisure(players, asyncio.sleep(midnight - time.time()))
        cpu_before = cpu_seconds(bot)
        discord.requests.clear()
        during = await at_leisure(players, all_posted(channels, patience=60 + count))
        seconds, cpu = time.time() - midnight, cpu_seconds(bot) - cpu_before

        requests = sum(not request.token for request in discord.requests)
        print(
            f"{count:,} servers on {shards} shard(s), in one process of {bot.rss / 2**20:.0f} MiB"
        )
        print(f"All posted {seconds:.0f} s after midnight, with {requests:,} requests")
        print(f"The bot used {cpu / seconds:.0%} of a core meanwhile, presses included")
        print(f"Before: {latencies(before)}\nDuring: {latencies(during)}")
        print(f"The median press took {median_ms(during) / median_ms(before):.2f}x as long")
        targets = Targets()
        targets.stay_fast("Presses during", during)
        busiest = discord.requests.busiest_second()
        targets.at_most("Requests in the busiest second", busiest, RATE_LIMIT, "{:.0f}")
        twice = sum(len(channel.messages) > 2 for channel in channels)
        targets.at_most("Servers with a second new post", twice, 0, "{:.0f}")
        return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times presses and posts across midnight.")
    parser.add_argument("--servers", type=int, default=10_000)
    return asyncio.run(measure(parser.parse_args().servers))


if __name__ == "__main__":
    raise SystemExit(main())
