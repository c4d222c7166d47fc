"""What a restored database needs, because Discord still shows what came after its backup."""

import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from storage.database import Database, Row
from storage.games import RESTORE_STEP
from storage.maintenance.files import reading

_WITH_REVISIONS = {
    "sqlite": """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND c.name = 'revision'""",
    "postgres": """SELECT table_name FROM information_schema.columns
        WHERE table_schema = current_schema() AND column_name = 'revision'""",
}
_OPEN = "daily_id IN (SELECT id FROM dailies WHERE closed = 0)"


def _leaps(tables: Iterable[Row]) -> list[str]:
    """A button acts only on the revision that it names.

    All tables leap alike, since one's revision may refer to another's. By a fixed amount,
    restoring one backup twice would reach the same revisions twice.
    """
    leap = RESTORE_STEP * (1 + secrets.randbits(20))
    return [f'UPDATE "{table}" SET revision = revision + {leap}' for (table,) in tables]


async def retire_boards(db: Database) -> None:
    """For a database that was put back by other means, such as pg_restore."""
    async with db.transaction() as tx:
        for statement in _leaps(await tx.run(_WITH_REVISIONS[db.dialect])):
            await tx.run(statement)


def prepare(copy: Path, replaced: Path) -> None:
    """Retires the boards of `copy`, and adds the open dailies of `replaced`, if it can be read."""
    with closing(sqlite3.connect(copy)) as new:
        with new:
            for statement in _leaps(new.execute(_WITH_REVISIONS["sqlite"])):
                new.execute(statement)
        with suppress(sqlite3.DatabaseError), reading(replaced) as old, new:
            _carry_over_today(old, new)


def _carry_over_today(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """So that the day gets no second deal or post, and nobody a second attempt at it."""
    has_open_daily = "id IN (SELECT server_id FROM dailies WHERE closed = 0)"
    _copy(old, new, "servers", has_open_daily, "NOT EXISTS (SELECT 1 FROM servers WHERE id = :id)")
    is_latest = """NOT EXISTS (
        SELECT 1 FROM dailies WHERE server_id = :server_id AND (number >= :number OR day >= :day)
    )"""
    _copy(old, new, "dailies", "closed = 0", is_latest)
    _copy(old, new, "posts", _OPEN, "EXISTS (SELECT 1 FROM dailies WHERE id = :daily_id)")
    new.executemany(
        """INSERT OR IGNORE INTO spent_attempts (daily_id, user_id) SELECT ?1, ?2
        FROM dailies WHERE id = ?1
        AND NOT EXISTS (SELECT 1 FROM attempts WHERE daily_id = ?1 AND user_id = ?2)""",
        old.execute(
            f"SELECT daily_id, user_id FROM attempts WHERE {_OPEN}"
            " UNION SELECT daily_id, user_id FROM spent_attempts"
        ),
    )


def _copy(
    old: sqlite3.Connection, new: sqlite3.Connection, table: str, which: str, if_there: str
) -> None:
    """With the columns that both have, since a backup may be of an earlier format."""
    rows = old.execute(f"SELECT * FROM {table} WHERE {which}")
    names = [column[0] for column in rows.description]
    known = [column[0] for column in new.execute(f"SELECT * FROM {table} LIMIT 0").description]
    shared = [name for name in names if name in known]
    new.executemany(
        f"INSERT OR REPLACE INTO {table} ({', '.join(shared)})"
        f" SELECT :{', :'.join(shared)} WHERE {if_there}",
        (dict(zip(names, row, strict=True)) for row in rows),
    )
