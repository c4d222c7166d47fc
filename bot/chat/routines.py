"""What the daily needs done in the background: signs of life, and tomorrow's deals."""

import asyncio
import logging
from collections.abc import Coroutine

import discord
from discord.ext import tasks

from bot.app import App
from bot.daily import days
from storage import outages
from storage.database import UnavailableError

log = logging.getLogger(__name__)


class Routines:
    def __init__(self, client: discord.AutoShardedClient, app: App) -> None:
        self._client, self._app = client, app

    def start(self) -> None:
        self._show_life.start()
        self._deal_ahead.start()

    def restart(self) -> None:
        """After a jump of the host's clock, by which the loops plan their turns."""
        self._show_life.restart()
        self._deal_ahead.restart()

    def stop(self) -> None:
        self._show_life.cancel()
        self._deal_ahead.cancel()

    @tasks.loop(seconds=outages.SHORTEST / 2)
    async def _show_life(self) -> None:
        """A gap in these is an outage, which breaks nobody's streak."""
        await self._client.wait_until_ready()
        for shard in self._client.shards.values():
            if not shard.is_closed():
                marking = outages.mark_alive(
                    self._app.db, shard.shard_count or 1, shard.id, self._app.now()
                )
                await _logged("record that the bot is up", marking)

    @tasks.loop(hours=1)
    async def _deal_ahead(self) -> None:
        await self._client.wait_until_ready()
        if 0 in self._client.shards:  # one process does it for all
            await _logged("deal ahead", days.deal_ahead(self._app))


async def _logged(what: str, work: Coroutine[None, None, None]) -> None:
    try:
        await asyncio.create_task(work)
    except UnavailableError as error:
        log.warning("Could not %s (%s)", what, error)
    except Exception:
        log.exception("Could not %s", what)
