"""A player with many finished games, written straight into the database."""

import random
from functools import cache

from oddeven.cards import shuffled_deal
from oddeven.game import Game
from oddeven.notation import write_deal
from oddeven.strategies import greedy, play_out
from storage.encoding import encode_steps

DIFFERENT = 64
"""More than fit in the window of a zip file, which would otherwise shrink them unfairly."""


@cache
def _played():
    games = [Game(shuffled_deal(random.Random(seed))) for seed in range(DIFFERENT)]
    lines = [play_out(game.position, greedy) for game in games]
    return [
        (write_deal(game.deal), encode_steps(tuple((move,) for move in line)))
        for game, line in zip(games, lines, strict=True)
    ]


async def add_games(db, user_id, count):
    await db.run("INSERT INTO players (user_id, games_begun) VALUES ($1, $2)", user_id, count)
    for first, (deal, steps) in enumerate(_played()[:count], 1):
        await db.run(
            f"""INSERT INTO games (id, user_id, number, kind, deal, steps, state, is_current, score,
                started_at, ended_at)
            WITH RECURSIVE numbers (n) AS (
                SELECT {first} UNION ALL
                SELECT n + {DIFFERENT} FROM numbers WHERE n + {DIFFERENT} <= {count}
            )
            SELECT n, {user_id}, n, 'random', '{deal}', '{steps}', 'lost', 0, 30, 1700000000 + n,
                1700000300 + n
            FROM numbers"""
        )
