import asyncio
import logging
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.core.app import App
from bot.daily import entry
from bot.host.features import OWN_DATA
from bot.play import moves
from bot.practice import ratings
from storage import games
from storage.backends import postgres, schema
from storage.backends.schema import (
    MIGRATIONS,
    connected,
    format_version,
    is_postgres,
    open_database,
    read_steps,
)
from storage.database import UnusableError
from storage.games import State
from storage.maintenance.transfer import parents_first
from tests.recorded import WON
from tests.storage.snapshots import (
    ANN,
    BOB,
    BOBS_MOVES,
    FORMATS,
    LATEST,
    NOW,
    assert_holds,
    copy_snapshot,
    rows_in,
)

# Waits for a line before it opens the database, so that several can be let go together.
STARTER = """
import asyncio, logging, sys
from storage.backends.schema import open_database

async def main():
    print(flush=True)
    input()
    await (await open_database(sys.argv[1])).close()

logging.basicConfig(level="INFO")
asyncio.run(main())
"""


@pytest.fixture
def install(database_url, tmp_path):
    """Puts a snapshot in the database, and returns its rows."""

    async def install(version):
        rows = rows_in(copy := copy_snapshot(version, tmp_path / "snapshot" / "copy.db"))
        if not is_postgres(database_url):
            copy_snapshot(version, database_url)
            return rows
        db = await open_database(database_url, MIGRATIONS[:version])
        with closing(sqlite3.connect(copy)) as connection:
            names = parents_first(connection)
        await db.run(f"TRUNCATE {', '.join(names)}")
        for name in names:
            for row in rows[name]:
                places = ", ".join(f"${number + 1}" for number in range(len(row)))
                insert = f"INSERT INTO {name} ({', '.join(row)}) VALUES ({places})"
                await db.run(insert, *row.values())
        await db.close()
        return rows

    return install


def test_every_format_before_the_latest_has_a_snapshot():
    assert set(range(1, LATEST)) <= set(FORMATS)


@pytest.mark.parametrize("version", FORMATS)
def test_a_snapshot_has_rows_in_every_table(version, sqlite_url):
    rows = rows_in(copy_snapshot(version, sqlite_url))
    assert [name for name in rows if not rows[name]] == []
    assert len(rows["migrations"]) == version


@pytest.mark.parametrize("version", FORMATS)
async def test_an_upgraded_database_has_the_same_schema_as_a_new_one(version, tmp_path):
    """This fails if a released migration is edited."""
    schemas = []
    rows = rows_in(old := copy_snapshot(version, tmp_path / "old.db"))
    for path in (old, tmp_path / "new.db"):
        db = await open_database(str(path))
        schemas.append(await db.run("SELECT name, sql FROM sqlite_master ORDER BY name"))
        await db.close()
    assert schemas[0] == schemas[1]
    async with connected(str(old)) as db:
        await assert_holds(db, rows)


@pytest.mark.parametrize("version", FORMATS)
async def test_every_format_keeps_its_rows_and_plays_on(version, install, database_url, workers):
    rows = await install(version)
    db = await open_database(database_url)
    try:
        assert await format_version(db) == LATEST
        await assert_holds(db, rows)
        app = App(db, workers=workers, now=lambda: NOW, wake_keeper=lambda: None, own_data=OWN_DATA)
        won = await games.current(db, ANN.user_id)
        assert (won.state, won.game.moves) == (State.WON, WON.moves)
        await moves.command(app, BOB, WON.moves[BOBS_MOVES])
        assert (await games.current(db, BOB.user_id)).game.moves == WON.moves[: BOBS_MOVES + 1]
        await entry.enter(app, ANN)
        assert (await games.current(db, ANN.user_id)).daily
    finally:
        await db.close()


async def test_sqlite_is_backed_up_before_it_is_migrated(sqlite_url):
    rows = rows_in(copy_snapshot(1, sqlite_url))
    await (await open_database(sqlite_url)).close()
    assert rows_in(f"{sqlite_url}.v1.bak") == rows
    async with connected(sqlite_url) as db:
        await assert_holds(db, rows)


async def test_no_backup_is_made_when_there_is_nothing_to_keep_or_to_migrate(sqlite_url, tmp_path):
    for _ in range(2):
        await (await open_database(sqlite_url)).close()
    assert [file.name for file in tmp_path.iterdir()] == ["oddeven.db"]


async def test_no_migration_runs_if_the_backup_cannot_be_written(sqlite_url, tmp_path):
    rows = rows_in(copy_snapshot(1, sqlite_url))
    (tmp_path / "oddeven.db.v1.bak").mkdir()
    with pytest.raises(UnusableError, match="no backup could be written"):
        await open_database(sqlite_url)
    assert rows_in(sqlite_url) == rows


async def test_a_slower_process_does_not_overwrite_the_backup_with_the_new_format(
    sqlite_url, monkeypatch
):
    rows = rows_in(copy_snapshot(1, sqlite_url))

    async def overtaken(database):
        version = await format_version(database)
        monkeypatch.setattr(schema, "format_version", format_version)
        await (await open_database(sqlite_url)).close()
        return version

    monkeypatch.setattr(schema, "format_version", overtaken)
    await (await open_database(sqlite_url)).close()
    assert rows_in(f"{sqlite_url}.v1.bak") == rows
    async with connected(sqlite_url) as db:
        await assert_holds(db, rows)


