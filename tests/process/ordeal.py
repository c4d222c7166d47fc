"""A crowd plays on while the bot is killed again and again. bench/faults.py runs it at length."""

import asyncio
import random
import re
from collections import Counter
from dataclasses import dataclass, field

from .crowd import gather_crowd, more_tables, playing
from .errands import set_up_posts
from .inspection import query
from .ledger import Ledger
from .tampering import LAUNCHER, Clock
from .waiting import PATIENT

REST_FAULTS = ("429", "500", "503", "drop", "applied-502", "applied-drop", "expired")
_ROUTES = ("callback", "followup", "edit_response", "send", "edit", "history")


@dataclass
class Outcome:
    kills: int = 0
    kills_at_start_up: int = 0
    days: int = 1
    presses: int = 0
    tables_shown: int = 0
    saved_unseen: int = 0
    """Moves that a kill or a fault caught between their commit and their picture."""
    posts: int = 0
    daily_results: int = 0
    faults: dict = field(default_factory=dict)
    games: dict = field(default_factory=dict)
    discrepancies: list = field(default_factory=list)


class Ordeal:
    """The seed fixes the faults' dice and the kills' moments. The deals are the system's."""

    def __init__(self, loopback, *, players, seed, fault_rate, kills_a_day):
        self._loopback, self._kills_a_day = loopback, kills_a_day
        self._seed, self._fault_rate = seed, fault_rate
        self._dice = random.Random(seed)
        self._ledger, self._clock = Ledger(loopback), Clock(loopback)
        self._crowd = gather_crowd(
            loopback, self._ledger, players, seed, resigns=0.02, wants_daily=True
        )
        self._bot = loopback.bot(LAUNCHER, PRESS_LIMIT=0)
        self._outcome = Outcome()
        self._saved_unseen = set()

    async def run(self, kills):
        real_window, self._loopback.ack_window = self._loopback.ack_window, PATIENT
        await self._bot.start()
        for player in self._crowd:
            await set_up_posts(self._loopback, player.person.channel)
        self._loopback.ack_window = real_window
        faults = [
            self._loopback.faults.randomly(kind, *_ROUTES, rate=self._fault_rate, seed=self._seed)
            for kind in REST_FAULTS
        ]
        while self._outcome.kills < kills:
            await self._play_until_killed()
            await self._come_back()
        self._loopback.faults.clear()
        self._outcome.faults = {fault.kind: fault.hits for fault in faults}
        await self._recover()
        return self._reckon()

    async def _play_until_killed(self):
        # By work done, not by time, so that a slow machine tests as much as a fast one.
        async with playing(self._crowd):
            await more_tables(self._ledger, self._dice.randrange(1, 8 * len(self._crowd)))
            await asyncio.sleep(self._dice.uniform(0, 0.02))
            await self._bot.kill()
        self._outcome.kills += 1

    async def _come_back(self):
        if self._outcome.kills % self._kills_a_day == 0:
            await self._bot.launch()
            await asyncio.sleep(self._dice.uniform(0, 1.5))
            await self._bot.kill()
            self._outcome.kills_at_start_up += 1
            self._clock.to_next_noon()
            self._outcome.days += 1
            for player in self._crowd:
                player.wants_daily = True
        self._loopback.nonces.clear()  # as if it had been down for minutes
        await self._bot.start()
        self._saved_unseen |= self._ledger.saved_unseen(self._loopback.database)

    async def _recover(self):
        """With the faults over, everyone can play on, and every server has today's post."""
        self._loopback.ack_window = PATIENT
        for player in self._crowd:
            await player.act()
        unposted = f"""SELECT 1 FROM servers WHERE post_channel_id IS NOT NULL
            AND (post_failures > 0 OR post_due_at <> {self._clock.next_midnight})"""
        await self._clock.hurry_until(lambda: not query(self._loopback.database, unposted))

    def _reckon(self):
        outcome, database = self._outcome, self._loopback.database
        outcome.presses = sum(player.presses for player in self._crowd)
        outcome.saved_unseen = len(self._saved_unseen)
        outcome.tables_shown = self._ledger.tables_shown
        outcome.games = dict(query(database, "SELECT state, COUNT(*) FROM games GROUP BY state"))
        ((outcome.daily_results,),) = query(database, "SELECT SUM(listed) FROM attempts")
        outcome.discrepancies = self._ledger.discrepancies(database)
        for player in self._crowd:
            posts = player.person.channel.messages
            days = Counter(post.text.splitlines()[0] for post in posts)
            outcome.posts += len(posts)
            outcome.discrepancies += [f"{n} posts: {day}" for day, n in days.items() if n > 1]
            if sum("Standings so far" in post.text for post in posts) != 1:
                outcome.discrepancies.append(f"not exactly one open post among {posts}")
        outcome.discrepancies += re.findall(r".* ERROR .*", self._bot.log)
        return outcome
