"""Deals that have been shared in a server, and who has played them there."""

from contextlib import suppress
from typing import NamedTuple

from oddeven.game import Step
from storage.database import Connection
from storage.encoding import UndecodableError, decode_steps
from storage.games import FINISHED, UNDER_WAY
from storage.members import NOT_EXCLUDED
from storage.revisions import RESTORE_STEP


class Entry(NamedTuple):
    name: str
    score: int | None
    """None while it is being played."""
    helped: int
    steps: tuple[Step, ...]


async def add(db: Connection, server_id: int, code: str) -> None:
    await db.run("INSERT INTO challenges VALUES ($1, $2) ON CONFLICT DO NOTHING", server_id, code)


async def exists(db: Connection, server_id: int, code: str) -> bool:
    return bool(
        await db.run("SELECT 1 FROM challenges WHERE server_id = $1 AND code = $2", server_id, code)
    )


async def enter(db: Connection, server_id: int, code: str, user_id: int, game_id: int) -> None:
    """`game_id` is their first attempt, which changes only if one was left unplayed."""
    await db.run(
        """INSERT INTO challenge_entries VALUES ($1, $2, $3, $4)
        ON CONFLICT (server_id, code, user_id) DO UPDATE SET game_id = $4""",
        server_id,
        code,
        user_id,
        game_id,
    )


async def entries(db: Connection, server_id: int, code: str) -> list[Entry]:
    """The entered games that have had a press. Reset games and hidden members are left out."""
    rows = await db.run(
        f"""SELECT m.name, g.score, g.helped, g.steps
        FROM challenge_entries c JOIN games g ON g.id = c.game_id
        JOIN members m ON m.server_id = c.server_id AND m.user_id = c.user_id
        WHERE c.server_id = $1 AND c.code = $2 AND g.revision % {RESTORE_STEP} > 0
        AND g.state IN ($3, $4, $5, $6, $7) AND {NOT_EXCLUDED}""",
        server_id,
        code,
        *UNDER_WAY,
        *FINISHED,
    )
    found = []
    for name, score, helped, steps in rows:
        with suppress(UndecodableError):
            found.append(Entry(name, score, helped, decode_steps(steps)))
    return found
