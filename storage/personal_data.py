"""Everything that is stored about one user, to download or to delete.

The download follows the schema: it has every column of every table with a `user_id` or a `game_id`.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass

from storage.database import Connection, Database, Value

PAGE = 200
"""Games read or deleted at a time, so that nobody's press waits behind them."""

_COLUMNS = {
    "sqlite": """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' ORDER BY t.name, c.cid""",
    "postgres": """SELECT table_name, column_name FROM information_schema.columns
        WHERE table_schema = current_schema() ORDER BY table_name, ordinal_position""",
}
SECTION_NAMES = {
    "players": "settings",
    "attempts": "daily_attempts",
    "spent_attempts": "dailies_tried_before_deleting",
    "members": "servers",
    "totals": "leaderboard_totals",
    "exclusions": "hidden_from_leaderboards",
}
"""Other tables go by their own names."""

_CARDS = ("deal", "code", "winning_line", "findings")
"""Columns that could give away a card."""
_IN_AN_OPEN_DAILY = """EXISTS (
    SELECT 1 FROM attempts a JOIN dailies d ON d.id = a.daily_id
    WHERE a.game_id = {game}.id AND d.closes_at > {now}
)"""
_SECRET_GAME = f"{{game}}.state = 'playing' OR {_IN_AN_OPEN_DAILY}"
_SECRET_WHILE = {"games": _SECRET_GAME.replace("{game}", "t"), "puzzles": "t.solved IS NULL"}


@dataclass(frozen=True)
class Section:
    name: str
    table: str
    fields: dict[str, str]
    """The SQL for each."""
    source: str
    """The user's rows, with the table as ``t``."""
    counter: str | None = None
    """What numbers the user's rows, in a table where they can run to many thousands."""


async def sections(db: Database, now: int) -> list[Section]:
    schema = defaultdict(list)
    for table, column in await db.run(_COLUMNS[db.dialect]):
        schema[table].append(column)
    return [each for table in schema for each in _sections_of(table, schema[table], now)]


def _sections_of(table: str, columns: list[str], now: int) -> Iterator[Section]:
    fields = {name: f't."{name}"' for name in columns if name != "user_id"}
    if table == "admin_actions":  # without whoever else they name
        del fields["admin_id"], fields["member_id"]
        for name, column in (("taken", "admin_id"), ("received", "member_id")):
            yield Section(f"{table}_{name}", table, fields, f"{table} t WHERE {column} = $1")
        return
    secret, counter = _SECRET_WHILE.get(table, "1 = 1"), None
    if "user_id" in columns and "daily_id" in columns:
        fields = {"server_id": "d.server_id", "day": "d.day", **fields}
        source = "JOIN dailies d ON d.id = t.daily_id WHERE t.user_id = $1"
    elif "game_id" in columns:
        source = "JOIN games g ON g.id = t.game_id WHERE g.user_id = $1"
        secret, counter = _SECRET_GAME, "g.number"
    elif "user_id" in columns:
        source, counter = "WHERE t.user_id = $1", "t.number" if "number" in columns else None
    else:
        return
    for name in fields.keys() & _CARDS:
        fields[name] = f"CASE WHEN {secret.format(game='g', now=now)} THEN NULL ELSE t.{name} END"
    yield Section(SECTION_NAMES.get(table, table), table, fields, f"{table} t {source}", counter)


async def pages(
    db: Connection, section: Section, user_id: int
) -> AsyncIterator[list[dict[str, Value]]]:
    query = f"SELECT {', '.join(section.fields.values())} FROM {section.source}"
    queries: list[tuple[str, tuple[int, ...]]] = [(f"{query} ORDER BY 1", ())]
    if counter := section.counter:
        ((last,),) = await db.run(f"SELECT MAX({counter}) FROM {section.source}", user_id)
        query += f" AND {counter} BETWEEN $2 AND $3 ORDER BY {counter}"
        queries = [(query, (at, at + PAGE - 1)) for at in range(0, (last or 0) + 1, PAGE)]
    for sql, span in queries:
        began = time.monotonic()
        rows = await db.run(sql, user_id, *span)
        yield [dict(zip(section.fields, row, strict=True)) for row in rows]
        if len(rows) == PAGE:
            await _give_way(began)


async def erase_old_games(db: Connection, user_id: int, now: int) -> None:
    """The bulk of a long history, which `erase` would otherwise delete in one transaction."""
    sql = f"""DELETE FROM games WHERE id IN (
        SELECT id FROM games g WHERE user_id = $1 AND is_current = 0
        AND NOT {_IN_AN_OPEN_DAILY.format(game="g", now="$2")} LIMIT {PAGE}
    ) RETURNING id"""
    while True:
        began = time.monotonic()
        if len(await db.run(sql, user_id, now)) < PAGE:
            return
        await _give_way(began)


async def _give_way(began: float) -> None:
    """Rests as long as a page took, so that a busy bot has half its time for presses."""
    await asyncio.sleep(min(time.monotonic() - began, 0.25))


async def servers_showing(db: Connection, user_id: int) -> list[int]:
    rows = await db.run("SELECT server_id FROM members WHERE user_id = $1", user_id)
    return [server_id for (server_id,) in rows]


async def erase(tx: Connection, user_id: int, now: int) -> None:
    """Deletes it all, but for what keeps the competition fair: exclusions and spent attempts."""
    # Takes the player's row first, so that no attempt can begin unnoticed in between.
    await tx.run("UPDATE players SET games_begun = games_begun WHERE user_id = $1", user_id)
    await tx.run(
        """INSERT INTO spent_attempts
        SELECT DISTINCT daily_id, user_id FROM attempts JOIN dailies ON id = daily_id
        WHERE user_id = $1 AND closes_at > $2 ON CONFLICT DO NOTHING""",
        user_id,
        now,
    )
    await tx.run("DELETE FROM players WHERE user_id = $1", user_id)
    await tx.run("UPDATE admin_actions SET admin_id = NULL WHERE admin_id = $1", user_id)
    await tx.run("UPDATE admin_actions SET member_id = NULL WHERE member_id = $1", user_id)
