"""The daily posts, and when each server's next needs attention."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from storage.database import Connection, Value
from storage.servers import Problem, Server


@dataclass(frozen=True, slots=True)
class Post:
    daily_id: int
    channel_id: int
    message_id: int | None
    """None while it is unknown whether the send arrived."""
    sent_at: int


async def set_channel(db: Connection, server_id: int, channel_id: int | None, now: int) -> None:
    """Makes the post due at once: to be sent or, without a channel, to say that it is off."""
    sql = """UPDATE servers SET post_channel_id = $2, post_due_at = $3, post_rests_until = 0,
            post_failures = 0, post_problem = NULL, changes = changes + 1
        WHERE id = $1"""
    await db.run(sql, server_id, channel_id, now)


async def mark_changed(db: Connection, server_id: int) -> None:
    """Makes the server's post, if it has one, due as soon as it has rested."""
    sql = """UPDATE servers SET changes = changes + 1, post_due_at =
            CASE WHEN post_due_at > post_rests_until THEN post_rests_until ELSE post_due_at END
        WHERE id = $1"""
    await db.run(sql, server_id)


async def schedule(
    db: Connection, shard_count: int, shard_ids: Collection[int], limit: int
) -> list[tuple[int, int]]:
    """Returns the servers on these shards whose posts are due soonest, each with its time."""
    shards = ", ".join(str(int(shard)) for shard in shard_ids)
    sql = f"""SELECT id, post_due_at FROM servers
        WHERE post_due_at IS NOT NULL AND left_at IS NULL AND (id >> 22) % $1 IN ({shards})
        ORDER BY post_due_at LIMIT $2"""
    rows = await db.run(sql, shard_count, limit)
    return [(server_id, due_at) for server_id, due_at in rows]


async def succeeded(db: Connection, shown: Server, rest_until: int, due_at: int | None) -> None:
    """Makes the post next due at `due_at`, if ever, or sooner if `shown` is out of date."""
    sql = """UPDATE servers SET post_failures = 0, post_problem = NULL, post_rests_until = $3,
            post_due_at = CASE WHEN changes = $2 THEN CAST($4 AS BIGINT) ELSE $3 END
        WHERE id = $1"""
    await db.run(sql, shown.id, shown.changes, rest_until, due_at)


async def failed(db: Connection, server: Server, problem: Problem, retry_at: int) -> None:
    """Does nothing if an admin has chosen another channel in the meantime."""
    sql = """UPDATE servers SET post_failures = post_failures + 1, post_problem = $3,
            post_rests_until = $4, post_due_at = $4
        WHERE id = $1 AND COALESCE(post_channel_id, 0) = $2"""
    await db.run(sql, server.id, server.post_channel_id or 0, problem, retry_at)


async def reschedule(db: Connection, server_id: int, until: int) -> None:
    await db.run(
        "UPDATE servers SET post_rests_until = $2, post_due_at = $2 WHERE id = $1", server_id, until
    )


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
