"""Each server's next daily deal, made before it is needed."""

from datetime import date

from oddeven.grading import GradedDeal
from oddeven.notation import write_deal, write_moves
from storage.database import Connection
from storage.encoding import decode_deal, decode_steps


async def add(db: Connection, server_id: int, level: int, dealt: GradedDeal) -> None:
    await db.run(
        """INSERT INTO next_deals SELECT id, CAST($2 AS INTEGER), $3, $4 FROM servers WHERE id = $1
        ON CONFLICT DO NOTHING""",
        server_id,
        level,
        write_deal(dealt.deal),
        write_moves(dealt.line),
    )


async def take(db: Connection, server_id: int, level: int) -> GradedDeal | None:
    """It is gone afterwards, even if it was of another level."""
    rows = await db.run(
        "DELETE FROM next_deals WHERE server_id = $1 RETURNING level, deal, winning_line", server_id
    )
    if not rows or rows[0][0] != level:
        return None
    return GradedDeal(decode_deal(rows[0][1]), decode_steps(rows[0][2])[0])


async def lacking(db: Connection, now: int, limit: int) -> list[tuple[int, date]]:
    """Some servers with an open daily and no next deal, each with that daily's date."""
    rows = await db.run(
        """SELECT server_id, day FROM dailies d WHERE closed = 0 AND closes_at > $1
        AND NOT EXISTS (SELECT 1 FROM next_deals n WHERE n.server_id = d.server_id)
        ORDER BY closes_at, RANDOM() LIMIT $2""",
        now,
        limit,
    )
    return [(server_id, date.fromisoformat(day)) for server_id, day in rows]
