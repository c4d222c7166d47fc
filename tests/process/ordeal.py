"""A crowd plays on while the bot is killed repeatedly. The benchmark `faults` runs it at length."""

import asyncio
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from bot.games.endings import end_after_restore
from storage.maintenance.backups import back_up
from storage.maintenance.restoring import restore
from tests.loopback import Permission, Unanswered

from .boards import read_board
from .crowd import gather_crowd, more_tables, playing
from .errands import first_post, set_up_extras
from .inspection import query
from .learners import Learner
from .ledger import Ledger
from .players import Player
from .racers import gather_rivals
from .relayers import Team
from .tampering import LAUNCHER, Clock
from .waiting import PATIENT

REST_FAULTS = ("429", "500", "503", "drop", "applied-502", "applied-drop", "expired")
_ROUTES = (
    "callback",
    "followup",
    "edit_response",
    "send",
    "edit",
    "history",
    "start_thread",
    "give_role",
    "take_role",
)
_UNFINISHED_POSTS = """SELECT 1 FROM posts JOIN dailies d ON d.id = daily_id
    WHERE closes_at < ? AND (is_final = 0 OR thread_is_due = 1)"""
_RESULTS = """SELECT a.user_id, daily_id, outcome, score, tie_break, points, streak
    FROM attempts a JOIN dailies d ON d.id = daily_id JOIN members USING (server_id, user_id)
    LEFT JOIN totals t ON (t.server_id, t.user_id, period) = (d.server_id, a.user_id, 'all')"""
_BY_CHANCE = ("saved_unseen", "roles_given")
"""A short run may have no kill at that moment, and no week's end."""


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
    threads: int = 0
    pings: int = 0
    roles_given: int = 0
    puzzles: int = 0
    practice_presses: int = 0
    race_presses: int = 0
    race_runs: int = 0
    relays: int = 0
    relay_turns: int = 0
    daily_results: int = 0
    resets: int = 0
    restores: int = 0
    faults: dict = field(default_factory=dict)
    games: dict = field(default_factory=dict)
    discrepancies: list = field(default_factory=list)

    def without_progress(self):
        """The counts that are still 0. A feature that never ran has been shown nothing."""
        counts = {name: count for name, count in vars(self).items() if isinstance(count, int)}
        return [name for name in counts if not counts[name] and name not in _BY_CHANCE]


