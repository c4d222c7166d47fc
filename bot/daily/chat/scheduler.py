"""The scheduler brings each server's post up to date when the database says that it is due."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

import discord

from bot.chat import schedules
from bot.chat.permissions import lasting_problem, obstacle_to_posting
from bot.chat.responses import FROM_DISCORD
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


class Scheduler:
    def __init__(self, client: discord.AutoShardedClient, app: App) -> None:
        self._client, self._app = client, app
        self._publisher = Publisher(client, app, self._turn)
        count, shards = schedules.shards_of(client)
        share = len(shards) / count
        self._requests = Bucket(REQUESTS_A_SECOND * share, burst=5 * share)
        self.updating: dict[int, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Runs until it is cancelled, and then cancels the updates that are under way."""
        try:
            await schedules.follow(self._client, self._start_what_is_due)
        finally:
            for task in self.updating.values():
                task.cancel()
            await asyncio.gather(*self.updating.values(), return_exceptions=True)

    async def _start_what_is_due(self) -> int | None:
        """Returns the seconds until it must look again, or None if it need only be woken."""
        count, shards = schedules.shards_of(self._client)
        busy = set(self.updating)  # as it was before the read: their rows may be out of date
        for server_id, due_at in await posts.schedule(self._app.db, count, shards, AT_ONCE + 1):
            if server_id in busy:
                continue
            if (wait := due_at - self._app.now()) > 0:
                return wait
            if len(self.updating) < AT_ONCE:
                self.updating[server_id] = asyncio.create_task(self._attend(server_id))
        return None

    async def _attend(self, server_id: int) -> None:
        try:
            await self._update(await servers.get(self._app.db, server_id))
        except Exception as error:
            report_failure(f"keep the post of server {server_id}", error)
            await self._postpone(server_id, error)
        finally:
            del self.updating[server_id]
            self._app.wake_posts()

    async def _postpone(self, server_id: int, error: Exception) -> None:
        """A server that fails every time and is left due would keep others from their turn."""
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
        except FROM_DISCORD as error:
            if isinstance(error, discord.HTTPException) and (problem := lasting_problem(error)):
                return problem
            log.info("Discord did not take the post of server %d: %r", server.id, error)
            return Problem.NO_ANSWER
        return None

    async def _update_extras(self, server: Server, today: Daily | None) -> bool:
        """Brings threads and roles up to date. Returns False if they should be tried again."""
        guild, is_done = self._client.get_guild(server.id), True
        if guild is None or guild.unavailable:
            return False
        for extra in (
            partial(self._publisher.start_threads, guild, server),
            partial(roles.update_holders, self._app, guild, server, today, self._turn),
        ):
            try:
                await extra()
            except FROM_DISCORD as error:
                log.info("Discord refused a thread or a role in server %d: %r", server.id, error)
                is_done &= isinstance(error, discord.Forbidden)  # `status` shows what is missing
        return is_done

    async def _failed(self, server: Server, problem: Problem) -> None:
        first, longest = PASSING_BACKOFF if problem is Problem.NO_ANSWER else LASTING_BACKOFF
        retry_at = self._app.now() + min(first * 2 ** min(server.post_failures, 10), longest)
        metrics.POSTS.labels("failed").inc()
        if problem != server.post_problem:
            log.warning("No daily post in server %d: %s", server.id, problem)
        closes_at = (await days.current_day(self._app, server.id)).closes_at
        await posts.failed(self._app.db, server, problem, min(retry_at, closes_at))

    async def _turn(self) -> None:
        now = time.monotonic()
        wait = self._requests.wait(now)
        self._requests.take(now)
        if wait:
            await asyncio.sleep(wait)
