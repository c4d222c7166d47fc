"""The puzzles that each player has been given. A change names its revision, as a game's does."""

from dataclasses import dataclass

from oddeven.game import Game
from oddeven.notation import write_deal
from storage import players
from storage.database import Connection, Value
from storage.encoding import decode_deal, decode_steps, encode_steps, new_id
from storage.games import ConflictError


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
    """At the first try; None while that goes on."""
    rating_change: int | None


async def by_id(db: Connection, puzzle_id: int) -> StoredPuzzle | None:
    return await _one(db, "id = $1", puzzle_id)


async def latest(db: Connection, user_id: int) -> StoredPuzzle | None:
    return await _one(db, "user_id = $1 ORDER BY number DESC LIMIT 1", user_id)


async def add(db: Connection, user_id: int, number: int, game: Game, grade: int) -> None:
    """Does nothing if the player has a puzzle of that number, or has met this one before."""
    await players.add(db, user_id)
    await db.run(
        """INSERT INTO puzzles (id, user_id, number, deal, steps, grade)
        VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING""",
        new_id(),
        user_id,
        number,
        write_deal(game.deal),
        encode_steps(game.steps),
        grade,
    )


async def save(db: Connection, puzzle: StoredPuzzle) -> None:
    """As the revision after its own. Raises `ConflictError` if that has been taken."""
    if not await db.run(
        """UPDATE puzzles
        SET revision = revision + 1, steps = $3, shows_answer = $4, solved = $5, rating_change = $6
        WHERE id = $1 AND revision = $2 RETURNING id""",
        puzzle.id,
        puzzle.revision,
        encode_steps(puzzle.game.steps),
        int(puzzle.shows_answer),
        None if puzzle.solved is None else int(puzzle.solved),
        puzzle.rating_change,
    ):
        raise ConflictError


async def _one(db: Connection, where: str, *values: Value) -> StoredPuzzle | None:
    rows = await db.run(
        f"""SELECT id, user_id, number, deal, steps, grade, revision, shows_answer, solved,
            rating_change FROM puzzles WHERE {where}""",
        *values,
    )
    if not rows:
        return None
    puzzle_id, user_id, number, deal, steps, grade, revision, shows, solved, change = rows[0]
    game = Game(decode_deal(deal), decode_steps(steps))
    first_try = None if solved is None else bool(solved)
    return StoredPuzzle(
        puzzle_id, user_id, number, game, grade, revision, bool(shows), first_try, change
    )
