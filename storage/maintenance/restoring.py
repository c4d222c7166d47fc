"""Restoring a backup, and squaring it with all that Discord and the players have seen since."""

import os
import secrets
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from storage import posts
from storage.backends.schema import apply_missing, connected
from storage.database import Connection, Database, Row
from storage.games import State
from storage.maintenance import files
from storage.maintenance.backups import hand_over, put_in_place, verified_copy, writing
from storage.maintenance.files import PARTS, Contents, MaintenanceError, sidecar
from storage.revisions import RESTORE_STEP

_WITH_REVISIONS = {
    "sqlite": """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND c.name = 'revision'""",
    "postgres": """SELECT table_name FROM information_schema.columns
        WHERE table_schema = current_schema() AND column_name = 'revision'""",
}
_OPEN = "daily_id IN (SELECT id FROM old.dailies WHERE closed = 0 INTERSECT SELECT id FROM dailies)"
_KNOWN_SERVER = "server_id IN (SELECT id FROM main.servers)"
_KNOWN_RACE = "race_id IN (SELECT id FROM main.races)"
_KNOWN_USER = "user_id IN (SELECT user_id FROM main.players)"
_CARRIED_OVER = {
    "servers": """id NOT IN (SELECT id FROM main.servers)
        AND id IN (SELECT server_id FROM old.dailies WHERE closed = 0)""",
    "dailies": """closed = 0 AND NOT EXISTS (SELECT 1 FROM main.dailies d
        WHERE d.server_id = o.server_id AND (d.number >= o.number OR d.day >= o.day))""",
    "posts": _OPEN,
    "spent_attempts": _OPEN,
    "role_grants": _KNOWN_SERVER,
    "races": _KNOWN_SERVER,
    "race_seats": _KNOWN_RACE,
    "race_results": _KNOWN_RACE,
    "race_runs": f"{_KNOWN_RACE} AND {_KNOWN_USER}",
    "race_totals": _KNOWN_USER,
    "public_messages": "subject_id IN (SELECT id FROM main.races)",
}
"""The rows of the replaced database that outlive a restore: the day gets no second deal, post or
attempts, no racer a second run, and the roles that were given can be taken back."""

EndGame = Callable[[Connection, int, State | None, int], Awaitable[object]]
"""The bot's `end_unasked`, so that a restore decides no result by rules of its own."""


async def restore(
    backup: Path, database: Path, now: int, end_game: EndGame
) -> tuple[Contents, Path | None]:
    """Returns what was restored, and where the database that it replaced is now, if there was one.

    Raises `MaintenanceError`.
    """
    database = _unused(database, backup)
    with writing(database), verified_copy(backup, database, "name another backup") as (copy, found):
        async with connected(str(copy)) as db:
            await reconcile(db, now, end_game, lambda: _carry_over(database, copy))
        _unused(database, backup)  # a supervisor may have started the bot meanwhile
        hand_over(copy, like=database if database.exists() else database.parent)
        kept = _set_aside(database)
        put_in_place(copy, database)
    return found, kept


