"""Two players who take turns at a server's relay, through its use cases."""

import random
from functools import cache
from itertools import cycle

from bot.relay import playing
from oddeven.choices import Choice, allows, finish
from oddeven.game import Game
from oddeven.grading import daily_deal
from storage import relays, servers
from storage.games import State


@cache
def _start():
    return playing.at_next_choice(Game(daily_deal(5, random.Random(5)).deal))


async def deal(db, server_id):
    """Always the same cards, which saves a search for each test."""
    await servers.add(db, server_id)
    _, number = await relays.latest(db, server_id)
    await relays.add(db, server_id, number + 1, 0, _start())
    return await latest(db, server_id)


async def latest(db, server_id):
    relay_id, _ = await relays.latest(db, server_id)
    return await relays.get(db, server_id, relay_id)


async def say_nothing():
    pass


async def bring(app, visit):
    return await playing.bring(app, visit, say_nothing)


async def choose(app, visit, relay, choice=Choice.LEAVE):
    relay, _ = await playing.press(app, visit, relay.id, relay.revision, choice)
    return relay


async def play(app, visits, relay, takes):
    """To its end. Every table on the way must offer a real choice."""
    turns = cycle(visits)
    while relay.state is State.PLAYING:
        position = relay.game.position
        assert all(allows(position.table, each) for each in Choice)
        assert position.table.waste
        assert not finish(position)
        choice = Choice.TAKE if takes(position.table) else Choice.LEAVE
        relay = await choose(app, next(turns), relay, choice)
    return relay
