"""Servers: their settings, and whether the bot is still in them."""

from collections.abc import Collection
from dataclasses import dataclass

from storage.database import Connection
from storage.role_grants import Purpose

NO_SERVER = 0
"""Stands for DMs, and for every other place where the bot is not a member."""
KEEP_DAYS = 30
"""How long a server's data outlasts the bot's leaving, in case it is invited back."""


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    timezone: str = "UTC"
    play_channels: tuple[int, ...] = ()
    """Empty if play is allowed everywhere."""
    post_channel_id: int | None = None
    language: str = "en"
    """Its posts are in this language."""
    threads: bool = False
    ping_role_id: int | None = None
    champion_role_id: int | None = None
    own_ping_role_id: int | None = None
    """The role that the bot made, whether or not it is switched on."""
    own_champion_role_id: int | None = None
    hour: int = 0
    """Its day turns at this hour in its time zone."""
    streak: int = 0
    """Its days in a row with a win, as they stood on the daily numbered `streak_daily`."""
    streak_daily: int = 0

    def role_id(self, purpose: Purpose) -> int | None:
        return self.ping_role_id if purpose is Purpose.PING else self.champion_role_id

    def own_role_id(self, purpose: Purpose) -> int | None:
        return self.own_ping_role_id if purpose is Purpose.PING else self.own_champion_role_id

    def is_own_role(self, role_id: int) -> bool:
        return role_id in (self.own_ping_role_id, self.own_champion_role_id)


async def add(db: Connection, server_id: int) -> None:
    await db.run("INSERT INTO servers (id) VALUES ($1) ON CONFLICT DO NOTHING", server_id)


async def lock(tx: Connection, server_id: int) -> None:
    """Locks the server's row, so that its other transactions wait for this one."""
    await tx.run("UPDATE servers SET changes = changes + 1 WHERE id = $1", server_id)


async def get(db: Connection, server_id: int) -> Server:
    sql = """SELECT timezone, play_channels, post_channel_id, language, threads = 1, ping_role_id,
            champion_role_id, own_ping_role_id, own_champion_role_id, hour, streak,
            streak_daily
        FROM servers WHERE id = $1"""
    rows = await db.run(sql, server_id)
    if not rows:
        return Server(server_id)
    timezone, channels, *rest = rows[0]
    return Server(server_id, timezone, tuple(map(int, channels.split())), *rest)


async def set_timezone(db: Connection, server_id: int, timezone: str) -> None:
    await db.run("UPDATE servers SET timezone = $2 WHERE id = $1", server_id, timezone)


async def set_hour(db: Connection, server_id: int, hour: int) -> None:
    await db.run("UPDATE servers SET hour = $2 WHERE id = $1", server_id, hour)


async def set_streak(db: Connection, server_id: int, length: int, last_daily: int) -> None:
    sql = "UPDATE servers SET streak = $2, streak_daily = $3 WHERE id = $1"
    await db.run(sql, server_id, length, last_daily)


async def set_language(db: Connection, server_id: int, code: str) -> None:
    await db.run("UPDATE servers SET language = $2 WHERE id = $1", server_id, code)


async def set_threads(db: Connection, server_id: int, enabled: bool) -> None:
    await db.run("UPDATE servers SET threads = $2 WHERE id = $1", server_id, int(enabled))


async def set_role(db: Connection, server_id: int, purpose: Purpose, role_id: int | None) -> None:
    await db.run(f"UPDATE servers SET {purpose}_role_id = $2 WHERE id = $1", server_id, role_id)


async def set_own_role(db: Connection, server_id: int, purpose: Purpose, role_id: int) -> None:
    await db.run(f"UPDATE servers SET own_{purpose}_role_id = $2 WHERE id = $1", server_id, role_id)


async def set_play_channels(db: Connection, server_id: int, channels: Collection[int]) -> None:
    listed = " ".join(map(str, channels))
    await db.run("UPDATE servers SET play_channels = $2 WHERE id = $1", server_id, listed)


async def begin_greeting(db: Connection, now: int) -> None:
    """Servers that the bot joins after the first call of this are due a hello."""
    await db.run("INSERT INTO greeting VALUES (1, $1) ON CONFLICT DO NOTHING", now)


async def mark_greeted(db: Connection, server_id: int, joined_at: int, language: str) -> str | None:
    """Returns the server's language if it was due a hello. A new server gets `language`.

    A server that already has its post or its channels for play is due none.
    """
    sql = """INSERT INTO servers (id, language, is_greeted)
        SELECT CAST($1 AS BIGINT), $3, 1 FROM greeting WHERE since <= $2
        ON CONFLICT (id) DO UPDATE SET is_greeted = 1 WHERE servers.is_greeted = 0
            AND servers.post_channel_id IS NULL AND servers.play_channels = ''
        RETURNING language"""
    rows = await db.run(sql, server_id, joined_at, language)
    return str(rows[0][0]) if rows else None


async def presence(db: Connection, shard_count: int, shard_id: int) -> dict[int, bool]:
    """Tells, for every stored server on a shard, whether the bot is thought to be in it."""
    sql = "SELECT id, left_at FROM servers WHERE id <> 0 AND (id >> 22) % $1 = $2"
    rows = await db.run(sql, shard_count, shard_id)
    return {server_id: left_at is None for server_id, left_at in rows}


async def mark_left(db: Connection, server_id: int, now: int) -> None:
    await db.run(
        "UPDATE servers SET left_at = $2 WHERE id = $1 AND left_at IS NULL", server_id, now
    )


async def mark_present(db: Connection, server_id: int) -> None:
    await db.run(
        "UPDATE servers SET left_at = NULL WHERE id = $1 AND left_at IS NOT NULL", server_id
    )


async def left_before(db: Connection, time: int) -> list[int]:
    return [row[0] for row in await db.run("SELECT id FROM servers WHERE left_at <= $1", time)]


async def forget(db: Connection, server_id: int) -> None:
    """Deletes a departed server's data. Players keep their games, as if begun in a DM."""
    await db.run("DELETE FROM servers WHERE id = $1 AND left_at IS NOT NULL", server_id)


async def holding_commands(db: Connection) -> set[int]:
    """Returns the servers in which the commands may be registered for that server alone."""
    return {row[0] for row in await db.run("SELECT id FROM command_servers")}


async def set_holding_commands(db: Connection, server_id: int, holds: bool) -> None:
    if holds:
        await db.run("INSERT INTO command_servers VALUES ($1) ON CONFLICT DO NOTHING", server_id)
    else:
        await db.run("DELETE FROM command_servers WHERE id = $1", server_id)
