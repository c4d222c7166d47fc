"""Background work whose times are in the database: the daily posts, and the races' messages."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress

import discord

from bot.core.logs import report_failure

LOOK_SECONDS = 5


def shards_of(client: discord.AutoShardedClient) -> tuple[int, Sequence[int]]:
    """How many shards the bot has, and which of them this process runs."""
    count = client.shard_count or 1
    return count, client.shard_ids or range(count)


async def follow(
    client: discord.AutoShardedClient, start_due: Callable[[], Awaitable[float | None]]
) -> None:
    """Calls `start_due` again after the seconds that it returns, if any, or at `App.wake_posts`."""
    await client.wait_until_ready()
    count, shards = shards_of(client)
    while True:
        # It listens from before the read, so that no change can fall in between. The demo's
        # simulator knows this wait, and not an `asyncio.Event`'s.
        with closing(client.wait_for("posts_due")) as woken:
            try:
                seconds = await start_due()
            except Exception as error:
                report_failure("read what is due", error)
                seconds = LOOK_SECONDS
            if len(shards) < count:  # another process can make work due, and can't wake this one
                seconds = LOOK_SECONDS if seconds is None else min(seconds, LOOK_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await woken
