"""What a restored database needs, because Discord still shows what came after its backup."""

import secrets
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from storage.database import Database
from storage.maintenance.files import reading

_WITH_REVISIONS = {
    "sqlite": """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND c.name = 'revision'""",
    "postgres": """SELECT table_name FROM information_schema.columns
        WHERE table_schema = current_schema() AND column_name = 'revision'""",
}
_OPEN = "daily_id IN (SELECT id FROM dailies WHERE closed = 0)"


def _leap(table: str) -> str:
    """A button acts only on the revision that it names.

    By a fixed amount, restoring one backup twice would reach the same revisions twice.
    """
    return f'UPDATE "{table}" SET revision = revision + {2**32 + secrets.randbits(40)}'


async def retire_boards(db: Database) -> None:
    """For a database that was put back by other means, such as pg_restore."""
    async with db.transaction() as tx:
        for (table,) in await tx.run(_WITH_REVISIONS[db.dialect]):
            await tx.run(_leap(table))


def prepare(copy: Path, replaced: Path) -> None:
    """Retires the boards of `copy`, and adds the open dailies of `replaced`, if it can be read."""
    with closing(sqlite3.connect(copy)) as new:
        with new:
            for (table,) in new.execute(_WITH_REVISIONS["sqlite"]).fetchall():
                new.execute(_leap(table))
        with suppress(sqlite3.DatabaseError), reading(replaced) as old, new:
            _carry_over_today(old, new)


def _carry_over_today(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """So that the day gets no second deal or post, and nobody a second attempt at it."""
    columns = "id, server_id, number, day, closes_at, deal, winning_line"
    new.executemany(
        f"""INSERT OR IGNORE INTO dailies ({columns}) SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
        FROM servers WHERE id = ?2 AND NOT EXISTS (
            SELECT 1 FROM dailies WHERE server_id = ?2 AND (number >= ?3 OR day >= ?4)
        )""",
        old.execute(f"SELECT {columns} FROM dailies WHERE closed = 0"),
    )
    columns = "daily_id, server_id, channel_id, message_id, nonce, sent_at"
    new.executemany(
        f"""INSERT INTO posts ({columns}) SELECT ?1, ?2, ?3, ?4, ?5, ?6 FROM dailies WHERE id = ?1
        ON CONFLICT (daily_id) DO UPDATE SET channel_id = ?3, message_id = ?4, nonce = ?5""",
        old.execute(f"SELECT {columns} FROM posts WHERE {_OPEN}"),
    )
    new.executemany(
        """INSERT OR IGNORE INTO spent_attempts (daily_id, user_id) SELECT ?1, ?2
        FROM dailies WHERE id = ?1
        AND NOT EXISTS (SELECT 1 FROM attempts WHERE daily_id = ?1 AND user_id = ?2)""",
        old.execute(
            f"SELECT daily_id, user_id FROM attempts WHERE {_OPEN}"
            " UNION SELECT daily_id, user_id FROM spent_attempts"
        ),
    )
