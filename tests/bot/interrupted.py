"""A database in which a second press can come between the steps of a first."""

from contextlib import asynccontextmanager


class Interrupted:
    """The database, with something else done in full just before its `moment`th use."""

    def __init__(self, db, moment, something_else):
        self._db, self._uses_left, self._something_else = db, moment, something_else
        self.result = None

    async def run(self, sql, *values):
        await self._count_down()
        return await self._db.run(sql, *values)

    @asynccontextmanager
    async def transaction(self):
        await self._count_down()
        async with self._db.transaction() as tx:
            yield tx

    async def _count_down(self):
        self._uses_left -= 1
        if self._uses_left == 0:
            self.result = await self._something_else()
