"""Rows whose dates lie too far ahead to be true."""

from datetime import date

from storage.dailies import Daily
from storage.database import Connection


async def servers_with_dailies_after(db: Connection, horizon: int) -> list[int]:
    """The last of such dailies is always still open, and only open ones have an index."""
    rows = await db.run(
        "SELECT DISTINCT server_id FROM dailies WHERE closed = 0 AND closes_at > $1", horizon
    )
    return [server_id for (server_id,) in rows]


async def dailies_after(db: Connection, server_id: int, horizon: int) -> tuple[list[int], date]:
    """Their ids in order, and the date of the last daily before them."""
    rows = await db.run(
        "SELECT id FROM dailies WHERE server_id = $1 AND closes_at > $2 ORDER BY number",
        server_id,
        horizon,
    )
    ((day,),) = await db.run(
        "SELECT MAX(day) FROM dailies WHERE server_id = $1 AND closes_at <= $2", server_id, horizon
    )
    return [daily_id for (daily_id,) in rows], date.fromisoformat(day) if day else date.min


async def redate(tx: Connection, daily: Daily, day: date, closes_at: int, now: int) -> None:
    await tx.run(
        "UPDATE dailies SET day = $2, closes_at = $3 WHERE id = $1",
        daily.id,
        day.isoformat(),
        closes_at,
    )
    await tx.run("UPDATE posts SET sent_at = $2 WHERE daily_id = $1", daily.id, now)


async def move_points(tx: Connection, daily: Daily, old: str, new: str, win_bonus: int) -> None:
    """Takes a daily's ranked results from one period's totals to another's.

    The points are those of `bot.daily.results.end_attempt`.
    """
    for period, sign in ((old, -1), (new, 1)):
        await tx.run(
            """INSERT INTO totals (server_id, period, user_id, points, wins, played)
            SELECT CAST($1 AS BIGINT), CAST($2 AS TEXT), user_id,
                $3 * (score + score / 104 * $4), $3 * (score / 104), $3
            FROM attempts WHERE daily_id = $5 AND number = 1 AND listed = 1
            ON CONFLICT (server_id, period, user_id) DO UPDATE
            SET points = totals.points + excluded.points, wins = totals.wins + excluded.wins,
                played = totals.played + excluded.played""",
            *(daily.server_id, period, sign, win_bonus, daily.id),
        )
    await tx.run("DELETE FROM totals WHERE server_id = $1 AND played <= 0", daily.server_id)


async def pull_in_servers(db: Connection, horizon: int, now: int) -> bool:
    """Whether a post has become due."""
    await db.run("UPDATE servers SET left_at = $2 WHERE left_at > $1", horizon, now)
    await db.run("UPDATE servers SET post_rests_until = 0 WHERE post_rests_until > $1", horizon)
    return bool(
        await db.run(
            "UPDATE servers SET post_due_at = $2 WHERE post_due_at > $1 RETURNING id", horizon, now
        )
    )
