"""The days on which each member played in a server, for the admins' count of players."""

from typing import NamedTuple

from storage import servers
from storage.database import Connection

DAY, WEEK = 24 * 3600, 7


class WeeklyPlayers(NamedTuple):
    this_week: int
    """Today and the six days before it, in UTC."""
    last_week: int
    both: int


async def note(db: Connection, server_id: int, user_id: int, now: int) -> None:
    await servers.add(db, server_id)
    sql = "INSERT INTO days_played VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    await db.run(sql, server_id, user_id, now // DAY)


async def weekly_players(db: Connection, server_id: int, now: int) -> WeeklyPlayers:
    sql = """SELECT COUNT(*) FILTER (WHERE latest > $2), COUNT(*) FILTER (WHERE earliest <= $2),
            COUNT(*) FILTER (WHERE latest > $2 AND earliest <= $2)
        FROM (
            SELECT MIN(day) AS earliest, MAX(day) AS latest FROM days_played
            WHERE server_id = $1 AND day > $3 GROUP BY user_id
        ) AS players"""
    (counts,) = await db.run(sql, server_id, now // DAY - WEEK, now // DAY - 2 * WEEK)
    return WeeklyPlayers(*counts)


async def forget_old(db: Connection, now: int) -> None:
    await db.run("DELETE FROM days_played WHERE day <= $1", now // DAY - 2 * WEEK)
