"""Two processes of the bot, on one PostgreSQL."""

import asyncio

from storage.backends.schema import connect
from tests.loopback.world import NOTHING

PATIENCE = 60


class Pair:
    """The two processes, and a server on the shard of each."""

    def __init__(self, loopback, url):
        loopback.ack_window = PATIENCE  # nothing here is about speed
        self.loopback, self.url = loopback, url
        self.channels = [loopback.add_guild(shard=(shard, 2)).channel for shard in (0, 1)]
        self.bots = [
            loopback.bot(DATABASE_URL=url, SHARD_COUNT=2, SHARD_IDS=shard, PRESS_LIMIT=0)
            for shard in (0, 1)
        ]

    async def start(self):
        await asyncio.gather(*(bot.start() for bot in self.bots))
        return self

    def person(self, name, permissions=NOTHING):
        """The same person in each of the two servers."""
        person = self.loopback.person(name)
        return [person.at(channel, permissions) for channel in self.channels]

    async def rows(self, sql, *values):
        database = await connect(self.url)
        try:
            return [tuple(row) for row in await database.run(sql, *values)]
        finally:
            await database.close()

    async def games(self, person):
        return await self.rows(
            "SELECT state, revision FROM games WHERE user_id = $1 ORDER BY number", person.id
        )

    def assert_no_errors(self):
        assert not self.loopback.requests.refused()
        assert not any("Unexpected error" in bot.log for bot in self.bots)
