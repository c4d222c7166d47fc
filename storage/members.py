"""What a server knows of a player: their name, their streak, and whether they are hidden."""

from dataclasses import astuple, dataclass

from storage.database import Connection

NOT_EXCLUDED = """NOT EXISTS (
    SELECT 1 FROM exclusions e WHERE e.server_id = m.server_id AND e.user_id = m.user_id
)"""
"""A condition on ``members m``."""


@dataclass(frozen=True, slots=True)
class Streak:
    length: int = 0
    longest: int = 0
    last_daily: int = 0
    """The number of the last daily in it."""
    forgiven_days: int = 0
    days_in_a_row: int = 0
    """These count towards the next forgiven day."""


_STREAK = "streak, longest_streak, streak_daily, forgiven_days, days_in_a_row"


async def add(db: Connection, server_id: int, user_id: int, name: str) -> None:
    sql = """INSERT INTO members (server_id, user_id, name) VALUES ($1, $2, $3)
        ON CONFLICT (server_id, user_id) DO UPDATE SET name = $3"""
    await db.run(sql, server_id, user_id, name)


async def rename(db: Connection, server_id: int, user_id: int, name: str) -> None:
    sql = "UPDATE members SET name = $3 WHERE server_id = $1 AND user_id = $2"
    await db.run(sql, server_id, user_id, name)


async def streak(db: Connection, server_id: int, user_id: int) -> Streak:
    sql = f"SELECT {_STREAK} FROM members WHERE server_id = $1 AND user_id = $2"
    rows = await db.run(sql, server_id, user_id)
    return Streak(*rows[0]) if rows else Streak()


async def set_streak(db: Connection, server_id: int, user_id: int, new: Streak) -> None:
    sql = f"""UPDATE members SET ({_STREAK}) = ($3, $4, $5, $6, $7)
        WHERE server_id = $1 AND user_id = $2"""
    await db.run(sql, server_id, user_id, *astuple(new))


async def longest_streaks(
    db: Connection, server_id: int, from_daily: int, limit: int
) -> list[tuple[str, Streak]]:
    """Returns the longest streaks whose last daily is no earlier than that, with their names."""
    sql = f"""SELECT name, {_STREAK} FROM members m
        WHERE server_id = $1 AND streak_daily >= $2 AND streak > 0 AND {NOT_EXCLUDED}
        ORDER BY streak DESC, user_id LIMIT $3"""
    rows = await db.run(sql, server_id, from_daily, limit)
    return [(name, Streak(*streak)) for name, *streak in rows]


async def set_excluded(db: Connection, server_id: int, user_id: int, excluded: bool) -> bool:
    """Returns False if that is how it already was."""
    change = (
        "INSERT INTO exclusions VALUES ($1, $2) ON CONFLICT DO NOTHING"
        if excluded
        else "DELETE FROM exclusions WHERE server_id = $1 AND user_id = $2"
    )
    return bool(await db.run(f"{change} RETURNING user_id", server_id, user_id))


async def is_excluded(db: Connection, server_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM exclusions WHERE server_id = $1 AND user_id = $2"
    return bool(await db.run(sql, server_id, user_id))


async def excluded(db: Connection, server_id: int) -> list[int]:
    rows = await db.run("SELECT user_id FROM exclusions WHERE server_id = $1 ORDER BY 1", server_id)
    return [user_id for (user_id,) in rows]
