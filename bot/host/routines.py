"""What is done on a timer: recording that the bot is up, dealing ahead, and tidying."""

from collections.abc import Callable, Coroutine

import discord
from discord.ext import tasks

from bot.core.app import App
from bot.core.logs import attempt
from bot.daily import days
from storage import outages

Work = Coroutine[None, None, None]


class Routines:
    def __init__(
        self, client: discord.AutoShardedClient, app: App, tidy: Callable[[], Work]
    ) -> None:
        self._client, self._app, self._tidy = client, app, tidy
        self._loops = self._mark_alive, self._deal_ahead, self._tidy_up

    def start(self) -> None:
        for loop in self._loops:
            loop.start()

    def restart(self) -> None:
        """After a jump of the host's clock, by which the loops plan their turns."""
        for loop in self._loops:
            loop.restart()

    def stop(self) -> None:
        for loop in self._loops:
            loop.cancel()

    @tasks.loop(seconds=outages.SHORTEST / 2)
    async def _mark_alive(self) -> None:
        """A gap in these is an outage, which breaks nobody's streak."""
        await self._client.wait_until_ready()
        for shard in self._client.shards.values():
            if not shard.is_closed():
                marking = outages.mark_alive(
                    self._app.db, shard.shard_count or 1, shard.id, self._app.now()
                )
                await attempt("record that the bot is up", marking)

    @tasks.loop(hours=1)
    async def _deal_ahead(self) -> None:
        await self._client.wait_until_ready()
        if 0 in self._client.shards:  # one process does it for all
            await attempt("deal ahead", days.deal_ahead(self._app))

    @tasks.loop(hours=1)
    async def _tidy_up(self) -> None:
        await self._client.wait_until_ready()
        await attempt("tidy up", self._tidy())
