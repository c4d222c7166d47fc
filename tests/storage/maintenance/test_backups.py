import asyncio
import os
import shutil
import sys

import pytest

from bot.games.endings import end_after_restore
from storage.backends.schema import open_database
from storage.maintenance import backups, restoring
from storage.maintenance.backups import back_up
from storage.maintenance.files import Contents, MaintenanceError, sidecar
from tests.storage.raw_files import crash_after_a_write, sql
from tests.storage.snapshots import LATEST, NOW, copy_snapshot, players_and_moves, rows_in

NEEDS_ROOT = pytest.mark.skipif(
    sys.platform == "win32" or os.geteuid() != 0, reason="only root can give a file away"
)


@pytest.fixture
def database(tmp_path):
    return copy_snapshot(LATEST, tmp_path / "data" / "oddeven.db")


@pytest.fixture
def backup(tmp_path):
    name = "a 100% good #1.db" if sys.platform == "win32" else "a 100% good #1?.db"
    return copy_snapshot(1, tmp_path / "backups" / name)


def restore(backup, database):
    return asyncio.run(restoring.restore(backup, database, NOW, end_after_restore))


def has_the_last_write(path):
    return 7 in [player["user_id"] for player in rows_in(path)["players"]]


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def wipe_a_page(path):
    with path.open("r+b") as file:
        file.seek(2 * 4096)
        file.write(bytes(4096))


DAMAGE = {
    "text": (lambda path: path.write_text("not a database\n" * 99), "is damaged"),
    "cut short": (lambda path: os.truncate(path, 20_000), "is damaged"),
    "a wiped page": (wipe_a_page, "is damaged"),
    "empty": (lambda path: path.write_bytes(b""), "not an Oddeven database"),
    "foreign": (sql("DROP TABLE migrations"), "not an Oddeven database"),
    "orphans": (sql("DELETE FROM players"), "refers to missing rows"),
    "later": (sql("INSERT INTO migrations VALUES (999)"), "from a later Oddeven"),
    "missing": (lambda path: path.unlink(), "There is no file"),
}
damages = pytest.mark.parametrize(("spoil", "cause"), DAMAGE.values(), ids=DAMAGE)


def test_a_backup_is_one_private_file_with_every_row(database, tmp_path):
    copy = tmp_path / "new" / "copy.db"
    assert back_up(database, copy) == Contents(LATEST, players=4, games=5)
    assert rows_in(copy) == rows_in(database)
    assert list(copy.parent.iterdir()) == [copy]
    if sys.platform != "win32":  # there, a file has its folder's permissions
        assert copy.stat().st_mode & 0o077 == 0


async def test_a_backup_amid_writes_has_each_transaction_whole_or_not_at_all(database, tmp_path):
    db = await open_database(str(database))
    written = 0

    async def write():
        nonlocal written
        while True:
            async with db.transaction() as tx:
                for user_id in (-2 * written - 1, -2 * written - 2):
                    await tx.run("INSERT INTO players (user_id) VALUES ($1)", user_id)
            written += 1

    writer = asyncio.create_task(write())
    try:
        for number in range(10):
            before = written
            contents = await asyncio.to_thread(back_up, database, tmp_path / f"{number}.db")
            assert (contents.players - 4) % 2 == 0
            assert contents.players - 4 >= 2 * before
        assert not writer.done()
    finally:
        writer.cancel()
        await asyncio.gather(writer, return_exceptions=True)
        await db.close()


def test_a_backup_after_a_crash_has_the_last_write(database, tmp_path):
    crash_after_a_write(database)
    back_up(database, tmp_path / "copy.db")
    assert has_the_last_write(tmp_path / "copy.db")


def test_a_backup_replaces_a_file_only_when_asked(database, backup):
    before = backup.read_bytes()
    with pytest.raises(MaintenanceError, match="already exists"):
        back_up(database, backup)
    assert backup.read_bytes() == before
    back_up(database, backup, overwrite=True)
    assert rows_in(backup) == rows_in(database)


@pytest.mark.parametrize("part", ["", "-wal"])
def test_a_backup_never_replaces_the_database(database, part):
    with pytest.raises(MaintenanceError, match="the database itself"):
        back_up(database, sidecar(database, part), overwrite=True)


