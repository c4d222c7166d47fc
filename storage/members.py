"""What a server knows of a player: their name, their streak, and whether they are hidden."""

from dataclasses import dataclass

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


async def add(db: Connection, server_id: int, user_id: int, name: str) -> None:
    await db.run(
        """INSERT INTO members (server_id, user_id, name) VALUES ($1, $2, $3)
        ON CONFLICT (server_id, user_id) DO UPDATE SET name = $3""",
        server_id,
        user_id,
        name,
    )


async def rename(db: Connection, server_id: int, user_id: int, name: str) -> None:
    await db.run(
        "UPDATE members SET name = $3 WHERE server_id = $1 AND user_id = $2",
        server_id,
        user_id,
        name,
    )


async def streak(db: Connection, server_id: int, user_id: int) -> Streak:
    rows = await db.run(
        """SELECT streak, longest_streak, streak_daily FROM members
        WHERE server_id = $1 AND user_id = $2""",
        server_id,
        user_id,
    )
    return Streak(*rows[0]) if rows else Streak()


async def extend_streak(db: Connection, server_id: int, user_id: int, daily_number: int) -> None:
    """Counts a daily played to its end; a second time for the same daily changes nothing."""
    length = "CASE WHEN streak_daily = $3 - 1 THEN streak + 1 ELSE 1 END"
    await db.run(
        f"""UPDATE members SET streak = {length}, streak_daily = $3,
            longest_streak = CASE WHEN {length} > longest_streak THEN {length}
                ELSE longest_streak END
        WHERE server_id = $1 AND user_id = $2 AND streak_daily < $3""",
        server_id,
        user_id,
        daily_number,
    )


async def best_streaks(
    db: Connection, server_id: int, daily_number: int, limit: int
) -> list[tuple[str, int]]:
    """Names and lengths of the streaks of two or more that are alive on that daily."""
    rows = await db.run(
        f"""SELECT name, streak FROM members m
        WHERE server_id = $1 AND streak_daily >= $2 - 1 AND streak > 1 AND {NOT_EXCLUDED}
        ORDER BY streak DESC, user_id LIMIT $3""",
        server_id,
        daily_number,
        limit,
    )
    return [(name, length) for name, length in rows]


async def set_excluded(db: Connection, server_id: int, user_id: int, excluded: bool) -> bool:
    """False if that is how it already was."""
    change = (
        "INSERT INTO exclusions VALUES ($1, $2) ON CONFLICT DO NOTHING"
        if excluded
        else "DELETE FROM exclusions WHERE server_id = $1 AND user_id = $2"
    )
    return bool(await db.run(f"{change} RETURNING user_id", server_id, user_id))


async def excluded(db: Connection, server_id: int) -> list[int]:
    rows = await db.run("SELECT user_id FROM exclusions WHERE server_id = $1 ORDER BY 1", server_id)
    return [user_id for (user_id,) in rows]
