"""Races, and everyone's runs in them.

A transaction locks the race's row before any other, so that no run can slip past the race's end.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from oddeven.choices import Choice
from oddeven.notation import write_deal
from oddeven.practice.racing import Line, RacePuzzle, Run, Try
from storage import public_messages
from storage.database import Connection, Row, Value
from storage.encoding import decode_game, encode_steps, new_id
from storage.members import NOT_EXCLUDED
from storage.revisions import change, revise


@dataclass(frozen=True, slots=True)
class StoredRace:
    id: int
    server_id: int
    daily_id: int | None
    """It is set for a server's race of the day, which that daily's post shows."""
    language: str
    is_duel: bool
    opened_at: int
    closes_at: int
    has_ended: bool
    changes: int
    encoded_puzzles: str | None

    @property
    def puzzles(self) -> Sequence[RacePuzzle]:
        """There are none until they have been made."""
        return _decode(self.encoded_puzzles or "[]")


@dataclass(frozen=True, kw_only=True)
class StoredRun(Run):
    id: int
    revision: int


class Seat(NamedTuple):
    """The place of somebody who opened a race, was invited to it or has run it."""

    user_id: int
    is_opener: bool
    has_run: bool


class RaceTotals(NamedTuple):
    races: int = 0
    wins: int = 0


_RUN = "m.id, m.user_id, m.revision, m.began_ms, m.pressed_ms, m.marks, m.past_lines, m.line"
_CHOICES = {"t": Choice.TAKE, "l": Choice.LEAVE}


async def add(
    tx: Connection,
    server_id: int,
    language: str,
    span: tuple[int, int],
    seats: Sequence[int] = (),
    *,
    rematch_of: int | None = None,
    daily_id: int | None = None,
) -> int:
    """Returns the race's id. `seats` are its opener and any rival, and `span` its times of entry.

    Raises `ConflictError` if that race has had its rematch, or that daily its race.
    """
    race_id = new_id()
    await change(
        tx,
        """INSERT INTO races
            (id, server_id, language, is_duel, rematch_of, daily_id, opened_at, closes_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING""",
        *(race_id, server_id, language, int(len(seats) > 1), rematch_of, daily_id, *span),
    )
    for user_id in seats:
        sql = "INSERT INTO race_seats (race_id, user_id, is_opener) VALUES ($1, $2, $3)"
        await tx.run(sql, race_id, user_id, int(user_id == seats[0]))
    return race_id


async def get(db: Connection, server_id: int, race_id: int) -> StoredRace | None:
    return await _one(db, "server_id = $1 AND id = $2", server_id, race_id)


async def of_daily(db: Connection, daily_id: int) -> StoredRace | None:
    return await _one(db, "daily_id = $1", daily_id)


async def rematch_of(db: Connection, race_id: int) -> StoredRace | None:
    return await _one(db, "rematch_of = $1", race_id)


async def awaiting(db: Connection, server_id: int, opener: int, rival: int) -> StoredRace | None:
    """Returns an open duel of `opener`'s in this server that `rival` has yet to run."""
    where = """server_id = $1 AND has_ended = 0 AND id IN (
        SELECT race_id FROM race_seats a JOIN race_seats b USING (race_id)
        WHERE a.user_id = $2 AND a.is_opener = 1 AND b.user_id = $3 AND b.has_run = 0
    ) ORDER BY opened_at DESC LIMIT 1"""
    return await _one(db, where, server_id, opener, rival)


async def _one(db: Connection, where: str, *values: Value) -> StoredRace | None:
    sql = f"""SELECT id, server_id, daily_id, language, is_duel = 1, opened_at, closes_at,
        has_ended = 1, changes, puzzles FROM races WHERE {where}"""
    rows = await db.run(sql, *values)
    return StoredRace(*rows[0]) if rows else None


async def delete(db: Connection, race_id: int) -> None:
    await db.run("DELETE FROM races WHERE id = $1", race_id)


async def set_puzzles(db: Connection, race_id: int, puzzles: Sequence[RacePuzzle]) -> None:
    """Does nothing if the race has its puzzles already."""
    encoded = [
        (write_deal(p.game.deal), encode_steps(p.game.steps), [*map(_letters, p.winning_lines)])
        for p in puzzles
    ]
    sql = "UPDATE races SET puzzles = $2 WHERE id = $1 AND puzzles IS NULL"
    await db.run(sql, race_id, json.dumps(encoded))


@lru_cache(maxsize=32)
def _decode(text: str) -> Sequence[RacePuzzle]:
    return [
        RacePuzzle(decode_game(deal, steps), tuple(map(_line, lines)))
        for deal, steps, lines in json.loads(text)
    ]


def _marks(run: Run) -> str:
    return "".join(str(int(each.is_solved)) for each in run.tries)


def _letters(line: Line) -> str:
    return "".join(choice[0] for choice in line)


def _line(letters: str) -> Line:
    return tuple(_CHOICES[letter] for letter in letters)


def _read_run(row: Row) -> StoredRun:
    run_id, user_id, revision, began_ms, pressed_ms, marks, past_lines, line = row
    lines = zip(marks, chain(past_lines.split(","), repeat("")), strict=False)
    tries = tuple(Try(mark == "1", _line(letters)) for mark, letters in lines)
    return StoredRun(
        user_id, began_ms, pressed_ms, tries, _line(line), id=run_id, revision=revision
    )


async def opened_by(db: Connection, user_id: int) -> list[int]:
    """Returns when the user opened each race, latest first. Duels that both ran are left out."""
    sql = """SELECT opened_at FROM race_seats JOIN races ON id = race_id
        WHERE user_id = $1 AND is_opener = 1 AND NOT (is_duel = 1 AND has_ended = 1
            AND (SELECT COUNT(*) FROM race_results r WHERE r.race_id = races.id) = 2)
        ORDER BY opened_at DESC"""
    return [opened_at for (opened_at,) in await db.run(sql, user_id)]


async def seats(db: Connection, race_id: int) -> list[Seat]:
    """The opener's comes first."""
    sql = """SELECT user_id, is_opener = 1, has_run = 1 FROM race_seats WHERE race_id = $1
        ORDER BY is_opener DESC"""
    return [Seat(*row) for row in await db.run(sql, race_id)]


async def begin_run(tx: Connection, race_id: int, user_id: int, at_ms: int) -> None:
    """Raises `ConflictError` if they have run before."""
    await change(
        tx,
        """INSERT INTO race_seats (race_id, user_id, has_run) VALUES ($1, $2, 1)
        ON CONFLICT (race_id, user_id) DO UPDATE SET has_run = 1 WHERE race_seats.has_run = 0""",
        *(race_id, user_id),
    )
    await tx.run(
        """INSERT INTO race_runs (id, race_id, user_id, began_ms, pressed_ms)
        VALUES ($1, $2, $3, $4, $4)""",
        *(new_id(), race_id, user_id, at_ms),
    )
    await tx.run(
        """INSERT INTO race_totals (user_id) VALUES ($1)
        ON CONFLICT (user_id) DO UPDATE SET races = race_totals.races + 1""",
        user_id,
    )


async def save_run(db: Connection, run: StoredRun) -> None:
    """Saves it as the revision after its own."""
    await revise(
        *(db, "race_runs", run.id, run.revision),
        "pressed_ms = $3, marks = $4, past_lines = $5, line = $6",
        run.pressed_ms,
        _marks(run),
        ",".join(_letters(each.line) for each in run.tries),
        _letters(run.line),
    )


async def run_of(db: Connection, race_id: int, user_id: int) -> StoredRun | None:
    sql = f"SELECT {_RUN} FROM race_runs m WHERE race_id = $1 AND user_id = $2"
    rows = await db.run(sql, race_id, user_id)
    return _read_run(rows[0]) if rows else None


async def runs(db: Connection, race_id: int) -> list[tuple[StoredRun, str | None]]:
    """Returns each run with its racer's name, or None for a member whom the server has hidden."""
    sql = f"""SELECT CASE WHEN {NOT_EXCLUDED} THEN COALESCE(name, '') END, {_RUN} FROM (
            SELECT race_runs.*, server_id FROM race_runs JOIN races ON races.id = race_id
            WHERE race_id = $1
        ) m LEFT JOIN members USING (server_id, user_id) ORDER BY began_ms, m.id"""
    return [(_read_run(run), name) for name, *run in await db.run(sql, race_id)]


async def results(db: Connection, race: StoredRace) -> list[tuple[StoredRun, str]]:
    """Returns an ended race's placed runs, each with its racer's name if that may be shown.

    The run of somebody who has deleted their data has the user 0.
    """
    sql = f"""SELECT CASE WHEN {NOT_EXCLUDED} THEN name END,
            run_id, COALESCE(r.user_id, 0), 0, f.began_ms, f.pressed_ms, f.marks, '', ''
        FROM race_results f LEFT JOIN race_runs r ON r.id = run_id
        LEFT JOIN members m ON m.server_id = $2 AND m.user_id = r.user_id
        WHERE f.race_id = $1 ORDER BY f.began_ms, run_id"""
    rows = await db.run(sql, race.id, race.server_id)
    return [(_read_run(run), name or "") for name, *run in rows]


async def end(
    tx: Connection, race: StoredRace, placed: Sequence[StoredRun], winners: Collection[int]
) -> None:
    """Raises `ConflictError` if the race has changed since it was read."""
    sql = "UPDATE races SET has_ended = 1 WHERE id = $1 AND changes = $2 AND has_ended = 0"
    await change(tx, sql, race.id, race.changes)
    await public_messages.mark_changed(tx, race.id)
    await tx.run("DELETE FROM race_seats WHERE race_id = $1 AND is_erased = 1", race.id)
    if placed:
        rows = (
            f"({run.id}, $1, {run.began_ms}, {run.pressed_ms}, '{_marks(run)}')" for run in placed
        )
        await tx.run(f"INSERT INTO race_results VALUES {', '.join(rows)}", race.id)
    for user_id in sorted(winners):
        await tx.run("UPDATE race_totals SET wins = wins + 1 WHERE user_id = $1", user_id)


async def erase_seats(tx: Connection, user_id: int, now: int) -> None:
    """Seats in open races stay until those end, so that deleting one's data gives no second run."""
    await tx.run("UPDATE race_seats SET is_erased = 1 WHERE user_id = $1", user_id)
    sql = """DELETE FROM race_seats WHERE user_id = $1
        AND (SELECT has_ended FROM races WHERE id = race_id) = 1"""
    await tx.run(sql, user_id)


async def run_by(db: Connection, user_id: int) -> list[int]:
    sql = "SELECT race_id FROM race_runs WHERE user_id = $1 ORDER BY 1"
    return [race_id for (race_id,) in await db.run(sql, user_id)]


async def totals(db: Connection, user_id: int) -> RaceTotals:
    rows = await db.run("SELECT races, wins FROM race_totals WHERE user_id = $1", user_id)
    return RaceTotals(*rows[0]) if rows else RaceTotals()


async def mark_changed(tx: Connection, race: StoredRace) -> None:
    """Makes its message due. Raises `ConflictError` if the race has ended."""
    await change(
        tx, "UPDATE races SET changes = changes + 1 WHERE id = $1 AND has_ended = 0", race.id
    )
    await public_messages.mark_changed(tx, race.id)
