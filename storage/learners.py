"""How far a player is in the course, and their puzzle rating."""

from typing import NamedTuple

from storage import players
from storage.database import Connection


class Rating(NamedTuple):
    value: int
    deviation: int
    """How unsure it is."""


async def course_step(db: Connection, user_id: int) -> int:
    rows = await db.run("SELECT course_step FROM learners WHERE user_id = $1", user_id)
    return int(rows[0][0]) if rows else 0


async def move_on(db: Connection, user_id: int, step: int, to: int) -> None:
    """Does nothing unless the player is at `step`."""
    await _add(db, user_id)
    await db.run(
        "UPDATE learners SET course_step = $3 WHERE user_id = $1 AND course_step = $2",
        user_id,
        step,
        to,
    )


async def rating(db: Connection, user_id: int) -> Rating | None:
    rows = await db.run(
        "SELECT rating, deviation FROM learners WHERE user_id = $1 AND rating IS NOT NULL", user_id
    )
    return Rating(*rows[0]) if rows else None


async def set_rating(db: Connection, user_id: int, new: Rating) -> None:
    await _add(db, user_id)
    await db.run(
        "UPDATE learners SET rating = $2, deviation = $3 WHERE user_id = $1", user_id, *new
    )


async def _add(db: Connection, user_id: int) -> None:
    await players.add(db, user_id)
    await db.run("INSERT INTO learners (user_id) VALUES ($1) ON CONFLICT DO NOTHING", user_id)
