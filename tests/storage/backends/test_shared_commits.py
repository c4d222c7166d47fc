"""On SQLite, writes that have to queue share a commit."""

import asyncio
import sqlite3

import pytest

from storage.backends.sqlite import Sqlite
from storage.database import UnavailableError


@pytest.fixture
async def db(tmp_path):
    database = Sqlite(tmp_path / "numbers.db")
    await database.run("CREATE TABLE numbers (n INTEGER PRIMARY KEY, padding BLOB)")
    yield database
    await database.close()


async def stored(db):
    return [n for (n,) in await db.run("SELECT n FROM numbers ORDER BY n")]


def insert(connection, n):
    return connection.run("INSERT INTO numbers (n) VALUES ($1)", n)


async def test_a_queued_write_returns_only_once_it_is_committed(db):
    async def write_and_read(n):
        await insert(db, n)
        assert n in await stored(db)

    await asyncio.gather(*map(write_and_read, range(30)))


async def test_a_write_that_fails_takes_no_other_with_it(db):
    async def half_done():
        async with db.transaction() as tx:
            await insert(tx, 2)
            await insert(tx, 1)

    writes = insert(db, 0), insert(db, 1), half_done(), insert(db, 1), insert(db, 3)
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    failed = [isinstance(outcome, sqlite3.IntegrityError) for outcome in outcomes]
    assert failed == [False, False, True, True, False]
    assert await stored(db) == [0, 1, 3]


async def test_a_cancelled_transaction_is_undone_and_holds_up_no_other(db):
    begun = asyncio.Event()

    async def stall(n):
        async with db.transaction() as tx:
            await insert(tx, n)
            begun.set()
            await asyncio.Event().wait()

    writes = insert(db, 0), stall(1), stall(2), insert(db, 3)
    first, under_way, waiting, last = map(asyncio.create_task, writes)
    await begun.wait()
    waiting.cancel()
    under_way.cancel()
    await asyncio.gather(first, last)
    assert await stored(db) == [0, 3]


async def test_when_the_disk_fills_no_write_of_the_batch_is_reported_saved(db):
    await db.run("PRAGMA max_page_count = 10")
    too_large = db.run("INSERT INTO numbers VALUES (2, zeroblob(1000000))")
    writes = insert(db, 0), insert(db, 1), too_large, insert(db, 3)
    _, *outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert all(isinstance(outcome, UnavailableError) for outcome in outcomes)
    await insert(db, 4)
    assert await stored(db) == [0, 4]
