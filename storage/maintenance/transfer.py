"""Copying every row of a SQLite database into an empty PostgreSQL."""

import hashlib
import sqlite3
from collections.abc import Iterable
from graphlib import TopologicalSorter
from itertools import chain, count
from pathlib import Path

from storage.backends.schema import MIGRATIONS, apply_missing, connected, format_version
from storage.database import Connection, Row
from storage.maintenance.files import MaintenanceError, alone_with, tables, verify
from storage.servers import NO_SERVER

BATCH = 500
"""Rows in memory at a time. PostgreSQL takes 32,767 values in one statement."""


async def transfer(source: Path, url: str) -> dict[str, int]:
    """Returns how many rows each table has. It is one transaction, committed only once verified.

    Raises `MaintenanceError`, and `UnavailableError` or `UnusableError` about the target.
    """
    with alone_with(source) as origin:
        if verify(origin, source).version < len(MIGRATIONS):
            raise MaintenanceError(
                f"{source} has an earlier format: start and stop the bot once, which upgrades it."
            )
        names = parents_first(origin)
        async with connected(url) as target:
            await format_version(target)  # refuses another program's database
            async with target.migration() as tx:
                await apply_missing(tx, target.dialect)
                await _make_room(tx, names, source)
                return {name: await _copy(origin, tx, name) for name in names}


def parents_first(origin: sqlite3.Connection) -> list[str]:
    """Orders the tables by asking the file itself, so that no new one can be forgotten."""
    query = 'SELECT "table" FROM pragma_foreign_key_list(?1) WHERE "table" <> ?1'
    parents = {
        name: {parent for (parent,) in origin.execute(query, [name])}
        for name in tables(origin)
        if name != "migrations"
    }
    return list(TopologicalSorter(parents).static_order())


async def _make_room(tx: Connection, names: list[str], source: Path) -> None:
    rows = await tx.run("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
    if odd := sorted({name for (name,) in rows} ^ {*names, "migrations"}):
        raise MaintenanceError(
            f"Only one of {source} and the target has the table {odd[0]}: "
            "if it is not Oddeven's, drop it first."
        )
    await tx.run(f"LOCK TABLE {', '.join(names)}")
    for name, others in (("players", ""), ("servers", f" WHERE id <> {NO_SERVER}")):
        if await tx.run(f"SELECT 1 FROM {name}{others} LIMIT 1"):
            raise MaintenanceError(
                f"The target already has data (in {name}): name an empty database."
            )
    # What is left was put there by a migration or a start, and the source has its own.
    await tx.run(f"TRUNCATE {', '.join(names)}")


async def _copy(origin: sqlite3.Connection, tx: Connection, name: str) -> int:
    cursor = origin.execute(f"SELECT * FROM {name}")
    columns = ", ".join(f'"{column[0]}"' for column in cursor.description)
    total = difference = 0
    while rows := cursor.fetchmany(BATCH):
        await _insert(tx, name, columns, rows)
        total += len(rows)
        difference += _fingerprint(rows)
    await tx.run(f"DECLARE copy_of_{name} CURSOR FOR SELECT {columns} FROM {name}")
    while copies := await tx.run(f"FETCH {BATCH} FROM copy_of_{name}"):
        difference -= _fingerprint(copies)
    if difference:
        raise MaintenanceError(
            f"The copy of {name} differs from the original, so nothing was kept: "
            "try again with a new, empty UTF8 database."
        )
    return total


async def _insert(tx: Connection, name: str, columns: str, rows: list[Row]) -> None:
    numbers = count(1)
    places = ", ".join("(" + ", ".join(f"${next(numbers)}" for _ in row) + ")" for row in rows)
    try:
        await tx.run(f"INSERT INTO {name} ({columns}) VALUES {places}", *chain(*rows))
    except Exception as error:
        # Data, constraint and column errors. SQLite lets a damaged row hold any kind of value.
        if not str(getattr(error, "sqlstate", "")).startswith(("22", "23", "42")):
            raise
        raise MaintenanceError(
            f"PostgreSQL refuses a row of {name} ({str(error).splitlines()[0]}), so nothing was "
            "copied: mend or delete that row, and try again."
        ) from error


def _fingerprint(rows: Iterable[Row]) -> int:
    """Sums the rows' hashes, because the two databases may give them in different orders."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in rows)
