"""Races, everyone's runs in them, and when each race's public message is due an edit.

A transaction takes the race's row before any other, so that no run can slip past the race's end.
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
from storage.database import Connection, Row
from storage.encoding import decode_game, encode_steps, new_id
from storage.members import NOT_EXCLUDED
from storage.revisions import change, revise

# Discord counts refused edits against the bot, so changes don't make it try where it was refused.
_CHANGED = """UPDATE races SET changes = changes + 1,
    due_at = CASE WHEN is_out_of_reach = 1 THEN due_at ELSE rests_until END"""


@dataclass(frozen=True, slots=True)
class StoredRace:
    id: int
    language: str
    is_duel: bool
    opened_at: int
    has_ended: bool
    channel_id: int | None
    message_id: int | None
    is_out_of_reach: bool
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


class RaceTotals(NamedTuple):
    races: int = 0
    wins: int = 0


_RUN = "m.id, m.user_id, m.revision, m.began_ms, m.pressed_ms, m.marks, m.past_lines, m.line"
_CHOICES = {"t": Choice.TAKE, "l": Choice.LEAVE}


async def add(
    tx: Connection,
    server_id: int,
    language: str,
    opener: int,
    rival: int | None,
    rematch_of: int | None,
    now: int,
    due_at: int,
) -> int:
    """Returns the race's id. Raises `ConflictError` if `rematch_of` has had its rematch."""
    race_id = new_id()
    await change(
        tx,
        """INSERT INTO races
            (id, server_id, language, is_duel, rematch_of, opened_at, due_at, rests_until)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $7) ON CONFLICT DO NOTHING""",
        *(race_id, server_id, language, int(rival is not None), rematch_of, now, due_at),
    )
    for user_id in filter(None, (opener, rival)):
        sql = "INSERT INTO race_seats (race_id, user_id, is_opener) VALUES ($1, $2, $3)"
        await tx.run(sql, race_id, user_id, int(user_id == opener))
    return race_id


async def get(db: Connection, server_id: int, race_id: int) -> StoredRace | None:
    sql = """SELECT id, language, is_duel = 1, opened_at, has_ended = 1, channel_id, message_id,
        is_out_of_reach = 1, changes, puzzles FROM races WHERE server_id = $1 AND id = $2"""
    rows = await db.run(sql, server_id, race_id)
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
    """Returns when they opened each of their races that hasn't ended, the latest first."""
    sql = """SELECT opened_at FROM race_seats JOIN races ON id = race_id
        WHERE user_id = $1 AND is_opener = 1 ORDER BY opened_at DESC"""
    return [opened_at for (opened_at,) in await db.run(sql, user_id)]


async def has_invited(db: Connection, server_id: int, opener: int, rival: int) -> bool:
    """Whether `rival` has yet to run a duel that `opener` has posted in this server."""
    sql = """SELECT 1 FROM race_seats a JOIN race_seats b USING (race_id) JOIN races ON id = race_id
        WHERE server_id = $1 AND a.user_id = $2 AND a.is_opener = 1
        AND b.user_id = $3 AND b.has_run = 0 AND message_id IS NOT NULL"""
    return bool(await db.run(sql, server_id, opener, rival))


async def yet_to_run(db: Connection, race_id: int) -> list[int]:
    """Returns the opener and then whoever was invited, unless they have pressed Go."""
    sql = (
        "SELECT user_id FROM race_seats WHERE race_id = $1 AND has_run = 0 ORDER BY is_opener DESC"
    )
    return [user_id for (user_id,) in await db.run(sql, race_id)]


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
        "".join(str(int(each.is_solved)) for each in run.tries),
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


async def end(tx: Connection, race: StoredRace, winners: Collection[int]) -> None:
    """Raises `ConflictError` if the race has changed since it was read."""
    sql = f"{_CHANGED}, has_ended = 1 WHERE id = $1 AND changes = $2 AND has_ended = 0"
    await change(tx, sql, race.id, race.changes)
    await tx.run("DELETE FROM race_seats WHERE race_id = $1", race.id)
    for user_id in sorted(winners):
        await tx.run("UPDATE race_totals SET wins = wins + 1 WHERE user_id = $1", user_id)


async def totals(db: Connection, user_id: int) -> RaceTotals:
    rows = await db.run("SELECT races, wins FROM race_totals WHERE user_id = $1", user_id)
    return RaceTotals(*rows[0]) if rows else RaceTotals()


async def mark_changed(tx: Connection, race_id: int) -> None:
    """Makes the message due. Raises `ConflictError` if the race has ended."""
    await change(tx, f"{_CHANGED} WHERE id = $1 AND has_ended = 0", race_id)


async def mark_changed_for(tx: Connection, user_id: int) -> None:
    """Makes every message due that may name this racer."""
    sql = f"{_CHANGED} WHERE id IN (SELECT race_id FROM race_runs WHERE user_id = $1)"
    await tx.run(sql, user_id)


async def set_message(db: Connection, race_id: int, channel_id: int, message_id: int) -> None:
    sql = f"{_CHANGED}, channel_id = $2, message_id = $3 WHERE id = $1 AND message_id IS NULL"
    await db.run(sql, race_id, channel_id, message_id)


async def set_out_of_reach(db: Connection, race_id: int, is_so: bool) -> None:
    await db.run("UPDATE races SET is_out_of_reach = $2 WHERE id = $1", race_id, int(is_so))


async def next_due(
    db: Connection, shard_count: int, shard_ids: Collection[int]
) -> tuple[int, int, int] | None:
    """Returns the server, the id and the time of the race on these shards that is due soonest."""
    shards = ", ".join(str(int(shard)) for shard in shard_ids)
    sql = f"""SELECT server_id, id, due_at FROM races WHERE (server_id >> 22) % $1 IN ({shards})
        ORDER BY due_at LIMIT 1"""
    rows = await db.run(sql, shard_count)
    return (rows[0][0], rows[0][1], rows[0][2]) if rows else None


async def claim(db: Connection, race_id: int, now: int, until: int) -> bool:
    """Takes the turn to edit the message. Returns False if it is resting, or another has it."""
    sql = """UPDATE races SET rests_until = $3, due_at = $3 WHERE id = $1 AND rests_until <= $2
        RETURNING 1"""
    return bool(await db.run(sql, race_id, now, until))


async def release(db: Connection, shown: StoredRace, rests_until: int, due_at: int) -> None:
    """Ends the turn. If the race is no longer as it was shown, it is due as soon as it may be."""
    sql = """UPDATE races SET rests_until = $3,
        due_at = CASE WHEN changes = $2 THEN CAST($4 AS BIGINT) ELSE $3 END WHERE id = $1"""
    await db.run(sql, shown.id, shown.changes, rests_until, max(due_at, rests_until))
