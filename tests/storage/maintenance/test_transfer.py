import sqlite3
from contextlib import closing

import pytest

from storage.backends.schema import MIGRATIONS, connected, format_version, open_database
from storage.maintenance import transfer as module
from storage.maintenance.files import MaintenanceError
from storage.maintenance.transfer import transfer
from tests.storage.snapshots import LATEST, assert_holds, copy_snapshot, rows_in

NOWHERE = "postgresql://127.0.0.1:1/none"


@pytest.fixture
def source(sqlite_url):
    return copy_snapshot(LATEST, sqlite_url)


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def tables_at(url):
    async with connected(url) as db:
        return await db.tables()


async def test_every_row_of_every_table_arrives(source, postgres_url, monkeypatch):
    monkeypatch.setattr(module, "BATCH", 2)
    rows, before = rows_in(source), source.read_bytes()
    counts = await transfer(source, postgres_url)
    assert counts == {name: len(rows[name]) for name in rows if name != "migrations"}
    async with connected(postgres_url) as db:
        assert await format_version(db) == LATEST
        await assert_holds(db, rows)
    assert source.read_bytes() == before


async def test_a_target_that_is_set_up_but_unused_counts_as_empty(source, postgres_url):
    await (await open_database(postgres_url)).close()
    change(source, "UPDATE servers SET changes = 5 WHERE id = 0")
    await transfer(source, postgres_url)
    async with connected(postgres_url) as db:
        await assert_holds(db, rows_in(source))


@pytest.mark.parametrize("table", ["players", "servers"])
async def test_a_target_with_data_is_refused_untouched(source, postgres_url, table):
    db = await open_database(postgres_url, MIGRATIONS[:1])
    try:
        await db.run(f"INSERT INTO {table} VALUES (7)")
        with pytest.raises(MaintenanceError, match=rf"already has data \(in {table}\)"):
            await transfer(source, postgres_url)
        assert await format_version(db) == 1
        assert not await db.run("SELECT * FROM games")
    finally:
        await db.close()


async def test_a_source_in_use_is_refused(source):
    db = await open_database(str(source))
    try:
        with pytest.raises(MaintenanceError, match="in use: stop the bot"):
            await transfer(source, NOWHERE)
    finally:
        await db.close()


async def test_a_missing_source_is_refused_and_not_created(tmp_path):
    with pytest.raises(MaintenanceError, match="There is no file"):
        await transfer(tmp_path / "none.db", NOWHERE)
    assert not list(tmp_path.iterdir())


async def test_a_source_of_an_earlier_format_is_refused(sqlite_url):
    with pytest.raises(MaintenanceError, match="start and stop the bot once"):
        await transfer(copy_snapshot(1, sqlite_url), NOWHERE)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE notes (text TEXT)", "has the table notes"),
        ("UPDATE totals SET points = 'many'", "refuses a row of totals"),
        ("UPDATE members SET name = 'a' || char(0)", "refuses a row of members"),
        ("ALTER TABLE posts ADD COLUMN colour TEXT", "refuses a row of posts"),
    ],
)
async def test_what_cannot_be_copied_leaves_the_target_empty(source, postgres_url, script, cause):
    change(source, script)
    with pytest.raises(MaintenanceError, match=cause):
        await transfer(source, postgres_url)
    assert await tables_at(postgres_url) == set()


async def test_a_copy_that_differs_in_one_value_is_taken_back(source, postgres_url, monkeypatch):
    insert = module._insert

    async def garble(tx, name, columns, rows):
        await insert(tx, name, columns, rows)
        await tx.run("UPDATE members SET name = 'Eve'")

    monkeypatch.setattr(module, "_insert", garble)
    with pytest.raises(MaintenanceError, match="copy of members differs"):
        await transfer(source, postgres_url)
    assert await tables_at(postgres_url) == set()
