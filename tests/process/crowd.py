"""Players who all play at once, for the length of an `async with`."""

import asyncio
import random
from contextlib import asynccontextmanager, suppress

from tests.loopback import Unanswered, until

from .players import Player
from .waiting import PATIENT


def gather_crowd(loopback, ledger, size, seed=0, **habits):
    """Each in a server of their own, so that even their dailies are different deals."""
    return [
        Player(
            loopback.person(f"Player {number}", loopback.add_guild().channel),
            ledger,
            random.Random(f"{seed} {number}"),
            **habits,
        )
        for number in range(size)
    ]


@asynccontextmanager
async def playing(players):
    """At its end they stop waiting for answers, though the ledger still notes any that come."""

    async def play(player):
        while True:
            with suppress(Unanswered):
                await player.act()

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play(player)) for player in players]
        yield
        for task in tasks:
            task.cancel()


async def more_tables(ledger, count):
    """Waits until this many more have been shown."""
    goal = ledger.tables_shown + count
    await until(lambda: ledger.tables_shown >= goal, 2 * PATIENT)