async def reconcile(
    db: Database,
    now: int,
    end_game: EndGame,
    carry_over: Callable[[], set[Row] | None] = lambda: None,
) -> None:
    """Keeps a restored database from doing again what may have been done since its backup.

    `carry_over` adds what is known of that time, and returns the attempts that may go on. It
    returns None if nothing is known.
    """
    async with db.migration() as tx:
        await apply_missing(tx, db.dialect)
    still_open = carry_over()
    # A button acts only on its own revision, so raising them all disarms old buttons. All tables
    # leap alike, since one's revision may refer to another's. The leap is random, since one backup
    # may be restored twice.
    leap = RESTORE_STEP * (1 + secrets.randbits(20))
    async with db.transaction() as tx:
        for (table,) in await tx.run(_WITH_REVISIONS[db.dialect]):
            await tx.run(f'UPDATE "{table}" SET revision = revision + {leap}')
        await tx.run("DELETE FROM next_deals")
        # Discord shows more of a closed day's results than the backup has.
        await tx.run(
            """UPDATE posts SET is_final = 1, thread_is_due = 0
            WHERE daily_id IN (SELECT id FROM dailies WHERE closes_at <= $1)""",
            now,
        )
        if still_open is None:  # anybody may have run them, and their answers may be out
            await tx.run("DELETE FROM races WHERE has_ended = 0")
        for server_id, channel_id in await tx.run(
            "SELECT id, post_channel_id FROM servers WHERE post_channel_id IS NOT NULL"
        ):
            await posts.set_channel(tx, server_id, channel_id, now)
        for *attempt, game_id, has_ended, closes_at in await tx.run(
            """SELECT daily_id, a.user_id, a.number, game_id, ended_at IS NOT NULL, closes_at
            FROM attempts a JOIN dailies d ON d.id = daily_id LEFT JOIN games g ON g.id = game_id
            WHERE outcome IN ('granted', 'playing') ORDER BY closes_at"""
        ):
            may_go_on = closes_at <= now or tuple(attempt) in (still_open or ())
            if game_id and (has_ended or not may_go_on):
                await end_game(tx, game_id, State.RESIGNED, now)
            elif not may_go_on:
                sql = "DELETE FROM attempts WHERE (daily_id, user_id, number) = ($1, $2, $3)"
                await tx.run(sql, *attempt)


def _carry_over(replaced: Path, copy: Path) -> set[Row] | None:
    """Copies what it can from `replaced`. Returns the open attempts on which both files agree."""
    db = sqlite3.connect(copy.as_uri(), uri=True)
    with suppress(sqlite3.DatabaseError), closing(db), db:
        db.execute("ATTACH ? AS old", [f"{replaced.as_uri()}?mode=rw"])
        for table, which in _CARRIED_OVER.items():
            # The replaced database may have an earlier format.
            shared = """SELECT name FROM pragma_table_info(?1, 'main')
                INTERSECT SELECT name FROM pragma_table_info(?1, 'old')"""
            if names := ", ".join(name for (name,) in db.execute(shared, [table])):
                db.execute(
                    f"REPLACE INTO main.{table} ({names})"
                    f" SELECT {names} FROM old.{table} o WHERE {which}"
                )
        db.execute(
            f"""INSERT OR IGNORE INTO main.spent_attempts (daily_id, user_id)
            SELECT daily_id, user_id FROM old.attempts WHERE {_OPEN}
            EXCEPT SELECT daily_id, user_id FROM main.attempts"""
        )
        # An attempt that was under way keeps its later moves, since its player saw their cards.
        db.execute(
            """UPDATE main.attempts AS a SET score = o.score, turned = o.turned FROM old.attempts o
            WHERE o.game_id = a.game_id AND a.outcome = 'playing'"""
        )
        db.execute(
            """UPDATE main.games AS g
            SET steps = o.steps, score = o.score, ended_at = o.ended_at, aided = o.aided,
                state = IIF(o.ended_at IS NULL, g.state, o.state)
            FROM old.games o WHERE o.id = g.id AND g.state IN ('playing', 'waiting')
            AND g.id IN (SELECT game_id FROM main.attempts WHERE outcome = 'playing')"""
        )
        return set(
            db.execute(
                f"""SELECT daily_id, user_id, number FROM main.attempts
                JOIN old.attempts USING (daily_id, user_id, number, outcome) WHERE {_OPEN}"""
            )
        )
    return None


def _unused(database: Path, backup: Path) -> Path:
    """Returns the database's real path, unless a bot is using it."""
    if backup.resolve() == (database := database.resolve()):
        raise MaintenanceError(f"{backup} is the database itself: name a backup.")
    if os.path.exists(database):
        with suppress(files.DamagedFileError), files.alone_with(database):
            pass  # and closing it folds in whatever a crash left in the -wal file
    elif files.is_claimed(database.parent):
        raise MaintenanceError(f"{database} is gone, but still in use: stop the bot first.")
    return database


def _set_aside(database: Path) -> Path | None:
    names = (sidecar(database, f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(sidecar(name, p).exists() for p in PARTS))
    for part in PARTS:
        with suppress(FileNotFoundError):
            sidecar(database, part).rename(sidecar(kept, part))
    return kept if kept.exists() else None
