"""What must be known before any command or press is answered, in one round trip."""

from typing import NamedTuple

from storage.activity import DAY
from storage.database import Connection

_RETRY_UNTOLD = """user_id = $2 AND outcome = 'granted' AND told = 0 AND daily_id IN (
    SELECT id FROM dailies WHERE server_id = $1 AND closed = 0 AND closes_at > $3
)"""


class Visitor(NamedTuple):
    play_channels: tuple[int, ...]
    """Empty if play is allowed everywhere."""
    post_channel_id: int | None
    name: str | None
    """As the server's leaderboards have it, if they do."""
    language: str
    has_untold_retry: bool
    is_at_other_table: bool
    has_played_today: bool


async def look_up(db: Connection, server_id: int, user_id: int, now: int) -> Visitor:
    ((channels, post_channel_id, name, language, elsewhere, played, retry),) = await db.run(
        f"""SELECT
            (SELECT play_channels FROM servers WHERE id = $1),
            (SELECT post_channel_id FROM servers WHERE id = $1),
            (SELECT name FROM members WHERE server_id = $1 AND user_id = $2),
            (SELECT language FROM players WHERE user_id = $2),
            (SELECT is_at_other_table FROM players WHERE user_id = $2),
            (SELECT 1 FROM days_played WHERE server_id = $1 AND day = $4 AND user_id = $2),
            (SELECT MAX(number) FROM attempts WHERE {_RETRY_UNTOLD})""",
        server_id,
        user_id,
        now,
        now // DAY,
    )
    play_channels = tuple(map(int, (channels or "").split()))
    return Visitor(
        play_channels,
        post_channel_id,
        name,
        language or "",
        retry is not None,
        bool(elsewhere),
        bool(played),
    )


async def mark_retry_told(db: Connection, server_id: int, user_id: int, now: int) -> bool:
    """Notes that a player is told of a retry. Returns False if they knew, or have begun it."""
    return bool(
        await db.run(
            f"UPDATE attempts SET told = 1 WHERE {_RETRY_UNTOLD} RETURNING number",
            server_id,
            user_id,
            now,
        )
    )


async def set_table(db: Connection, user_id: int, *, is_other: bool) -> None:
    """Notes whether the table that a player last used is another than their game."""
    sql = "UPDATE players SET is_at_other_table = $2 WHERE user_id = $1"
    await db.run(sql, user_id, int(is_other))
