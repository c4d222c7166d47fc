"""The Discord client: it wires the parts together, and passes events on to them."""

import asyncio
import logging

import discord

from bot.chat import permissions
from bot.chat.interactions import Dispatcher
from bot.chat.replies import NO_PINGS
from bot.core.app import App
from bot.core.logs import attempt
from bot.core.settings import Settings
from bot.core.workers import Workers
from bot.daily.chat.scheduler import Scheduler
from bot.host import load_features, logins, upkeep
from bot.host.clock import Clock
from bot.host.library_internals import advised_shard_count
from bot.host.registration import add_commands, register_commands
from bot.host.routines import Routines
from storage.database import Database

log = logging.getLogger(__name__)

DRAIN_SECONDS = 5


class Oddeven(discord.AutoShardedClient):
    def __init__(self, settings: Settings, db: Database) -> None:
        self.clock = Clock(self.application_info, self._clock_changed)
        super().__init__(
            http_trace=self.clock.trace,
            intents=discord.Intents(guilds=True),
            allowed_mentions=NO_PINGS,
            max_messages=None,
            proxy=settings.proxy,
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,  # type: ignore[arg-type]
        )
        self.settings = settings
        self.app = App(
            db,
            Workers(settings.workers),
            self.clock.now,
            wake_posts=lambda: self.scheduler.wake(),
            backups_kept=settings.backups if db.dialect == "sqlite" else 0,
        )
        self.tree = self.dispatcher = Dispatcher(
            self, self.app, settings.press_limit, self.clock.has_passed
        )
        self.event(self.dispatcher.on_interaction)
        self.scheduler: Scheduler = Scheduler(self, self.app)
        self._routines = Routines(self, self.app, self._catch_up_and_tidy)
        self._is_stopping = False
        self._known_before_login: dict[int, list[discord.Guild]] = {}

    async def setup_hook(self) -> None:
        """Runs once, unlike ``on_ready``."""
        application = self.application or await self.application_info()
        user_installs = application.user_integration_config is not None
        load_features()
        add_commands(self.tree, user_installs)
        invite = permissions.invite_link(application.id)
        log.info("Invite the bot to a server with %s", invite)
        if self.shard_ids is None or 0 in self.shard_ids:
            await register_commands(self.tree, self.app.db, self.settings.dev_guild_id)
        if self.settings.gateway_url and self.shard_count is None:
            self.shard_count = await advised_shard_count(self)
        self.scheduler.start()
        self._routines.start()

    async def wind_down(self) -> None:
        """Finishes the answers that have begun, and stops all that runs in the background."""
        log.info("Stopping")
        self._is_stopping = True
        self.clock.close()
        self._routines.stop()
        await asyncio.gather(self.dispatcher.close(DRAIN_SECONDS), self.scheduler.stop())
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
        await attempt("note the servers that the bot is in", self._note_shard(shard_id))

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.dispatcher.servers_left.discard(guild.id)
        await attempt("note a new server", upkeep.note_server(self.app, guild.id, present=True))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Not called for an outage."""
        await attempt(
            "note a server that was left", upkeep.note_server(self.app, guild.id, present=False)
        )

    async def _note_shard(self, shard_id: int) -> None:
        await upkeep.note_shard(self.app, self.shard_count or 1, shard_id, self._is_in)

    def _is_in(self, server_id: int) -> bool:
        return self.dispatcher.is_in(server_id)

    def _clock_changed(self) -> None:
        if not self._is_stopping:
            self._routines.restart()
            self.scheduler.clock_changed()

    async def _catch_up_and_tidy(self) -> None:
        # In this order, so that a return that went unrecorded doesn't cost a server its data.
        for shard_id in self.shards:
            await self._note_shard(shard_id)
        await upkeep.tidy(self.app)
