"""The servers that may hold a copy of the commands of their own."""

from storage.database import Connection


async def holding(db: Connection) -> set[int]:
    return {row[0] for row in await db.run("SELECT id FROM command_servers")}


async def set_holding(db: Connection, server_id: int, holds: bool) -> None:
    if holds:
        await db.run("INSERT INTO command_servers VALUES ($1) ON CONFLICT DO NOTHING", server_id)
    else:
        await db.run("DELETE FROM command_servers WHERE id = $1", server_id)
