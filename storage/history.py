"""A player's finished games, a few at a time, at the same cost however many they have."""

from typing import NamedTuple

from storage.database import Connection

RECENT = 50
"""How many games the statistics count as recent."""
_FINISHED = "g.user_id = $1 AND g.state IN ('won', 'lost', 'resigned') AND g.score IS NOT NULL"


class PastGame(NamedTuple):
    id: int
    number: int
    kind: str
    score: int
    ended_at: int
    accuracy: int | None
    """Once it has been reviewed; likewise `commonest_mistake`, if it had any."""
    commonest_mistake: str | None


async def older(db: Connection, user_id: int, before: int | None, limit: int) -> list[PastGame]:
    """The newest first, of those with a lower number."""
    rows = await db.run(
        f"""SELECT g.id, g.number, g.kind, g.score, g.ended_at, r.accuracy, r.commonest_mistake
        FROM games g LEFT JOIN reviews r ON r.game_id = g.id AND r.revision = g.revision
        WHERE {_FINISHED} AND g.number < $2 ORDER BY g.number DESC LIMIT $3""",
        user_id,
        min(before or 2**31 - 1, 2**31 - 1),
        limit,
    )
    return [PastGame(*row) for row in rows]


async def newer_numbers(db: Connection, user_id: int, after: int, limit: int) -> list[int]:
    """The oldest first."""
    rows = await db.run(
        f"SELECT number FROM games g WHERE {_FINISHED} AND number > $2 ORDER BY number LIMIT $3",
        user_id,
        min(after, 2**31 - 1),
        limit,
    )
    return [number for (number,) in rows]
