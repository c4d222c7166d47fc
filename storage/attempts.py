"""Attempts at a daily. Each follows its game's score until it ends, which it does once."""

from dataclasses import dataclass
from enum import StrEnum

from storage.database import Connection
from storage.revisions import ConflictError


class Outcome(StrEnum):
    GRANTED = "granted"
    """A retry that has not begun."""
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    RESET = "reset"
    UNFINISHED = "unfinished"
    """The day closed first, or the game was damaged."""
    ERASED = "erased"
    """Its player has deleted their data."""


@dataclass(frozen=True, slots=True)
class Attempt:
    daily_id: int
    user_id: int
    number: int
    game_id: int | None
    outcome: Outcome
    score: int = 0
    turned: int = 0


_COLUMNS = "daily_id, user_id, number, game_id, outcome, score, turned"


async def latest(db: Connection, daily_id: int, user_id: int) -> Attempt | None:
    sql = f"""SELECT {_COLUMNS} FROM attempts WHERE daily_id = $1 AND user_id = $2
        UNION ALL SELECT daily_id, user_id, 1, NULL, 'erased', 0, 0 FROM spent_attempts
        WHERE daily_id = $1 AND user_id = $2
        ORDER BY number DESC LIMIT 1"""
    rows = await db.run(sql, daily_id, user_id)
    return _read(*rows[0]) if rows else None


async def in_progress(db: Connection, game_id: int) -> Attempt | None:
    rows = await db.run(
        f"SELECT {_COLUMNS} FROM attempts WHERE game_id = $1 AND outcome = 'playing'", game_id
    )
    return _read(*rows[0]) if rows else None


async def has_won(db: Connection, daily_id: int, user_id: int) -> bool:
    sql = """SELECT 1 FROM attempts
        WHERE daily_id = $1 AND user_id = $2 AND outcome = 'won' AND listed = 1"""
    return bool(await db.run(sql, daily_id, user_id))


async def games_of(db: Connection, daily_id: int, user_id: int) -> list[int]:
    """Returns a player's games at a daily, the first attempt's first."""
    sql = """SELECT game_id FROM attempts WHERE daily_id = $1 AND user_id = $2
        AND game_id IS NOT NULL ORDER BY number"""
    rows = await db.run(sql, daily_id, user_id)
    return [game_id for (game_id,) in rows]


async def begin(tx: Connection, daily_id: int, user_id: int, game_id: int, now: int) -> None:
    """Takes the one attempt, or a granted retry. Raises `ConflictError` if neither is to be had."""
    # An update, so that the day can't be closed until this transaction has ended.
    sql = """UPDATE dailies SET closed = 0
        WHERE id = $1 AND closed = 0 AND closes_at > $2 RETURNING id"""
    is_open = await tx.run(sql, daily_id, now)
    last = await latest(tx, daily_id, user_id)
    if not is_open or (last and last.outcome is not Outcome.GRANTED):
        raise ConflictError
    if not await tx.run(
        """INSERT INTO attempts (daily_id, user_id, number, game_id, outcome)
        VALUES ($1, $2, $3, $4, 'playing') ON CONFLICT (daily_id, user_id, number)
        DO UPDATE SET game_id = $4, outcome = 'playing' WHERE attempts.outcome = 'granted'
        RETURNING number""",
        daily_id,
        user_id,
        last.number if last else 1,
        game_id,
    ):
        raise ConflictError


async def keep_spent(tx: Connection, user_id: int, now: int) -> None:
    """Notes the open dailies that a user has tried, so that deleting gives no second attempt."""
    sql = """INSERT INTO spent_attempts
        SELECT DISTINCT daily_id, user_id FROM attempts JOIN dailies ON id = daily_id
        WHERE user_id = $1 AND closes_at > $2 ON CONFLICT DO NOTHING"""
    await tx.run(sql, user_id, now)


async def grant_retry(db: Connection, after: Attempt) -> None:
    sql = """INSERT INTO attempts (daily_id, user_id, number, outcome)
        VALUES ($1, $2, $3, 'granted') ON CONFLICT DO NOTHING"""
    await db.run(sql, after.daily_id, after.user_id, after.number + 1)


async def follow(db: Connection, game_id: int, score: int, turned: int) -> None:
    sql = "UPDATE attempts SET score = $2, turned = $3 WHERE game_id = $1 AND outcome = 'playing'"
    await db.run(sql, game_id, score, turned)


async def end(db: Connection, game_id: int, outcome: Outcome, tie_break: int) -> Attempt | None:
    """Lists the attempt, and returns it if this call was the one to end it."""
    sql = f"""UPDATE attempts SET listed = 1, outcome = $2, tie_break = $3
        WHERE game_id = $1 AND outcome = 'playing' RETURNING {_COLUMNS}"""
    rows = await db.run(sql, game_id, outcome, tie_break)
    return _read(*rows[0]) if rows else None


async def unended(db: Connection) -> list[Attempt]:
    """Returns every attempt that is under way or yet to begin, the earliest day's first."""
    sql = f"""SELECT {_COLUMNS} FROM attempts WHERE outcome IN ('granted', 'playing')
        ORDER BY (SELECT closes_at FROM dailies WHERE id = daily_id)"""
    return [_read(*row) for row in await db.run(sql)]


async def withdraw(db: Connection, retry: Attempt) -> None:
    sql = "DELETE FROM attempts WHERE (daily_id, user_id, number) = ($1, $2, $3)"
    await db.run(sql, retry.daily_id, retry.user_id, retry.number)


async def games_in_progress(db: Connection, daily_id: int, limit: int) -> list[int]:
    sql = "SELECT game_id FROM attempts WHERE daily_id = $1 AND outcome = 'playing' LIMIT $2"
    rows = await db.run(sql, daily_id, limit)
    return [game_id for (game_id,) in rows]


async def still_open(db: Connection, server_id: int, now: int) -> dict[int, int]:
    """Maps the game of each attempt in progress at a server's open daily to that daily."""
    sql = """SELECT game_id, daily_id FROM attempts JOIN dailies ON id = daily_id
        WHERE server_id = $1 AND closed = 0 AND closes_at > $2 AND outcome = 'playing'"""
    rows = await db.run(sql, server_id, now)
    return {row[0]: row[1] for row in rows}


def _read(
    daily_id: int, user_id: int, number: int, game_id: int | None, outcome: str, *result: int
) -> Attempt:
    return Attempt(daily_id, user_id, number, game_id, Outcome(outcome), *result)
