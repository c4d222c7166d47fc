"""The loopback Discord as a whole."""

import json
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from aiohttp import web

from .people import Person
from .permissions import NOTHING
from .process import BARE_BOT, PRODUCT, BotProcess
from .rest import PREFIX, Rest
from .waiting import until
from .world import World


class Loopback(World):
    """A World served on 127.0.0.1 for the length of an `async with`.

    For long runs, `history=False` keeps only a message's first and latest versions, and forgets
    answered interactions and what people have seen. `log=False` leaves `requests` empty.
    """

    def __init__(self, *, history=True, log=True):
        super().__init__(history=history)
        self._rest = Rest(self, log=log)
        self.faults = self._rest.faults
        self.requests = self._rest.requests
        self.bots = []
        self._cleanup = AsyncExitStack()

    async def __aenter__(self):
        folder = tempfile.TemporaryDirectory(prefix="loopback-", ignore_cleanup_errors=True)
        self.folder = Path(self._cleanup.enter_context(folder))
        self.database = self.folder / "oddeven.db"

        app = web.Application(client_max_size=100 * 2**20)
        app.add_routes([*self._rest.routes(), web.get("/", self.gateway.serve)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        self._cleanup.push_async_callback(runner.cleanup)
        self._cleanup.callback(self.gateway.close)
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        host, port = runner.addresses[0]
        self.api_url = f"http://{host}:{port}{PREFIX}"
        self.gateway.url = f"ws://{host}:{port}/"
        return self

    async def __aexit__(self, *exception):
        await self._cleanup.aclose()
        if self._rest.crashes:
            raise ExceptionGroup("the loopback Discord itself failed", self._rest.crashes)

    def person(self, name="Ann", channel=None, permissions=NOTHING, locale="en-US"):
        """Someone new, in this channel or else in a DM. `permissions` add to everyone's."""
        return Person(self, name, channel, permissions, locale)

    def bot(self, command=PRODUCT, **env):
        """A process, not yet started. All of them share `folder` and, by default, `database`."""
        bot = BotProcess(self, command, env, self.folder / f"bot-{len(self.bots)}.log")
        self.bots.append(bot)
        self._cleanup.push_async_callback(bot.close)
        return bot

    def bare_bot(self, components, picture, **env):
        """bench.bare_bot, not yet started, answering with these components and PNG bytes."""
        stem = self.folder / f"bare-{len(self.bots)}"
        layout, png = stem.with_suffix(".json"), stem.with_suffix(".png")
        layout.write_text(json.dumps(components))
        png.write_bytes(picture)
        return self.bot((*BARE_BOT, layout, png), **env)

    async def caught_up(self, shard=0, within=20):
        """Waits until the shard is connected and the bot has read every event sent to it."""
        await until(lambda: self.gateway.caught_up(shard), within)
