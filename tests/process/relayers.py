"""A server's members who all press its relay at once, and a record of what they asked and saw."""

import random
from collections import defaultdict
from datetime import timedelta
from itertools import pairwise

from bot.core.requests import read_custom_id
from bot.relay import NextRelay, RelayPress
from bot.relay.playing import WAIT_SECONDS, at_next_choice
from oddeven import choices
from oddeven.game import Game
from render.frame import Frame
from render.words import alt_text
from storage.encoding import decode_deal, decode_steps
from storage.revisions import RESTORE_STEP

from .inspection import connect

RELAYS = "SELECT id, deal, steps, state FROM relays WHERE server_id = {} ORDER BY number"
TURNS = "SELECT relay_id, user_id, choice FROM relay_turns ORDER BY move_count"


class Team:
    """Each of its `players` has an `act`. They have a server to themselves."""

    def __init__(self, loopback, size, seed=0, **guild):
        self.channel, self.clock = loopback.add_guild(**guild).channel, loopback.clock
        self.players = [
            Relayer(loopback.person(f"Relayer {n}", self.channel), self, random.Random(seed + n))
            for n in range(size)
        ]
        self.asked = defaultdict(list)
        """The times of the presses, by relay, revision, user and choice."""
        self.shown = defaultdict(set)
        """The revisions and tables, by relay. An ending has no revision."""
        loopback.onlookers.append(self._see)

    def discrepancies(self, database):
        with connect(database) as db:
            db.execute("BEGIN")
            rows = db.execute(RELAYS.format(self.channel.guild.id)).fetchall()
            turns = db.execute(TURNS).fetchall()
        return self.audit(rows, turns)

    def audit(self, rows, turns):
        """A line for each thing that was lost, repeated or invented."""
        missing = self.shown.keys() - {row[0] for row in rows}
        found = [f"relay {relay_id} was shown, but is not stored" for relay_id in missing]
        if any(state == "playing" for *_, state in rows[:-1]):
            found.append("a relay was dealt while another was in play")
        for relay_id, *row in rows:
            own = [turn for of, *turn in turns if of == relay_id]
            found += [f"relay {relay_id}: {fault}" for fault in self._faults(relay_id, *row, own)]
        return found

    def _faults(self, relay_id, deal, steps, state, turns):
        history, presses = [at_next_choice(Game(decode_deal(deal)))], []
        for revision, (user_id, choice) in enumerate(turns):
            if not (times := self.asked.get((relay_id, revision, user_id, choice))):
                yield f"{user_id} didn't ask to {choice} on revision {revision}"
                return
            step = choices.press(history[-1].position, choices.Choice(choice))
            history.append(at_next_choice(history[-1].take(step)))
            presses.append((user_id, times))
        if history[-1].steps != decode_steps(steps):
            yield f"the stored moves, {steps}, are not those asked for"
        for (first, earlier), (second, later) in pairwise(presses):
            if first == second and later[-1] - earlier[0] < timedelta(seconds=WAIT_SECONDS):
                yield f"{first} chose twice running"
        for seen, table in self.shown[relay_id]:
            if seen is None:
                ending = Frame(history[-1].table, ended_early=True)
                if state == "playing" or table != alt_text(ending):
                    yield f"its ending was shown as {table}, but it is {state}"
            elif seen >= len(history):
                yield f"revision {seen} was shown, and lost"
            elif table != alt_text(Frame(history[seen].table)):
                yield f"revision {seen} was shown wrongly, as {table}"

    def _see(self, person, message):
        if message.post.channel is self.channel and message.attachments:
            match offers(message):
                case [RelayPress(relay_id, revision), *_]:
                    self.shown[relay_id].add((revision % RESTORE_STEP, message.attachments[0].alt))
                case [NextRelay(relay_id)]:
                    self.shown[relay_id].add((None, message.attachments[0].alt))


class Relayer:
    """Presses one of the last two boards in the channel, whether or not it is their turn."""

    def __init__(self, person, team, dice):
        self.person, self._team, self._dice = person, team, dice

    async def act(self):
        """One action, and its answer. Raises `Unanswered` if there is none."""
        boards = [message for message in self._team.channel.messages if offers(message)]
        if not boards or self._dice.random() < 0.05:
            return await self.person.slash("solitaire relay")
        board = self._dice.choice(boards[-2:])
        request = self._dice.choice(offers(board))
        if isinstance(request, RelayPress):
            press = (
                request.relay_id,
                request.revision % RESTORE_STEP,
                self.person.id,
                request.choice,
            )
            self._team.asked[press].append(self._team.clock.now())
        return await self.person.press(board, custom_id=request.custom_id)


def offers(message):
    """Take and Leave, or Next deal."""
    requests = (read_custom_id(button.custom_id)[0] for button in message.buttons)
    return [request for request in requests if isinstance(request, RelayPress | NextRelay)]
