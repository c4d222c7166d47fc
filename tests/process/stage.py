"""One launched bot and its Discord, shared by a module's tests, each in a server of its own."""

import pytest

from tests.loopback import Permission, until

from .inspection import query, revision_of
from .launcher import BUSY
from .tampering import LAUNCHER, Clock, switched_on
from .waiting import PATIENT

SHARES_A_BOT = pytest.mark.asyncio(loop_scope="module")


class Stage:
    def __init__(self, loopback, settings):
        self.loopback = loopback
        self.database, self.faults = loopback.database, loopback.faults
        self.clock = Clock(loopback)
        self.bot = loopback.bot(LAUNCHER, **settings)

    async def set(self):
        self.loopback.ack_window = PATIENT
        self.loopback.requests.clear()
        self.expects_errors = False
        self._earlier_log = len(self.bot.log)
        self.guild = self.loopback.add_guild()
        self.ann, self.bob = (self.person(name) for name in ("Ann", "Bob"))
        self.admin = self.admin_of(self.guild)
        if not self.bot.running:
            await self.bot.start()

    async def strike(self):
        """The bot leaves the test's servers, so that their posts can't meet another's faults."""
        self.faults.clear()
        self.loopback.onlookers.clear()
        for guild in self.loopback.guilds.values():
            guild.available = True
            guild.remove_bot()
        if self.bot.running:
            posting = """SELECT 1 FROM public_messages JOIN servers s ON s.id = server_id
                WHERE left_at IS NULL"""
            await until(lambda: not self.query(posting), within=PATIENT)
            await until(lambda: not any((self.loopback.folder / BUSY).iterdir()), within=PATIENT)
        assert self.expects_errors or "Traceback" not in self.log

    @property
    def log(self):
        """Since this test began."""
        return self.bot.log[self._earlier_log :]

    def person(self, name):
        return self.loopback.person(name, self.guild.channel)

    def admin_of(self, guild):
        return self.loopback.person("Boss", guild.channel, Permission.MANAGE_GUILD)

    def switched_on(self, switch):
        return switched_on(self.loopback, switch)

    def query(self, sql, *values):
        return query(self.database, sql, *values)

    def revision_of(self, person):
        return revision_of(self.database, person)
