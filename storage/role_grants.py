"""The roles that the bot has given. A grant is recorded before it is made."""

from enum import StrEnum
from typing import NamedTuple

from storage.database import Connection


class Purpose(StrEnum):
    PING = "ping"
    CHAMPION = "champion"


class Grant(StrEnum):
    BEGUN = "begun"
    """Discord may or may not have made it."""
    MADE = "made"
    NEEDLESS = "needless"
    """The member had the role from somebody else, or had left."""


class Holder(NamedTuple):
    role_id: int
    user_id: int


async def of_server(
    db: Connection, server_id: int, purpose: Purpose, but_for_role: int = 0, checked_since: int = 0
) -> dict[Holder, Grant]:
    sql = """SELECT role_id, user_id, state FROM role_grants
        WHERE server_id = $1 AND purpose = $2 AND role_id <> $3 AND checked_at >= $4"""
    rows = await db.run(sql, server_id, purpose, but_for_role, checked_since)
    return {Holder(role_id, user_id): Grant(state) for role_id, user_id, state in rows}


async def record(
    db: Connection, server_id: int, purpose: Purpose, holder: Holder, state: Grant, checked: int = 0
) -> None:
    sql = """INSERT INTO role_grants VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT (server_id, purpose, role_id, user_id)
        DO UPDATE SET state = $5, checked_at = $6"""
    await db.run(sql, server_id, *holder, purpose, state, checked)


async def forget(db: Connection, server_id: int, purpose: Purpose, holder: Holder) -> None:
    sql = "DELETE FROM role_grants WHERE (server_id, role_id, user_id, purpose) = ($1, $2, $3, $4)"
    await db.run(sql, server_id, *holder, purpose)


async def forget_user(db: Connection, user_id: int) -> list[tuple[int, int]]:
    """Returns the server and the role of each grant that may have been made."""
    rows = await db.run(
        "DELETE FROM role_grants WHERE user_id = $1 RETURNING server_id, role_id, state", user_id
    )
    return [(server_id, role_id) for server_id, role_id, state in rows if state != Grant.NEEDLESS]
