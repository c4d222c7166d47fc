"""Rows that the storage tests begin from."""

from oddeven.game import Game
from storage import games, players
from storage.games import Kind, Start
from tests.recorded import WON


async def begin(db, user_id=1):
    await players.add(db, user_id)
    async with db.transaction() as tx:
        number = await players.number_next_game(tx, user_id)
        await games.begin(tx, user_id, number, 0, Start(Kind.RANDOM, Game(WON.deal)), now=0)
    return await games.current(db, user_id)
