"""Each day's post in a server's channel."""

import secrets
from dataclasses import dataclass

from storage import public_messages
from storage.database import Connection, Value


@dataclass(frozen=True, slots=True)
class Post:
    daily_id: int
    channel_id: int
    message_id: int | None
    """None while it is unknown whether the send arrived."""
    sent_at: int


async def set_channel(db: Connection, server_id: int, channel_id: int | None, now: int) -> None:
    """Makes the post due at once: to be sent or, without a channel, to say that it is off."""
    await db.run("UPDATE servers SET post_channel_id = $2 WHERE id = $1", server_id, channel_id)
    await public_messages.add(db, "daily", server_id, server_id, server_id, now)
    await public_messages.move(db, server_id, channel_id, now)


async def unfinalised(db: Connection, server_id: int) -> list[Post]:
    return await _select(db, "server_id = $1 AND is_final = 0 ORDER BY sent_at", server_id)


async def last_sent(db: Connection, server_id: int) -> Post | None:
    found = await _select(
        db, "server_id = $1 AND message_id IS NOT NULL ORDER BY sent_at DESC LIMIT 1", server_id
    )
    return found[0] if found else None


async def about_to_send(
    db: Connection, server_id: int, daily_id: int, channel_id: int, now: int
) -> tuple[str, bool]:
    """Records a send, and returns its nonce and whether it is the day's first message.

    The nonce is the same as before if the last send may have arrived.
    """
    ((nonce, has_pinged),) = await db.run(
        """INSERT INTO posts (daily_id, server_id, channel_id, nonce, sent_at)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT (daily_id) DO UPDATE
        SET channel_id = $3, sent_at = $5, message_id = NULL, nonce = CASE
            WHEN posts.message_id IS NULL AND posts.channel_id = $3 THEN posts.nonce ELSE $4 END,
            has_pinged = CASE
            WHEN posts.message_id IS NULL AND posts.channel_id = $3 THEN posts.has_pinged ELSE 1 END
        RETURNING nonce, has_pinged""",
        daily_id,
        server_id,
        channel_id,
        secrets.token_hex(12),
        now,
    )
    return str(nonce), not has_pinged


async def sent(db: Connection, daily_id: int, message_id: int) -> None:
    await db.run("UPDATE posts SET message_id = $2 WHERE daily_id = $1", daily_id, message_id)


async def mark_final(db: Connection, daily_id: int, *, wants_thread: bool) -> None:
    sql = "UPDATE posts SET is_final = 1, thread_is_due = $2 WHERE daily_id = $1"
    await db.run(sql, daily_id, int(wants_thread))


async def without_their_threads(db: Connection, server_id: int) -> list[Post]:
    return await _select(db, "server_id = $1 AND is_final = 1 AND thread_is_due = 1", server_id)


async def _select(db: Connection, where: str, *values: Value) -> list[Post]:
    rows = await db.run(
        f"SELECT daily_id, channel_id, message_id, sent_at FROM posts WHERE {where}", *values
    )
    return [Post(*row) for row in rows]
