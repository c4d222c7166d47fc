"""How far each player is in the course, the puzzles that they have been given, and their rating."""

from dataclasses import dataclass
from typing import NamedTuple

from oddeven.game import Game
from oddeven.notation import write_deal
from storage import players
from storage.database import Connection, Value
from storage.encoding import UndecodableError, decode_game, encode_steps, new_id
from storage.revisions import change, revise

_STEPS = ("course_step", "second_course_step")


class Rating(NamedTuple):
    value: int
    deviation: int
    """How unsure it is."""


@dataclass(frozen=True, slots=True)
class StoredPuzzle:
    id: int
    user_id: int
    number: int
    game: Game
    """Its first step sets the table up."""
    grade: int
    revision: int
    shows_answer: bool
    solved: bool | None
    """Whether the first try won; None while that goes on."""
    rating_change: int | None


async def course_steps(db: Connection, user_id: int) -> list[int]:
    """The player's step in each course, from 0. Past the last, they have finished it."""
    rows = await db.run(f"SELECT {', '.join(_STEPS)} FROM learners WHERE user_id = $1", user_id)
    return list(rows[0]) if rows else [0] * len(_STEPS)


async def move_on(db: Connection, user_id: int, course: int, step: int, to: int) -> None:
    """Raises `ConflictError` unless the player is at `step`."""
    await players.add(db, user_id)
    column = _STEPS[course]
    await change(
        db,
        f"""INSERT INTO learners (user_id, {column}) VALUES ($1, $3)
        ON CONFLICT (user_id) DO UPDATE SET {column} = $3 WHERE learners.{column} = $2""",
        *(user_id, step, to),
    )


async def rating(db: Connection, user_id: int) -> Rating | None:
    rows = await db.run(
        "SELECT rating, deviation FROM learners WHERE user_id = $1 AND rating IS NOT NULL", user_id
    )
    return Rating(*rows[0]) if rows else None


async def set_rating(db: Connection, user_id: int, new: Rating) -> None:
    await db.run(
        """INSERT INTO learners (user_id, rating, deviation) VALUES ($1, $2, $3)
        ON CONFLICT (user_id) DO UPDATE SET rating = $2, deviation = $3""",
        user_id,
        *new,
    )


async def puzzle(db: Connection, user_id: int, puzzle_id: int) -> StoredPuzzle | None:
    """One of the player's puzzles, if it can be read."""
    return await _one(db, "user_id = $1 AND id = $2", user_id, puzzle_id)


async def latest_puzzle(db: Connection, user_id: int) -> StoredPuzzle | None:
    """The last that the player was given, if it can be read."""
    return await _one(db, "user_id = $1 ORDER BY number DESC LIMIT 1", user_id)


async def add_puzzle(db: Connection, user_id: int, game: Game, grade: int) -> None:
    """Does nothing if the player has met this one before, or has been deleted."""
    await db.run(
        """INSERT INTO puzzles (id, user_id, number, deal, steps, grade)
        SELECT CAST($2 AS BIGINT), user_id,
            (SELECT COALESCE(MAX(number), 0) + 1 FROM puzzles WHERE user_id = $1),
            $3, $4, CAST($5 AS INTEGER)
        FROM players WHERE user_id = $1 ON CONFLICT DO NOTHING""",
        *(user_id, new_id(), write_deal(game.deal), encode_steps(game.steps), grade),
    )


async def save_puzzle(db: Connection, changed: StoredPuzzle) -> None:
    """Saves it as the revision after its own."""
    await revise(
        db,
        "puzzles",
        changed.id,
        changed.revision,
        "steps = $3, shows_answer = $4, solved = $5, rating_change = $6",
        encode_steps(changed.game.steps),
        int(changed.shows_answer),
        None if changed.solved is None else int(changed.solved),
        changed.rating_change,
    )


async def _one(db: Connection, where: str, *values: Value) -> StoredPuzzle | None:
    rows = await db.run(
        f"""SELECT id, user_id, number, deal, steps, grade, revision, shows_answer, solved,
            rating_change FROM puzzles WHERE {where}""",
        *values,
    )
    if not rows:
        return None
    puzzle_id, user_id, number, deal, steps, grade, revision, shows, solved, moved = rows[0]
    try:
        game = decode_game(deal, steps)
    except UndecodableError:
        return None
    if game.table.pass_number == 1 or not isinstance(grade, int) or not isinstance(revision, int):
        return None
    first_try = None if solved is None else bool(solved)
    return StoredPuzzle(
        puzzle_id, user_id, number, game, grade, revision, bool(shows), first_try, moved
    )
