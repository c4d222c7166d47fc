"""The Discord client: it wires the parts together, passes events on, and repeats the routines."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.admin.chat import hello
from bot.chat import permissions
from bot.chat.interactions import Dispatcher
from bot.chat.keeper import Keeper
from bot.chat.replies import NO_PINGS
from bot.chat.responses import FROM_DISCORD
from bot.core.app import App
from bot.core.logs import log_failure_of
from bot.core.settings import Settings
from bot.core.workers import Workers
from bot.host import housekeeping, logins
from bot.host.clock import Clock
from bot.host.features import FEATURES, OWN_DATA
from bot.host.library_internals import advised_shard_count
from bot.host.registration import add_commands, register_commands
from storage import outages, servers
from storage.database import Database

log = logging.getLogger(__name__)

DRAIN_SECONDS = 5
HOUR = 3600
LONGEST_RATE_LIMIT = 30
"""discord.py raises `RateLimited` in place of any longer wait. It allows no lower figure."""


class Oddeven(discord.AutoShardedClient):
    def __init__(self, settings: Settings, db: Database) -> None:
        self.clock = Clock(on_set=lambda: self.dispatch("clock_set"))
        super().__init__(
            http_trace=self.clock.trace,
            intents=discord.Intents(guilds=True),
            allowed_mentions=NO_PINGS,
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            proxy=settings.proxy,
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.app = App(
            db,
            Workers(settings.workers),
            self.clock.now,
            wake_keeper=lambda: self.dispatch("messages_due"),
            own_data=OWN_DATA,
            backups_kept=settings.backups if db.dialect == "sqlite" else 0,
        )
        self.keeper = Keeper(self, self.app, {f.name: f.update for f in FEATURES if f.update})
        self.tree = self.dispatcher = Dispatcher(
            self, self.app, settings.press_limit, self.clock.has_passed, self.keeper.editor.tokens
        )
        self.event(self.dispatcher.on_interaction)
        self._background: set[asyncio.Task[None]] = set()
        self._is_stopping = False
        self._known_before_login: dict[int, list[discord.Guild]] = {}

    async def setup_hook(self) -> None:
        """Runs once, unlike ``on_ready``."""
        application = self.application or await self.application_info()
        user_installs = application.user_integration_config is not None
        add_commands(self.tree, user_installs)
        invite = permissions.invite_link(application.id)
        log.info("Invite the bot to a server with %s", invite)
        if self.shard_ids is None or 0 in self.shard_ids:
            await register_commands(self.tree, self.app.db, self.settings.dev_guild_id)
        if self.settings.gateway_url and self.shard_count is None:
            self.shard_count = await advised_shard_count(self)
        await log_failure_of(
            "note when hellos began", servers.begin_greeting(self.app.db, self.app.now())
        )
        work = (
            self.keeper.run(),
            self._keep_marking_alive(),
            *(
                self._repeat(
                    HOUR, f"do the hourly {f.name} work", partial(f.hourly, self, self.app)
                )
                for f in FEATURES
                if f.hourly
            ),
            self._repeat(HOUR, "tidy up", self._tidy),
        )
        self._background.update(map(asyncio.create_task, work))

    async def wind_down(self) -> None:
        """Finishes the answers that have begun, and stops all that runs in the background."""
        log.info("Stopping")
        self._is_stopping = True
        for task in self._background:
            task.cancel()
        await self.dispatcher.close(DRAIN_SECONDS)
        await asyncio.gather(*self._background, return_exceptions=True)
        self.app.workers.close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if shard_id in self.shards:
            await logins.wait_to_return(self)
        known = [guild for guild in self.guilds if guild.shard_id == shard_id]
        self._known_before_login[shard_id or 0] = known
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_ready(self, shard_id: int) -> None:
        # A fresh login replaces the cached servers that the bot is still in, and leaves the rest.
        for guild in self._known_before_login.pop(shard_id, []):
            if self.get_guild(guild.id) is guild:
                self.dispatcher.servers_left.add(guild.id)
            else:
                self.dispatcher.servers_left.discard(guild.id)
        self._register_task()
        await log_failure_of("note the servers that the bot is in", self._note_shard(shard_id))
        await self._ask_the_time()

    async def on_shard_resumed(self, shard_id: int) -> None:
        """The host may have been suspended, which always costs the connection."""
        self._register_task()
        await self._ask_the_time()

    async def on_clock_set(self) -> None:
        self.app.wake_keeper()

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.dispatcher.servers_left.discard(guild.id)
        self._register_task()
        await log_failure_of(
            "note a new server", housekeeping.note_server(self.app, guild.id, present=True)
        )
        await self.on_guild_available(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server that invited the bot while it was down first appears here."""
        self._register_task()
        await log_failure_of("say hello", hello.greet(self.app, guild))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Not called for an outage."""
        self._register_task()
        await log_failure_of(
            "note a server that was left",
            housekeeping.note_server(self.app, guild.id, present=False),
        )

    def _register_task(self) -> None:
        """Registers this event's task, so that shutdown ends it before the connections close.

        Whatever it leaves undone is caught up at the next start.
        """
        if self._is_stopping:
            raise asyncio.CancelledError
        if task := asyncio.current_task():
            self._background.add(task)
            task.add_done_callback(self._background.discard)

    async def _ask_the_time(self) -> None:
        """Makes a request whose Date header sets the clock. If it fails, the clock runs on."""
        with suppress(*FROM_DISCORD):
            await self.application_info()

    async def _repeat(self, seconds: int, what: str, work: Callable[[], Awaitable[None]]) -> None:
        """Does `work` at once, and then at this interval by the bot's clock. Never returns."""
        await self.wait_until_ready()
        while True:
            began = self.clock.now()
            await log_failure_of(what, work())
            await self._sleep(seconds, since=began)

    async def _sleep(self, seconds: int, since: int) -> None:
        """Ends early if the clock is set past its end, or back before its start."""
        while 0 <= (passed := self.clock.now() - since) < seconds:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds - passed):
                    await self.wait_for("clock_set")

    async def _keep_marking_alive(self) -> None:
        """A gap in these marks is an outage. It sleeps first, so a crash loop leaves no marks."""
        await self.wait_until_ready()
        while True:
            await self._sleep(outages.MARK_SECONDS, since=self.clock.now())
            for shard in self.shards.values():
                if not shard.is_closed():
                    count, now = shard.shard_count or 1, self.clock.now()
                    marking = outages.mark_alive(self.app.db, count, shard.id, now)
                    await log_failure_of("record that the bot is up", marking)

    async def _tidy(self) -> None:
        await self._ask_the_time()
        # Presence first, so that the tidy-up deletes no server that the bot has rejoined.
        for shard_id in self.shards:
            await self._note_shard(shard_id)
        await housekeeping.tidy(self.app)

    async def _note_shard(self, shard_id: int) -> None:
        await housekeeping.note_shard(
            self.app, self.shard_count or 1, shard_id, self.dispatcher.is_in
        )