@damages
def test_a_bad_database_does_not_replace_a_good_backup(database, backup, spoil, cause):
    before = files_in(backup.parent)
    spoil(database)
    with pytest.raises(MaintenanceError, match=cause):
        back_up(database, backup, overwrite=True)
    assert files_in(backup.parent) == before


def test_an_interrupted_backup_leaves_no_file(database, tmp_path, monkeypatch):
    def interrupt(copy, path):
        raise KeyboardInterrupt

    monkeypatch.setattr(backups, "put_in_place", interrupt)
    with pytest.raises(KeyboardInterrupt):
        back_up(database, tmp_path / "new" / "copy.db")
    assert files_in(tmp_path / "new") == {}


def test_a_backup_that_cannot_be_written_says_so(database, backup):
    with pytest.raises(MaintenanceError, match=r"Can't write .*permissions and free space"):
        back_up(database, backup / "copy.db")


def test_a_restore_keeps_each_database_that_it_replaces(database, backup):
    original, untouched = rows_in(database), backup.read_bytes()
    contents, first = restore(backup, database)
    _, second = restore(backup, database)
    assert contents == Contents(1, players=2, games=3)
    assert players_and_moves(database) == players_and_moves(second) == players_and_moves(backup)
    assert rows_in(first) == original
    assert backup.read_bytes() == untouched


def test_a_restore_can_be_taken_back(database, backup):
    original = players_and_moves(database)
    _, kept = restore(backup, database)
    restore(kept, database)
    assert players_and_moves(database) == original


@damages
def test_a_bad_backup_is_refused_and_changes_nothing(database, backup, spoil, cause):
    before = files_in(database.parent)
    spoil(backup)
    with pytest.raises(MaintenanceError, match=cause):
        restore(backup, database)
    assert files_in(database.parent) == before


@pytest.mark.parametrize("damage", [name for name in DAMAGE if name != "missing"])
def test_a_restore_replaces_a_bad_database_and_keeps_it(database, backup, damage):
    DAMAGE[damage][0](database)
    spoilt = database.read_bytes()
    _, kept = restore(backup, database)
    assert players_and_moves(database) == players_and_moves(backup)
    assert kept.read_bytes() == spoilt


def test_a_restore_needs_no_database_or_folder(database, backup):
    shutil.rmtree(database.parent)
    assert restore(backup, database)[1] is None
    assert players_and_moves(database) == players_and_moves(backup)


async def test_a_restore_refuses_a_database_that_is_open_though_idle(database, backup):
    db = await open_database(str(database))
    try:
        with pytest.raises(MaintenanceError, match="in use: stop the bot"):
            await restoring.restore(backup, database, NOW, end_after_restore)
        assert await db.run("SELECT COUNT(*) FROM dailies") == [(2,)]
    finally:
        await db.close()
    assert list(database.parent.iterdir()) == [database]


def test_a_crashs_last_write_stays_with_the_replaced_database(database, backup):
    crash_after_a_write(database)
    _, kept = restore(backup, database)
    assert players_and_moves(database) == players_and_moves(backup)
    assert has_the_last_write(kept)


def test_the_wal_file_of_a_deleted_database_is_not_replayed_onto_the_restored_one(database, backup):
    crash_after_a_write(database)
    database.unlink()
    restore(backup, database)
    assert players_and_moves(database) == players_and_moves(backup)


def test_a_restore_from_a_copied_folder_reads_its_wal_file(database, backup):
    crash_after_a_write(backup)
    restore(backup, database)
    assert has_the_last_write(database)


@NEEDS_ROOT
def test_a_backup_by_root_leaves_the_folder_of_backups_to_the_bot(database):
    os.chown(database, 4321, 4321)
    back_up(database, copy := database.parent / "backups" / "mine.db")
    assert (copy.parent.stat().st_uid, copy.stat().st_uid) == (4321, 4321)


@NEEDS_ROOT
def test_a_restore_by_root_leaves_the_database_to_its_owner(database, backup):
    os.chown(database, 4321, 4321)
    restore(backup, database)
    assert database.stat().st_uid == 4321
