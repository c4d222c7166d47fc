"""Two rivals who run one duel after another, and remember what they were shown."""

import asyncio
import random
import re
from collections import Counter
from contextlib import suppress

from bot.core.requests import read_custom_id
from bot.race import Go, RacePress
from storage.revisions import RESTORE_STEP
from tests.loopback import Unanswered

from .inspection import query

RUNS = """SELECT races.id, revision, marks FROM races
    LEFT JOIN race_runs ON race_id = races.id AND user_id = {}"""
COUNTED = "SELECT COALESCE(SUM(races), 0) FROM race_totals WHERE user_id = {}"
_OWN_SQUARES = re.compile(r"\*\*Your run:\*\*.*?([✅❌⬜]{5})")


def requests_on(message, kind):
    read = (read_custom_id(b.custom_id)[0] for b in message.buttons if not b.disabled)
    return [request for request in read if isinstance(request, kind)]


def gather_rivals(loopback, seed=0, **guild):
    """They have a server of their own, so that every message in its channel is a race."""
    channel = loopback.add_guild(**guild).channel
    one, other = (loopback.person(f"Racer {n}", channel) for n in (1, 2))
    dice = random.Random(f"racers {seed}")
    return [Duellist(one, other, dice, opens=True), Duellist(other, one, dice, opens=False)]


class Duellist:
    """Keeps one board, and presses it again if a press seems to have failed."""

    def __init__(self, person, rival, dice, *, opens):
        self.person, self.presses = person, 0
        self._rival, self._dice, self._opens = rival, dice, opens
        self._board, self._done = None, set()
        self._pressed = {}
        """The revisions on which a press was sent, by race."""
        self._revisions, self._results = {}, {}
        """What was shown, by race."""

    async def act(self):
        """One action, and its answer. Raises `Unanswered` if there is none."""
        if self._board:
            request, message = self._dice.choice(requests_on(self._board, RacePress)), self._board
        elif waiting := [each for each in self._races() if each[0].race_id not in self._done]:
            request, message = waiting[0]
        elif self._opens:
            return await self.person.slash("solitaire race", member=self._rival)
        else:
            return await self.person.slash("solitaire stats")
        self.presses += isinstance(request, RacePress)  # Go is pressed until the puzzles are made
        self._pressed.setdefault(request.race_id, set()).add(
            getattr(request, "revision", -1) % RESTORE_STEP
        )
        answer = await self.person.press(message, custom_id=request.custom_id)
        return self._see(request.race_id, answer)

    async def get_a_board(self, within=5):
        """Gives the bot time to make a duel's puzzles, which it seldom has between two kills."""
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                while not self._board:
                    with suppress(Unanswered):
                        await self.act()
                    await asyncio.sleep(0.1)

    def discrepancies(self, database):
        return self.audit(*(query(database, sql.format(self.person.id)) for sql in (RUNS, COUNTED)))

    def audit(self, rows, counts):
        """A line for each thing that was lost or repeated, in the races that are still kept."""
        kept, ((counted,),) = {race for race, *_ in rows}, counts
        runs = {
            race: (revision % RESTORE_STEP, marks)
            for race, revision, marks in rows
            if revision is not None
        }
        for race, (revision, _) in runs.items():
            if not self._pressed.get(race, set()) >= set(range(revision)):
                yield f"race {race} is at revision {revision}, so a press acted twice"
        for race, revision in self._revisions.items():
            if race in kept and runs.get(race, (-1,))[0] < revision:
                yield f"revision {revision} of race {race} was shown, and lost"
        for race, marks in self._results.items():
            if race in kept and (race not in runs or runs[race][1] != marks):
                yield f"the result {marks} of race {race} was shown, and lost"
        if not len(runs) <= counted <= len(self._pressed):
            yield f"{counted} runs are counted, which is not one for each race"
        if self._opens:
            yield from self._faults_of_the_channel()

    def _faults_of_the_channel(self):
        channel = self.person.channel
        posts = Counter(requests_on(post.versions[0], Go)[0].race_id for post in channel.messages)
        yield from (f"race {race} has {n} messages" for race, n in posts.items() if n > 1)
        if channel.pings != [self._rival.id] * len(posts):
            yield f"{len(channel.pings)} pings for {len(posts)} duels"

    def _races(self):
        return [(go, post) for post in self.person.channel.messages for go in requests_on(post, Go)]

    def _see(self, race, message):
        self._board = message if requests_on(message, RacePress) else None
        if self._board:
            revision = requests_on(message, RacePress)[0].revision % RESTORE_STEP
            self._revisions[race] = max(self._revisions.get(race, 0), revision)
        elif message.buttons or "no longer" in message.text:
            self._done.add(race)
            if own := _OWN_SQUARES.search(message.text):
                self._results[race] = own[1].strip("⬜").replace("✅", "1").replace("❌", "0")
