"""Everything that is stored about one user, to download or to delete.

Both follow the schema, and so take in every table with a `user_id` or a `game_id`.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from dataclasses import dataclass

from storage.database import Connection, Database, Row, Value

PAGE = 200
"""Games read or deleted at a time, so that nobody's press waits behind them."""

_COLUMNS = {
    "sqlite": """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' ORDER BY t.name, c.cid""",
    "postgres": """SELECT table_name, column_name FROM information_schema.columns
        WHERE table_schema = current_schema() ORDER BY table_name, ordinal_position""",
}

_CARDS = ("deal", "code", "winning_line", "findings")
"""Columns that could give away a card. Only a game's or a puzzle's are ever downloaded."""
_CLOSES_AT = """(
    SELECT d.closes_at FROM attempts a JOIN dailies d ON d.id = a.daily_id WHERE a.game_id = {}.id
)"""

IsSecret = Callable[[str, int | None], object]
"""Whether a game's cards are secret, by its state and, for a daily, its closing time."""


@dataclass(frozen=True)
class Section:
    name: str
    table: str
    fields: dict[str, str]
    """The SQL for each."""
    source: str
    """The user's rows, with the table as ``t``."""
    counter: str | None = None
    """The column to page by, in a table where a user can have many thousands of rows."""
    game: str | None = None
    """What `source` calls the game that each row is about."""


async def sections(db: Database) -> list[Section]:
    schema = await _schema(db)
    return [each for table in schema for each in _sections_of(table, schema[table])]


async def tables_of_users(db: Database) -> list[str]:
    return [table for table, columns in (await _schema(db)).items() if "user_id" in columns]


async def _schema(db: Database) -> dict[str, list[str]]:
    schema = defaultdict(list)
    for table, column in await db.run(_COLUMNS[db.dialect]):
        schema[table].append(column)
    return schema


def _sections_of(table: str, columns: list[str]) -> Iterator[Section]:
    fields = {name: f't."{name}"' for name in columns if name != "user_id"}
    if table == "admin_actions":  # without whoever else they name
        del fields["admin_id"], fields["member_id"]
        for name, column in (("taken", "admin_id"), ("received", "member_id")):
            yield Section(f"{table}_{name}", table, fields, f"{table} t WHERE {column} = $1")
        return
    game, counter = "t" if table == "games" else None, None
    if "user_id" in columns and "daily_id" in columns:
        fields = {"server_id": "d.server_id", "day": "d.day", **fields}
        source = "JOIN dailies d ON d.id = t.daily_id WHERE t.user_id = $1"
    elif "game_id" in columns:
        source = "JOIN games g ON g.id = t.game_id WHERE g.user_id = $1"
        game, counter = "g", "g.number"
    elif "user_id" in columns:
        source, counter = "WHERE t.user_id = $1", "t.number" if "number" in columns else None
    else:
        return
    if table == "puzzles":  # every card is in view, but a record would feed a solver
        fields["deal"] = "CASE WHEN t.solved IS NOT NULL THEN t.deal END"
    elif game is None:
        fields |= dict.fromkeys(fields.keys() & _CARDS, "NULL")
    yield Section(table, table, fields, f"{table} t {source}", counter, game)


async def pages(
    db: Connection, section: Section, user_id: int, is_secret: IsSecret
) -> AsyncIterator[list[dict[str, Value]]]:
    columns = [*section.fields.values()]
    if section.game:
        columns += [f"{section.game}.state", _CLOSES_AT.format(section.game)]
    query = f"SELECT {', '.join(columns)} FROM {section.source}"

    def shown(row: Row) -> dict[str, Value]:
        hidden = _CARDS if section.game and is_secret(*row[-2:]) else ()
        return {name: None if name in hidden else row[at] for at, name in enumerate(section.fields)}

    queries: list[tuple[str, tuple[int, ...]]] = [(f"{query} ORDER BY 1", ())]
    if counter := section.counter:
        ((last,),) = await db.run(f"SELECT MAX({counter}) FROM {section.source}", user_id)
        query += f" AND {counter} BETWEEN $2 AND $3 ORDER BY {counter}"
        queries = [(query, (at, at + PAGE - 1)) for at in range(0, (last or 0) + 1, PAGE)]
    for sql, span in queries:
        began = time.monotonic()
        rows = await db.run(sql, user_id, *span)
        yield list(map(shown, rows))
        if len(rows) == PAGE:
            await _give_way(began)


async def erase_old_games(db: Connection, user_id: int, now: int) -> None:
    """The bulk of a long history, which `erase` would otherwise delete in one transaction."""
    sql = f"""DELETE FROM games WHERE id IN (
        SELECT id FROM games g WHERE user_id = $1 AND is_current = 0
        AND COALESCE({_CLOSES_AT.format("g")}, 0) <= $2 LIMIT {PAGE}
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
    rows = await db.run("SELECT server_id FROM members WHERE user_id = $1 ORDER BY 1", user_id)
    return [server_id for (server_id,) in rows]


async def lock(tx: Connection, user_id: int) -> None:
    """Locks the player's row, so that nothing of theirs can begin until the deletion is over."""
    await tx.run("UPDATE players SET games_begun = games_begun WHERE user_id = $1", user_id)


async def erase(tx: Connection, user_id: int, tables: Iterable[str]) -> None:
    """Deletes the user's rows in these tables, and with them every row that refers to one."""
    for table in tables:
        await tx.run(f"DELETE FROM {table} WHERE user_id = $1", user_id)
