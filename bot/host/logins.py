"""Staying under Discord's limit on logins in a day, past which it resets the token.

Discord keeps the count, over all shards and processes, so no supervisor's settings matter.
"""

import asyncio
import logging

import discord

from bot.host.library_internals import advised_shard_count

log = logging.getLogger(__name__)


def seconds_to_wait(limits: discord.SessionStartLimits, shards: int) -> tuple[float, bool]:
    """Returns the wait before `shards` log in, and whether they may then skip a new check.

    The first half of a day's logins are free. The rest are spread over what is left of the day,
    but for a tenth, which is for running shards that lose their sessions.
    """
    spare, day_left = limits.remaining - limits.total // 10, limits.reset_after / 1000
    if limits.remaining > limits.total // 2:
        return 0, True
    if spare < shards:
        return day_left + 1, False
    return day_left * shards / spare, True


async def wait_to_start(client: discord.AutoShardedClient) -> None:
    may_log_in = False
    shards = client.shard_count or await advised_shard_count(client)
    while not may_log_in:
        limits = await client.fetch_session_start_limits()
        seconds, may_log_in = seconds_to_wait(limits, shards)
        if seconds:
            log.warning(
                "Only %d of Discord's %d logins a day are left, so the bot waits %d s: "
                "find out from the log why it keeps restarting",
                *(limits.remaining, limits.total, seconds),
            )
            await asyncio.sleep(seconds)


async def wait_to_return(client: discord.AutoShardedClient) -> None:
    """For a shard that has lost its session. discord.py cuts a long wait short, and tries again."""
    try:
        limits = await client.fetch_session_start_limits()
    except (discord.HTTPException, discord.GatewayNotFound, discord.RateLimited):
        return
    if limits.remaining <= limits.total // 100:
        log.warning("Discord's logins for the day are used up, so a shard waits for tomorrow's")
        await asyncio.sleep(limits.reset_after / 1000 + 1)
