"""Many users' presses, with the bot's memory read along the way. bench/memory.py runs it long."""

import asyncio
import random
from dataclasses import dataclass

from .inspection import query
from .ledger import Ledger
from .players import Player
from .waiting import PATIENT

AT_ONCE = 20
USERS_A_SERVER = 25
KEEN_SHARE = 25
"""One user in this many is keen. They make half the presses, and so reach every stage of a game."""


@dataclass
class Outcome:
    memory: list
    """Presses made so far, each with the bot's resident bytes at that moment."""
    users: int
    deals: int
    discrepancies: list


async def endure(loopback, *, users, presses, readings, seed=0):
    loopback.ack_window = PATIENT
    dice, ledger = random.Random(seed), Ledger(loopback)
    servers = [loopback.add_guild() for _ in range(users // USERS_A_SERVER + 1)]
    people = [loopback.person(f"User {n}", dice.choice(servers).channel) for n in range(users)]
    players = [Player(person, ledger, dice) for person in people]
    keen = players[::KEEN_SHARE]
    turns = [(players if n % 2 else keen) for n in range(presses)]
    turns = [group[n // 2 % len(group)] for n, group in enumerate(turns)]
    dice.shuffle(turns)  # newcomers keep arriving after the warm-up
    locks = {player: asyncio.Lock() for player in players}

    async def take(queue):
        for player in queue:
            async with locks[player]:
                made = player.presses
                while player.presses == made:  # the first action is a command
                    await player.act()

    bot = await loopback.bot(PRESS_LIMIT=0).start()
    memory, batch = [(0, bot.rss)], presses // readings
    for first in range(0, presses, batch):
        queue = iter(turns[first : first + batch])
        await asyncio.gather(*(take(queue) for _ in range(AT_ONCE)))
        memory.append((sum(player.presses for player in players), bot.rss))
    counts = "SELECT COUNT(DISTINCT user_id), COUNT(DISTINCT deal) FROM games"
    ((played, deals),) = query(loopback.database, counts)
    return Outcome(memory, played, deals, ledger.discrepancies(loopback.database))
