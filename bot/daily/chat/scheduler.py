"""Which servers' posts are brought up to date when. The database holds the whole schedule."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

import aiohttp
import discord
from discord.ext import tasks

from bot.chat.permissions import lasting_problem, obstacle_to_posting
from bot.core import metrics
from bot.core.admission import Bucket
from bot.core.app import App
from bot.core.logs import report_failure
from bot.daily import days
from bot.daily.chat import roles
from bot.daily.chat.publisher import Publisher
from storage import posts, servers
from storage.dailies import Daily
from storage.database import UnavailableError
from storage.servers import Problem, Server

log = logging.getLogger(__name__)

REQUESTS_A_SECOND = 35
"""Of the 50 that Discord allows a bot, over all its processes."""
AT_ONCE = 16
REST_SECONDS = 5
"""The least time between two edits of one post."""
PASSING_BACKOFF = (5, 600)
LASTING_BACKOFF = (300, 3600)
"""The first and the longest wait after a failure. Each failure doubles it."""
EXTRAS_RETRY_SECONDS = 120
LONGEST_SLEEP_SECONDS = 15 * 60

_FROM_DISCORD = (discord.HTTPException, aiohttp.ClientError, OSError)


class Scheduler:
    def __init__(self, client: discord.AutoShardedClient, app: App) -> None:
        self._client, self._app = client, app
        self._publisher = Publisher(client, app, self._turn)
        self._requests = Bucket(REQUESTS_A_SECOND, burst=5)
        if client.shard_ids and client.shard_count:
            share = len(client.shard_ids) / client.shard_count
            self._requests = Bucket(REQUESTS_A_SECOND * share, burst=5 * share)
        self.updating: dict[int, asyncio.Task[None]] = {}
        self._woken = False

    def start(self) -> None:
        self._loop.start()

    async def stop(self) -> None:
        self._loop.cancel()
        running = [*self.updating.values(), *filter(None, [self._loop.get_task()])]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def clock_changed(self) -> None:
        """The loop plans by the host's clock, and can't plan a turn earlier than its last."""
        planned = self._loop.next_iteration
        if planned and (planned - discord.utils.utcnow()).total_seconds() > (
            self._loop.seconds or 0
        ):
            self._loop.restart()
        else:
            self.wake()

    def wake(self) -> None:
        """Has the schedule read again at once."""
        self._woken = True
        self._sleep_for(0)

    @tasks.loop(seconds=1)
    async def _loop(self) -> None:
        self._woken = False
        try:
            seconds = await self._start_what_is_due()
        except Exception as error:
            report_failure("read the posting schedule", error)
            self._sleep_for(REST_SECONDS)
        else:
            self._sleep_for(0 if self._woken else seconds)

    @_loop.before_loop
    async def _wait_for_the_servers(self) -> None:
        await self._client.wait_until_ready()

    def _sleep_for(self, seconds: float) -> None:
        # The loop's interval runs from the start of its last turn, not from now.
        if planned := self._loop.next_iteration:
            left = (planned - discord.utils.utcnow()).total_seconds()
            self._loop.change_interval(seconds=max(0, (self._loop.seconds or 0) - left + seconds))

    async def _start_what_is_due(self) -> float:
        """Returns how long nothing else needs doing."""
        count = self._client.shard_count or 1
        shards = self._client.shard_ids or range(count)
        # A result can come in through another process, which has no way to wake this one.
        longest = LONGEST_SLEEP_SECONDS if len(shards) == count else REST_SECONDS
        busy = set(self.updating)  # as it was before the read: their rows may be out of date
        for server_id, due_at in await posts.schedule(self._app.db, count, shards, AT_ONCE + 1):
            if server_id in busy:
                continue
            if due_at > self._app.now():
                fraction = discord.utils.utcnow().timestamp() % 1
                return min(due_at - self._app.now() - fraction, longest)
            if len(self.updating) < AT_ONCE:
                self.updating[server_id] = asyncio.create_task(self._attend(server_id))
        return longest

    async def _attend(self, server_id: int) -> None:
        try:
            await self._update(await servers.get(self._app.db, server_id))
        except Exception as error:
            report_failure(f"keep the post of server {server_id}", error)
            await self._postpone(server_id, error)
        finally:
            del self.updating[server_id]
            self.wake()

    async def _postpone(self, server_id: int, error: Exception) -> None:
        """Left due, a server that fails every time would spin, and keep others from their turn."""
        if not isinstance(error, UnavailableError):
            with suppress(UnavailableError):
                await posts.reschedule(
                    self._app.db, server_id, self._app.now() + LASTING_BACKOFF[0]
                )
                return
        await asyncio.sleep(REST_SECONDS)

    async def _update(self, server: Server) -> None:
        today = await days.open_today(self._app, server.id) if server.post_channel_id else None
        problem = await self._publish(server, today)
        extras_are_done = await self._update_extras(server, today)
        if problem:
            await self._failed(server, problem)
            return
        due_at = today.closes_at if today else None
        if not extras_are_done:
            again_at = self._app.now() + EXTRAS_RETRY_SECONDS
            due_at = min(due_at or again_at, again_at)
        await posts.succeeded(self._app.db, server, self._app.now() + REST_SECONDS, due_at)

    async def _publish(self, server: Server, today: Daily | None) -> Problem | None:
        channel = self._client.get_channel(server.post_channel_id or 0)
        if isinstance(channel, discord.TextChannel | discord.Thread) and obstacle_to_posting(
            channel
        ):
            return Problem.LACKS_PERMISSIONS
        try:
            # No timeout but aiohttp's own: if discord.py is cancelled while it waits out a
            # global rate limit, it never lets another request through.
            if today and server.post_channel_id:
                await self._publisher.update(server, today, server.post_channel_id)
            else:
                await self._publisher.leave_off(server)
        except _FROM_DISCORD as error:
            if isinstance(error, discord.HTTPException) and (problem := lasting_problem(error)):
                return problem
            log.info("Discord did not take the post of server %d: %r", server.id, error)
            return Problem.NO_ANSWER
        return None

    async def _update_extras(self, server: Server, today: Daily | None) -> bool:
        """After the post, so that they never hold it up. False if they should be tried again."""
        guild, is_done = self._client.get_guild(server.id), True
        if guild is None or guild.unavailable:
            return False
        for extra in (
            partial(self._publisher.start_threads, guild, server),
            partial(roles.update_holders, self._app, guild, server, today, self._turn),
        ):
            try:
                await extra()
            except _FROM_DISCORD as error:
                log.info("Discord refused a thread or a role in server %d: %r", server.id, error)
                is_done &= isinstance(error, discord.Forbidden)  # `status` shows what is missing
        return is_done

    async def _failed(self, server: Server, problem: Problem) -> None:
        first, longest = PASSING_BACKOFF if problem is Problem.NO_ANSWER else LASTING_BACKOFF
        retry_at = self._app.now() + min(first * 2 ** min(server.post_failures, 10), longest)
        metrics.POSTS.labels("failed").inc()
        if problem != server.post_problem:
            log.warning("No daily post in server %d: %s", server.id, problem)
        midnight = (await days.current_day(self._app, server.id)).closes_at
        await posts.failed(self._app.db, server, problem, min(retry_at, midnight))

    async def _turn(self) -> None:
        now = time.monotonic()
        wait = self._requests.wait(now)
        self._requests.take(now)
        if wait:
            await asyncio.sleep(wait)
