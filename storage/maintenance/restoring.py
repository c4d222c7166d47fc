"""Restoring a backup, and squaring it with all that Discord and the players have seen since."""

import os
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from storage.backends.schema import apply_missing, connected
from storage.database import Database, Row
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
_CARRIED_OVER = {
    "servers": """id NOT IN (SELECT id FROM main.servers)
        AND id IN (SELECT server_id FROM old.dailies WHERE closed = 0)""",
    "dailies": """closed = 0 AND NOT EXISTS (SELECT 1 FROM main.dailies d
        WHERE d.server_id = o.server_id AND (d.number >= o.number OR d.day >= o.day))""",
    "posts": _OPEN,
    "spent_attempts": _OPEN,
    "role_grants": "server_id IN (SELECT id FROM main.servers)",
}
"""The rows of the replaced database that outlive a restore: the day gets no second deal, post or
attempts, and the roles that were given can be taken back."""


async def restore(backup: Path, database: Path, now: int) -> tuple[Contents, Path | None]:
    """Returns what was restored, and where the database that it replaced is now, if there was one.

    Raises `MaintenanceError`.
    """
    database = _unused(database, backup)
    with writing(database), verified_copy(backup, database, "name another backup") as (copy, found):
        async with connected(str(copy)) as db:
            await settle(db, now, carry_over=lambda: _carry_over(database, copy))
        _unused(database, backup)  # a supervisor may have started the bot meanwhile
        hand_over(copy, like=database if database.exists() else database.parent)
        kept = _set_aside(database)
        put_in_place(copy, database)
    return found, kept


async def settle(db: Database, now: int, carry_over: Callable[[], set[Row]] = set) -> None:
    """Keeps a restored database from doing again what may have been done since its backup.

    `carry_over` adds what is known of that time, and returns the attempts that may go on.
    """
    async with db.migration() as tx:
        await apply_missing(tx, db.dialect)
    still_open = carry_over()
    # A button acts only on the revision that it names. All tables leap alike, since one's revision
    # may refer to another's, and at random, since one backup may be restored twice.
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
        for *attempt, game_id, score in await tx.run(
            """SELECT daily_id, user_id, a.number, game_id, score FROM attempts a JOIN dailies d
            ON d.id = daily_id WHERE outcome IN ('granted', 'playing') AND closes_at > $1""",
            now,
        ):
            if tuple(attempt) in still_open:
                continue
            await tx.run(
                """DELETE FROM attempts
                WHERE (daily_id, user_id, number) = ($1, $2, $3) AND outcome = 'granted'""",
                *attempt,
            )
            # The attempt itself is ranked at this score when its day closes.
            await tx.run(
                """UPDATE games SET state = 'resigned', score = $2, ended_at = $3
                WHERE id = $1 AND state IN ('playing', 'waiting')""",
                *(game_id, score, now),
            )


def _carry_over(replaced: Path, copy: Path) -> set[Row]:
    """Takes what it can read of `replaced`. Returns the attempts that stand there as in `copy`."""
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
            SET steps = o.steps, score = o.score, ended_at = o.ended_at,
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
    return set()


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
