"""Deals that have been shared in a server, and who has played them there."""

from typing import NamedTuple

from storage.database import Connection
from storage.games import RESTORE_STEP
from storage.members import NOT_EXCLUDED


class Entry(NamedTuple):
    user_id: int
    name: str
    score: int | None
    """None while it is being played."""
    helped: int
    turned: int


async def add(db: Connection, server_id: int, code: str) -> None:
    await db.run("INSERT INTO challenges VALUES ($1, $2) ON CONFLICT DO NOTHING", server_id, code)


async def exists(db: Connection, server_id: int, code: str) -> bool:
    return bool(
        await db.run("SELECT 1 FROM challenges WHERE server_id = $1 AND code = $2", server_id, code)
    )


async def first_attempt(db: Connection, user_id: int, code: str) -> int | None:
    """The player's first game with those cards, under whatever code and wherever played."""
    rows = await db.run(
        """SELECT id FROM games WHERE user_id = $1 AND state <> 'unplayed'
        AND deal = (SELECT deal FROM deal_codes WHERE code = $2) ORDER BY number LIMIT 1""",
        user_id,
        code,
    )
    return int(rows[0][0]) if rows else None


async def enter(db: Connection, server_id: int, code: str, user_id: int, game_id: int) -> None:
    """`game_id` is their `first_attempt`, which changes only if one was left unplayed."""
    await db.run(
        """INSERT INTO challenge_entries VALUES ($1, $2, $3, $4)
        ON CONFLICT (server_id, code, user_id) DO UPDATE SET game_id = $4""",
        server_id,
        code,
        user_id,
        game_id,
    )


async def entries(db: Connection, server_id: int, code: str) -> list[Entry]:
    """Cards turned are counted in the stored steps, where only a flip is written with an f."""
    rows = await db.run(
        f"""SELECT m.user_id, m.name, g.score, COALESCE(g.helped, g.aided),
            LENGTH(g.steps) - LENGTH(REPLACE(g.steps, 'f', ''))
        FROM challenge_entries c JOIN games g ON g.id = c.game_id
        JOIN members m ON m.server_id = c.server_id AND m.user_id = c.user_id
        WHERE c.server_id = $1 AND c.code = $2 AND g.revision % {RESTORE_STEP} > 0
        AND g.state IN ('playing', 'won', 'lost', 'resigned') AND {NOT_EXCLUDED}""",
        server_id,
        code,
    )
    return [Entry(*row) for row in rows]
