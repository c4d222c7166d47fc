"""Who did what as an admin, and when."""

from dataclasses import astuple, dataclass

from storage.database import Connection

CLEARING = "reset-leaderboard"


@dataclass(frozen=True, slots=True)
class AdminAction:
    done_at: int
    admin_id: int | None
    """None once that user has deleted their data; likewise `member_id`."""
    member_id: int | None
    action: str
    """The command's name and options, with ``#ID`` for a channel and ``&ID`` for a role."""


async def record(tx: Connection, server_id: int, action: AdminAction) -> None:
    """`tx` must have locked the server, so that two admins at once get different numbers."""
    sql = """INSERT INTO admin_actions VALUES (
            $1, (SELECT COALESCE(MAX(number), 0) + 1 FROM admin_actions WHERE server_id = $1),
            $2, $3, $4, $5
        )"""
    await tx.run(sql, server_id, *astuple(action))


async def recent(db: Connection, server_id: int, limit: int) -> list[AdminAction]:
    sql = """SELECT done_at, admin_id, member_id, action FROM admin_actions
        WHERE server_id = $1 ORDER BY number DESC LIMIT $2"""
    rows = await db.run(sql, server_id, limit)
    return [AdminAction(*row) for row in rows]


async def last_clearing(db: Connection, server_id: int) -> int | None:
    """Tells when an admin last cleared the server's standings."""
    sql = "SELECT MAX(done_at) FROM admin_actions WHERE server_id = $1 AND action = $2"
    rows = await db.run(sql, server_id, CLEARING)
    return rows[0][0] and int(rows[0][0])


async def unname(tx: Connection, user_id: int, now: int) -> None:
    """Takes a user out of the record, whose entries stay."""
    await tx.run("UPDATE admin_actions SET admin_id = NULL WHERE admin_id = $1", user_id)
    await tx.run("UPDATE admin_actions SET member_id = NULL WHERE member_id = $1", user_id)