async def test_a_start_waits_for_a_process_that_is_opening_the_same_file(sqlite_url):
    other = sqlite3.connect(copy_snapshot(LATEST, sqlite_url), isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    asyncio.get_running_loop().call_later(0.2, other.close)
    db = await open_database(sqlite_url)
    try:
        assert await db.run("SELECT journal_mode FROM pragma_journal_mode") == [("wal",)]
    finally:
        await db.close()


@pytest.mark.parametrize("engine", ["postgres"])
async def test_postgres_says_that_only_a_dump_can_take_an_upgrade_back(
    install, database_url, caplog
):
    rows = await install(1)
    with caplog.at_level(logging.WARNING):
        await (await open_database(database_url)).close()
    assert "pg_dump" in caplog.text
    async with connected(database_url) as db:
        await assert_holds(db, rows)


async def test_a_later_format_is_refused_untouched(install, database_url):
    rows = await install(LATEST)
    with pytest.raises(UnusableError, match=f"format {LATEST}, from a later Oddeven"):
        await open_database(database_url, MIGRATIONS[:-1])
    async with connected(database_url) as db:
        assert await format_version(db) == LATEST
        await assert_holds(db, rows)


async def test_another_programs_database_is_refused_untouched(database_url):
    async with connected(database_url) as db:
        await db.run("CREATE TABLE recipes (name TEXT)")
        with pytest.raises(UnusableError, match="another program's tables"):
            await open_database(database_url)
        assert await db.tables() == {"recipes"}


async def test_a_failed_migration_takes_back_those_that_ran_with_it(install, database_url):
    rows = await install(1)
    broken = "DELETE FROM games; CREATE TABLE extra (id BIGINT); SELECT * FROM nowhere"
    with pytest.raises(UnusableError, match=r"nowhere.*is as it was"):
        await open_database(database_url, [*MIGRATIONS, {"broken.sql": broken}])
    async with connected(database_url) as db:
        assert await format_version(db) == 1
        assert await db.tables() == set(rows)
        await assert_holds(db, rows)


async def test_a_migration_may_take_longer_than_any_other_statement(postgres_url):
    slow = {"slow.sql": f"SELECT pg_sleep({postgres.PATIENCE_SECONDS + 0.5})"}
    await (await open_database(postgres_url, [slow])).close()
    async with connected(postgres_url) as db:
        assert await format_version(db) == 1


async def test_a_step_is_its_files_for_this_database_in_name_order(install, database_url, tmp_path):
    rows = await install(2)
    scripts = {
        "001_c.sql": "INSERT INTO notes VALUES ('a; b -- c'); -- it's last; really",
        "001_b.sqlite.sql": "INSERT INTO notes VALUES ('sqlite');",
        "001_b.postgres.sql": "INSERT INTO notes VALUES ('postgres');",
        "001_a.sql": "-- First; then the rest.\nCREATE TABLE notes (note TEXT);\n",
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(script)
    await (await open_database(database_url, MIGRATIONS[:2] + read_steps(tmp_path))).close()
    async with connected(database_url) as db:
        assert await format_version(db) == 3
        await assert_holds(db, rows | {"notes": [{"note": db.dialect}, {"note": "a; b -- c"}]})


async def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(sqlite_url):
    rows = rows_in(copy_snapshot(2, sqlite_url))
    rebuild = """
        CREATE TABLE rebuilt (
            id BIGINT PRIMARY KEY, server_id BIGINT REFERENCES servers ON DELETE CASCADE,
            number INTEGER, day TEXT, closes_at BIGINT, closed INTEGER, deal TEXT, winning_line TEXT
        );
        INSERT INTO rebuilt SELECT * FROM dailies;
        DROP TABLE dailies;
        ALTER TABLE rebuilt RENAME TO dailies;
    """
    db = await open_database(sqlite_url, [*MIGRATIONS[:2], {"rebuild.sql": rebuild}])
    try:
        assert rows["attempts"]
        await assert_holds(db, rows)
        await db.run("DELETE FROM dailies")
        assert not await db.run("SELECT * FROM attempts"), "foreign keys are on again"
    finally:
        await db.close()


async def test_a_step_that_would_leave_orphans_is_taken_back(sqlite_url):
    rows = rows_in(copy_snapshot(2, sqlite_url))
    with pytest.raises(UnusableError, match="refer to missing ones"):
        await open_database(sqlite_url, [*MIGRATIONS, {"careless.sql": "DELETE FROM dailies"}])
    assert rows_in(sqlite_url) == rows


async def test_an_orphan_that_was_there_before_does_not_stop_an_upgrade(sqlite_url):
    with closing(sqlite3.connect(copy_snapshot(1, sqlite_url), isolation_level=None)) as connection:
        connection.execute("DELETE FROM players WHERE user_id = ?", [ANN.user_id])
    rows = rows_in(sqlite_url)
    await (await open_database(sqlite_url)).close()
    async with connected(sqlite_url) as db:
        await assert_holds(db, rows)


@pytest.mark.parametrize("version", [0, 1])
async def test_processes_that_start_together_migrate_once(version, install, database_url):
    rows = await install(version) if version else {}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    processes = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", STARTER, database_url, **pipes)
        for _ in range(3)
    ]
    for process in processes:
        await process.stdout.readline()
    outputs = await asyncio.gather(*(process.communicate(b"\n") for process in processes))
    log = "".join(errors.decode() for _, errors in outputs)
    assert [process.returncode for process in processes] == [0, 0, 0], log
    assert log.count("Applied database migration") == LATEST - version
    async with connected(database_url) as db:
        await assert_holds(db, rows)


async def test_a_rating_of_format_4_keeps_its_number_and_is_unsure_again(install, database_url):
    await install(4)
    async with connected(database_url) as db:
        await db.run("UPDATE learners SET rating = 2100, deviation = 60")
    await (await open_database(database_url)).close()
    async with connected(database_url) as db:
        assert set(map(tuple, await db.run("SELECT rating, deviation FROM learners"))) == {
            (2100, ratings.FIRST.deviation)
        }
