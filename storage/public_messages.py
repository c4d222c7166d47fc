"""The public messages that the bot keeps up to date, and when each is next due."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from storage.database import Connection, Value

REST_SECONDS = 5
"""The least time between two edits of one message."""
_CHANGED = """UPDATE public_messages SET changes = changes + 1,
    due_at = CASE WHEN due_at < rests_until THEN due_at ELSE rests_until END"""


class Problem(StrEnum):
    """Why the last try at a message failed."""

    NO_ANSWER = "no-answer"
    DELETED = "deleted"
    CHANNEL_GONE = "channel-gone"
    THREAD_SHUT = "thread-shut"
    REFUSED = "refused"
    LACKS_PERMISSIONS = "lacks-permissions"


@dataclass(frozen=True, slots=True)
class PublicMessage:
    id: int
    subject_id: int
    """The server, race or relay that it shows."""
    server_id: int
    channel_id: int | None
    message_id: int | None
    """None until it is known. The daily has a message for each day, which `posts` records."""
    changes: int
    failures: int
    problem: Problem | None
    due_at: int | None


async def add(
    db: Connection,
    feature: str,
    key: int,
    subject_id: int,
    server_id: int,
    due_at: int | None,
    rests_until: int = 0,
) -> None:
    """Does nothing if there is one with that `key`, which becomes its id."""
    sql = """INSERT INTO public_messages (id, feature, subject_id, server_id, due_at, rests_until)
        VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING"""
    await db.run(sql, key, feature, subject_id, server_id, due_at, rests_until)


async def get(db: Connection, key: int) -> PublicMessage | None:
    return next(iter(await _select(db, "m.id = $1", key)), None)


async def soonest(
    db: Connection,
    feature: str,
    shard_count: int,
    shard_ids: Collection[int],
    limit: int,
    but_for: Collection[int] = (),
) -> list[PublicMessage]:
    """Returns a feature's messages on these shards, soonest due first, but for some servers'."""
    shards = ", ".join(str(int(shard)) for shard in shard_ids)
    where = f"""feature = $1 AND due_at IS NOT NULL AND (server_id >> 22) % $2 IN ({shards})
        AND server_id NOT IN ({", ".join(map(str, (0, *but_for)))})
        AND (SELECT left_at FROM servers WHERE id = server_id) IS NULL ORDER BY due_at LIMIT $3"""
    return await _select(db, where, feature, shard_count, limit)


async def locate(db: Connection, key: int, channel_id: int, message_id: int) -> None:
    """Records where a message is, unless that is known."""
    sql = """UPDATE public_messages SET channel_id = $2, message_id = $3
        WHERE id = $1 AND message_id IS NULL"""
    await db.run(sql, key, channel_id, message_id)


async def move(db: Connection, key: int, channel_id: int | None, now: int) -> None:
    """Makes a message due at once in another channel, where its past failures don't count."""
    sql = """UPDATE public_messages SET channel_id = $2, due_at = $3, rests_until = 0,
        failures = 0, problem = NULL, changes = changes + 1 WHERE id = $1"""
    await db.run(sql, key, channel_id, now)


async def mark_changed(db: Connection, subject_id: int) -> None:
    """Makes every message about a server, race or relay due as soon as it has rested."""
    await db.run(f"{_CHANGED} WHERE subject_id = $1", subject_id)


async def rest(
    db: Connection, shown: PublicMessage, until: int, due_at: int | None, problem: Problem | None
) -> None:
    """Makes a message next due at `due_at`, if ever, or at `until` if it has changed meanwhile."""
    sql = """UPDATE public_messages SET failures = 0, problem = $5, rests_until = $3,
            due_at = CASE WHEN changes = $2 THEN CAST($4 AS BIGINT) ELSE $3 END
        WHERE id = $1"""
    await db.run(sql, shown.id, shown.changes, until, due_at, problem)


async def back_off(db: Connection, tried: PublicMessage, problem: Problem, until: int) -> None:
    """Does nothing if the message has been moved to another channel meanwhile."""
    sql = """UPDATE public_messages SET failures = failures + 1, problem = $3, rests_until = $4,
        due_at = $4 WHERE id = $1 AND COALESCE(channel_id, 0) = $2"""
    await db.run(sql, tried.id, tried.channel_id or 0, problem, until)


async def mark_deleted(db: Connection, key: int) -> None:
    await db.run("UPDATE public_messages SET problem = $2 WHERE id = $1", key, Problem.DELETED)


async def reschedule(db: Connection, key: int, due_at: int) -> None:
    sql = "UPDATE public_messages SET rests_until = $2, due_at = $2 WHERE id = $1"
    await db.run(sql, key, due_at)


async def forget(db: Connection, shown: PublicMessage) -> None:
    """Stops keeping a message, unless it has changed since it was shown."""
    sql = "DELETE FROM public_messages WHERE id = $1 AND changes = $2"
    await db.run(sql, shown.id, shown.changes)


async def keep_latest(db: Connection, subject_id: int, count: int) -> None:
    """Stops keeping all but the newest copies of a board."""
    sql = """DELETE FROM public_messages WHERE subject_id = $1 AND id NOT IN (
        SELECT id FROM public_messages WHERE subject_id = $1 ORDER BY id DESC LIMIT $2)"""
    await db.run(sql, subject_id, count)


async def _select(db: Connection, where: str, *values: Value) -> list[PublicMessage]:
    sql = f"""SELECT m.id, subject_id, server_id, channel_id, message_id, changes, failures,
        problem, due_at FROM public_messages m WHERE {where}"""
    found = (PublicMessage(*row) for row in await db.run(sql, *values))
    return [replace(each, problem=each.problem and Problem(each.problem)) for each in found]
