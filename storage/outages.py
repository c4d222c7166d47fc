"""When the bot was down, found from the gaps between its signs of life."""

from storage.database import Connection

MARK_SECONDS = 60
"""A shard is marked alive after each such spell of being up, so a crash loop leaves no mark."""
SHORTEST = 4 * MARK_SECONDS
"""A shorter gap between two marks is a restart, and no outage."""


async def mark_alive(db: Connection, shard_count: int, shard_id: int, now: int) -> None:
    sql = """INSERT INTO outages SELECT id, shard_count, seen_at, CAST($2 AS BIGINT) FROM shards
        WHERE id = $1 AND seen_at < $3 ON CONFLICT DO NOTHING"""
    await db.run(sql, shard_id, now, now - SHORTEST)
    sql = """INSERT INTO shards VALUES ($1, $2, $3)
        ON CONFLICT (id) DO UPDATE SET shard_count = $2, seen_at = $3"""
    await db.run(sql, shard_id, shard_count, now)
    await db.run("DELETE FROM shards WHERE id >= $1", shard_count)


async def since(db: Connection, server_id: int, time: int, now: int) -> list[tuple[int, int]]:
    """Returns when each of a server's outages began and ended. One may have ended just now."""
    sql = """SELECT began_at, ended_at FROM outages
        WHERE ended_at > $2 AND CAST($1 AS BIGINT) % shard_count = shard_id
        UNION ALL SELECT seen_at, CAST($3 AS BIGINT) FROM shards
        WHERE seen_at < $4 AND CAST($1 AS BIGINT) % shard_count = id"""
    rows = await db.run(sql, server_id >> 22, time, now, now - SHORTEST)
    return [(began_at, ended_at) for began_at, ended_at in rows]
