"""A player's games, counted. One index answers it, without a look at the games themselves."""

from typing import NamedTuple

from storage.database import Connection


class Tally(NamedTuple):
    kind: str
    aided: int
    state: str
    score: int | None
    games: int


async def of_player(db: Connection, user_id: int) -> list[Tally]:
    rows = await db.run(
        """SELECT kind, aided, state, score, COUNT(*) FROM games WHERE user_id = $1
        GROUP BY kind, aided, state, score""",
        user_id,
    )
    return [Tally(*row) for row in rows]
