"""What a restored SQLite database takes from the one that it replaces.

The day gets no second deal, post or attempts, no racer gets a second run, and the roles that were
given can be taken back.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from storage.database import Row

_OPEN = "daily_id IN (SELECT id FROM old.dailies WHERE closed = 0 INTERSECT SELECT id FROM dailies)"
_UNDER_WAY = "(SELECT game_id FROM main.attempts WHERE outcome = 'playing')"
_KNOWN_SERVER = "server_id IN (SELECT id FROM main.servers)"
_KNOWN_RACE = "race_id IN (SELECT id FROM main.races)"
_RACER = f"user_id IN (SELECT user_id FROM old.race_runs WHERE {_KNOWN_RACE})"

_OF_THE_DAY = {
    "servers": """id NOT IN (SELECT id FROM main.servers)
        AND id IN (SELECT server_id FROM old.dailies WHERE closed = 0)""",
    "dailies": """closed = 0 AND NOT EXISTS (SELECT 1 FROM main.dailies d
        WHERE d.server_id = o.server_id AND (d.number >= o.number OR d.day >= o.day))""",
    "posts": _OPEN,
    "spent_attempts": _OPEN,
    "role_grants": _KNOWN_SERVER,
    "deal_codes": f"code IN (SELECT code FROM old.games WHERE id IN {_UNDER_WAY})",
}
_OF_RACES = {
    "races": _KNOWN_SERVER,
    "players": f"{_RACER} AND user_id NOT IN (SELECT user_id FROM main.players)",
    "members": f"""{_RACER} AND {_KNOWN_SERVER}
        AND (server_id, user_id) NOT IN (SELECT server_id, user_id FROM main.members)""",
    "race_seats": _KNOWN_RACE,
    "race_runs": _KNOWN_RACE,
    "race_results": _KNOWN_RACE,
    "race_totals": "user_id IN (SELECT user_id FROM main.players)",
    "public_messages": "subject_id IN (SELECT id FROM main.races)",
}
"""Each table, with the condition on the rows that are taken."""


@dataclass(frozen=True)
class Since:
    """What is known of the time since a backup."""

    outcomes: Mapping[Row, str] = field(default_factory=dict)
    """What became of the attempts that had not ended, by daily, user and number."""
    has_races: bool = False


def carry_over(replaced: Path, copy: Path) -> Since:
    """Takes nothing if `replaced` can't be read."""
    db = sqlite3.connect(copy.as_uri(), uri=True)
    with suppress(sqlite3.DatabaseError), closing(db), db:
        db.execute("ATTACH ? AS old", [f"{replaced.as_uri()}?mode=rw"])
        has_races = bool(_shared_columns(db, "race_results"))
        for table, which in (_OF_THE_DAY | (_OF_RACES if has_races else {})).items():
            if names := _shared_columns(db, table):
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
            f"""UPDATE main.games AS g
            SET steps = o.steps, score = o.score, ended_at = o.ended_at, aided = o.aided,
                code = o.code, state = IIF(o.ended_at IS NULL, g.state, o.state)
            FROM old.games o
            WHERE o.id = g.id AND g.state IN ('playing', 'waiting') AND g.id IN {_UNDER_WAY}"""
        )
        rows = db.execute(
            """SELECT daily_id, user_id, number, o.outcome FROM main.attempts a
            JOIN old.attempts o USING (daily_id, user_id, number)
            WHERE a.outcome IN ('granted', 'playing')"""
        )
        return Since({row[:3]: row[3] for row in rows}, has_races)
    return Since()


def _shared_columns(db: sqlite3.Connection, table: str) -> str:
    """The replaced database may have an earlier format."""
    sql = """SELECT name FROM pragma_table_info(?1, 'main')
        INTERSECT SELECT name FROM pragma_table_info(?1, 'old')"""
    return ", ".join(name for (name,) in db.execute(sql, [table]))