class Ordeal:
    """The seed fixes the faults' dice and the kills' moments."""

    def __init__(self, loopback, *, players, seed, fault_rate, kills_a_day):
        self._loopback, self._kills_a_day = loopback, kills_a_day
        self._seed, self._fault_rate = seed, fault_rate
        self._dice = random.Random(seed)
        self._ledger, self._clock = Ledger(loopback), Clock(loopback)
        self._crowd = gather_crowd(
            loopback, self._ledger, players, seed, resigns=0.02, wants_daily=True
        )
        self._learners = [
            Learner(loopback.person(f"Learner {n}"), random.Random(n))
            for n in range(players // 8 or 1)
        ]
        self._racers = gather_rivals(loopback, seed)
        self._team = Team(loopback, 2, seed)
        self._latecomers, self._found = loopback.add_guild().channel, []
        self._roles, self._crowned = {}, set()
        self._bot = loopback.bot(LAUNCHER, PRESS_LIMIT=0)
        self._outcome = Outcome()
        self._saved_unseen, self._faults_of_races = set(), set()

    async def run(self, kills):
        real_window, self._loopback.ack_window = self._loopback.ack_window, PATIENT
        await self._bot.start()
        for player in self._crowd:
            channel = player.person.channel
            await first_post(self._loopback, channel)
            self._roles[channel] = await set_up_extras(self._loopback, channel)
        self._loopback.ack_window = real_window
        faults = [
            self._loopback.faults.randomly(kind, *_ROUTES, rate=self._fault_rate, seed=self._seed)
            for kind in REST_FAULTS
        ]
        while self._outcome.kills < kills:
            await self._play_until_killed()
            await self._come_back()
            if self._outcome.kills % self._kills_a_day == self._kills_a_day // 2:
                await self._restore_a_backup()
        self._loopback.faults.clear()
        self._outcome.faults = {fault.kind: fault.hits for fault in faults}
        await self._recover()
        return self._reckon()

    async def _play_until_killed(self):
        if self._outcome.kills % 4 == 0:
            await self._racers[0].get_a_board()
        # By work done, not by time, so that a slow machine tests as much as a fast one.
        async with playing([*self._crowd, *self._learners, *self._racers, *self._team.players]):
            await more_tables(self._ledger, self._dice.randrange(1, 8 * len(self._crowd)))
            if self._outcome.kills % 5 == 4:
                with suppress(Unanswered):
                    await self._reset_a_server()
            await asyncio.sleep(self._dice.uniform(0, 0.02))
            await self._bot.kill()
        self._outcome.kills += 1
        week = self._loopback.clock.now().isocalendar()[:2]
        self._crowned |= {(role, week) for _, role in self._roles.values() if role.holders}

    async def _come_back(self):
        if self._outcome.kills % self._kills_a_day == 0:
            await self._bot.launch()
            await asyncio.sleep(self._dice.uniform(0, 1.5))
            await self._bot.kill()
            self._outcome.kills_at_start_up += 1
            self._audit_races()
            self._clock.to_next_noon()
            self._loopback.gateway.logins = 0  # Discord's allowance is for a day
            self._outcome.days += 1
            for player in self._crowd:
                player.wants_daily = True
        self._loopback.nonces.clear()  # as if it had been down for minutes
        await self._bot.start()
        self._saved_unseen |= self._ledger.saved_unseen(self._loopback.database)

    async def _reset_a_server(self):
        channel = self._dice.choice(self._crowd).person.channel
        admin = self._loopback.person("Boss", channel, Permission.MANAGE_GUILD)
        question = await admin.slash("solitaire-admin reset-all")
        if question.buttons:
            self._ledger.servers_reset.add(channel.guild.id)
            self._outcome.resets += "cleared" in (await admin.press(question, "Confirm")).text

    async def _restore_a_backup(self):
        """One player's daily goes on after the backup. No result may change by the restore."""
        database, backup = self._loopback.database, self._loopback.folder / "backup.db"
        player = Player(
            self._loopback.person("Late", self._latecomers),
            self._ledger,
            self._dice,
            wants_daily=True,
        )
        await self._clock.hurry_until(
            lambda: not query(database, _UNFINISHED_POSTS, self._clock.next_midnight), 30
        )
        await self._play_daily(player, 3)
        await asyncio.to_thread(back_up, database, backup, overwrite=True)
        await self._play_daily(player, self._dice.choice([5, 100]))
        await self._bot.kill()
        self._found += self._ledger.discrepancies(database)
        before = query(database, _RESULTS)
        await restore(
            backup, Path(database), int(self._loopback.clock.now().timestamp()), end_after_restore
        )
        if changed := set(before) ^ set(query(database, _RESULTS)):
            self._found.append(f"a restore changed the results {sorted(changed)}")
        # Its later moves were carried over, and its count of presses was not.
        self._ledger.unaudited.add(read_board(player.message).game_id)
        self._outcome.restores += 1
        await self._bot.start()

    async def _play_daily(self, player, presses):
        while presses and (not player.message or read_board(player.message).revision is not None):
            with suppress(Unanswered):
                await player.act()
                presses -= not player.wants_daily

    def _audit_races(self):
        """Every day, since a race is deleted after eight."""
        for racer in self._racers:
            self._faults_of_races.update(racer.discrepancies(self._loopback.database))

    async def _recover(self):
        """With the faults over, everyone can play on, and every server has today's post."""
        self._loopback.ack_window = PATIENT
        for player in self._crowd:
            await player.act()
        unposted = f"""SELECT 1 FROM public_messages WHERE feature = 'daily'
            AND (failures > 0 OR due_at <> {self._clock.next_midnight})"""
        await self._clock.hurry_until(lambda: not query(self._loopback.database, unposted), 30)

    def _reckon(self):
        outcome, database = self._outcome, self._loopback.database
        outcome.presses = sum(player.presses for player in self._crowd)
        outcome.saved_unseen = len(self._saved_unseen)
        outcome.tables_shown = self._ledger.tables_shown
        outcome.games = dict(query(database, "SELECT state, COUNT(*) FROM games GROUP BY state"))
        ((outcome.daily_results,),) = query(database, "SELECT SUM(listed) FROM attempts")
        outcome.discrepancies = sorted({*self._found, *self._ledger.discrepancies(database)})
        for player in self._crowd:
            posts = player.person.channel.messages
            days = Counter(post.text.splitlines()[0] for post in posts)
            outcome.posts += len(posts)
            outcome.discrepancies += [f"{n} posts: {day}" for day, n in days.items() if n > 1]
            if sum("Standings so far" in post.text for post in posts) != 1:
                outcome.discrepancies.append(f"not exactly one open post among {posts}")
            outcome.discrepancies += self._faults_of_the_extras(player.person)
        for learner in self._learners:
            outcome.practice_presses += learner.presses
            outcome.discrepancies += learner.discrepancies(database)
        self._audit_races()
        outcome.discrepancies += sorted(self._faults_of_races)
        outcome.race_presses = sum(racer.presses for racer in self._racers)
        outcome.race_runs = sum(n for (n,) in query(database, "SELECT races FROM race_totals"))
        ((outcome.puzzles,),) = query(database, "SELECT COUNT(*) FROM puzzles")
        outcome.discrepancies += self._team.discrepancies(database)
        ((outcome.relays,),) = query(database, "SELECT COUNT(*) FROM relays")
        ((outcome.relay_turns,),) = query(database, "SELECT COUNT(*) FROM relay_turns")
        outcome.roles_given = len(self._crowned)
        outcome.discrepancies += re.findall(r".* ERROR .*", self._bot.log)
        return outcome

    def _faults_of_the_extras(self, person):
        """The first post was sent before there was a role to ping."""
        channel, (ping, champion) = person.channel, self._roles[person.channel]
        posts = channel.messages
        self._outcome.threads += len(channel.threads)
        self._outcome.pings += len(channel.pings)
        if channel.pings != [ping.id] * (len(posts) - 1):
            yield f"{len(channel.pings)} pings for {len(posts)} posts"
        if [bool(post.thread) for post in posts] != [True] * (len(posts) - 1) + [False]:
            yield f"{len(channel.threads)} threads for {len(posts)} posts"
        year, week, _ = (self._loopback.clock.now() - timedelta(weeks=1)).isocalendar()
        scored = "SELECT user_id FROM totals WHERE server_id = ? AND period = ? AND points > 0"
        best = query(self._loopback.database, scored, channel.guild.id, f"{year}-W{week:02}")
        if champion.holders != {user_id for (user_id,) in best}:
            yield f"the champions' role is held by {champion.holders}, and not {best}"
