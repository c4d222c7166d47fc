"""What the health check finds out about a SQLite file, and what is left in it of deleted rows."""

import os
from pathlib import Path

import pytest

from storage.backends.schema import open_database
from storage.database import UnavailableError, UnusableError
from storage.maintenance.backups import back_up
from storage.maintenance.files import reading
from tests.loopback import until
from tests.storage.raw_files import DELETES_AN_OPEN_FILE


@pytest.fixture
async def sqlite(sqlite_url):
    database = await open_database(sqlite_url)
    await database.probe()
    yield database
    await database.close()


async def test_a_sound_database_passes_the_probe(db):
    await db.probe()
    assert await db.run("SELECT changes FROM servers")


@DELETES_AN_OPEN_FILE
@pytest.mark.parametrize("part", ["", "-wal"])
async def test_nothing_is_written_once_a_file_is_gone_and_the_rest_is_rescued(sqlite, part):
    await sqlite.run("INSERT INTO players (user_id) VALUES (1)")
    os.unlink(f"{sqlite.path}{part}")
    with pytest.raises(UnavailableError, match="deleted or replaced"):
        await sqlite.run("INSERT INTO players (user_id) VALUES (2)")
    (rescued,) = sqlite.path.parent.glob("*.rescued-*")
    with reading(rescued) as copy:
        assert copy.execute("SELECT user_id FROM players").fetchall() == [(1,)]


@DELETES_AN_OPEN_FILE
async def test_a_file_that_was_deleted_after_the_last_write_is_rescued_on_closing(sqlite):
    await sqlite.run("INSERT INTO players (user_id) VALUES (1)")
    sqlite.path.unlink()
    await sqlite.close()
    (rescued,) = sqlite.path.parent.glob("*.rescued-*")
    with reading(rescued) as copy:
        assert copy.execute("SELECT user_id FROM players").fetchall() == [(1,)]


async def leave_a_trace(sqlite):
    """Deletes a row and leaves a stray copy, as SQLite does when it has reorganised the page."""
    await sqlite.run("PRAGMA secure_delete = OFF")
    await sqlite.run("INSERT INTO players (user_id, deck) VALUES (1, 'Annabelle')")
    await sqlite.run("INSERT INTO players (user_id) SELECT MAX(user_id) + 1 FROM players")
    await sqlite.run("DELETE FROM players WHERE user_id = 1")
    await sqlite.run("PRAGMA wal_checkpoint(TRUNCATE)")
    assert has_a_trace(sqlite)


def has_a_trace(sqlite):
    return any(b"Annabelle" in file.read_bytes() for file in sqlite.path.parent.iterdir())


async def test_a_backup_holds_no_trace_of_a_deleted_row(sqlite, tmp_path):
    await leave_a_trace(sqlite)
    back_up(sqlite.path, tmp_path / "copy.db")
    assert b"Annabelle" not in (tmp_path / "copy.db").read_bytes()


async def test_a_stray_copy_is_cleared_but_not_at_every_deletion_and_after_a_restart_too(
    sqlite, monkeypatch
):
    monkeypatch.setattr("storage.backends.sqlite.REBUILD_REST", 10**9)
    await leave_a_trace(sqlite)
    await sqlite.scrub()
    await until(lambda: not has_a_trace(sqlite), 60)

    rebuilds = await sqlite.run("PRAGMA schema_version")
    for _ in range(10):
        await leave_a_trace(sqlite)
        await sqlite.scrub()
    assert await sqlite.run("PRAGMA schema_version") == rebuilds
    await sqlite.close()
    assert has_a_trace(sqlite)

    again = await open_database(str(sqlite.path))
    try:
        await again.scrub(has_deleted=False)  # as tidying up does at the start
        await until(lambda: not has_a_trace(again), 60)
    finally:
        await again.close()


async def test_the_probe_finds_damage_that_the_cache_hides(sqlite):
    await sqlite.run("PRAGMA wal_checkpoint(TRUNCATE)")
    ((page,),) = await sqlite.run("SELECT rootpage FROM sqlite_master WHERE name = 'games'")
    with sqlite.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(UnavailableError, match="malformed"):
        await sqlite.probe()


async def test_the_probe_remembers_a_write_that_found_no_room(sqlite):
    await sqlite.run("PRAGMA max_page_count = 1")
    with pytest.raises(UnavailableError, match="full"):
        await sqlite.run("INSERT INTO players (user_id, deck) VALUES (1, $1)", "x" * 10**6)
    with pytest.raises(UnavailableError, match="full"):
        await sqlite.probe()


async def test_scrubbing_waits_for_a_backup_without_holding_up_writes(sqlite):
    wal = Path(f"{sqlite.path}-wal")
    await sqlite.run("INSERT INTO players (user_id, deck) VALUES (1, 'Annabelle')")
    with reading(sqlite.path):
        await sqlite.run("DELETE FROM players")
        await sqlite.scrub()
        await sqlite.run("INSERT INTO players (user_id) VALUES (2)")
        assert os.stat(wal).st_size
    await until(lambda: not os.stat(wal).st_size, 60)
    assert b"Annabelle" not in sqlite.path.read_bytes()


async def test_a_sqlite_without_returning_is_refused_before_a_file_is_made(monkeypatch, tmp_path):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(UnusableError, match=r"needs SQLite 3\.35 or later"):
        await open_database(str(tmp_path / "o.db"))
    assert not (tmp_path / "o.db").exists()
