import time

import pytest

from storage.maintenance.backups import DAY, back_up, daily_round
from storage.maintenance.files import MaintenanceError
from tests.storage.snapshots import LATEST, copy_snapshot, rows_in


@pytest.fixture
def database(tmp_path):
    return copy_snapshot(LATEST, tmp_path / "oddeven.db")


def backups_of(database):
    return sorted(path.name for path in database.parent.glob("backups/*"))


def test_one_backup_a_day_and_the_last_few_are_kept_beside_the_hosts_own(database):
    back_up(database, database.parent / "backups" / "oddeven-19700101-000000.db")
    for day in range(5):
        assert rows_in(daily_round(database, day * DAY, keep=2)) == rows_in(database)
        assert daily_round(database, day * DAY + 3600, keep=2) is None
    assert backups_of(database) == [
        "oddeven-19700101-000000.db",
        "oddeven-daily-19700104.db",
        "oddeven-daily-19700105.db",
    ]


def test_a_damaged_database_pushes_out_no_good_backup(database):
    good = daily_round(database, 0, keep=1)
    database.write_text("not a database\n" * 99)
    with pytest.raises(MaintenanceError, match="damaged"):
        daily_round(database, DAY, keep=1)
    assert backups_of(database) == [good.name]


def test_old_backups_go_by_age_while_new_ones_fail_but_for_the_last_sound_one(database):
    made = [daily_round(database, day * DAY, keep=3) for day in range(3)]
    for spoilt in (database, made[2]):
        spoilt.write_text("not a database\n" * 99)
    for day, left in ((3, made[1:]), (30, made[1:2])):
        with pytest.raises(MaintenanceError, match="damaged"):
            daily_round(database, day * DAY, keep=3)
        assert backups_of(database) == [path.name for path in left]


def test_after_a_long_pause_no_backup_is_older_than_the_policy_says(database):
    for day in (0, 1, 2, 30):
        daily_round(database, day * DAY, keep=7)
    assert backups_of(database) == ["oddeven-daily-19700131.db"]


def test_a_clock_that_is_ahead_deletes_no_backup_early(database):
    for now in (time.time() - DAY, time.time(), time.time() + 400 * DAY):
        daily_round(database, int(now), keep=7)
    assert len(backups_of(database)) == 3


def test_zero_makes_none(database):
    assert daily_round(database, 0, keep=0) is None
    assert backups_of(database) == []


def test_safety_copies_go_after_a_week_by_both_clocks(database, monkeypatch):
    ends = ("v2.bak", f"v2.bak.{'0f' * 16}", "replaced-1", "replaced-1-wal", "0f0f0f0f.partial")
    copies = {database.with_name(f"oddeven.db.{end}") for end in ends}
    for copy in (*copies, database.with_name("oddeven.db.mine")):
        copy.touch()
    now = time.time()
    daily_round(database, now + 8 * DAY, keep=0)
    monkeypatch.setattr(time, "time", lambda: now + 8 * DAY)
    daily_round(database, now + 6 * DAY, keep=0)
    assert all(copy.exists() for copy in copies)
    database.write_text("so that the backup fails")
    with pytest.raises(MaintenanceError):
        daily_round(database, now + 8 * DAY, keep=7)
    left = sorted(path.name for path in database.parent.iterdir())
    assert left == ["oddeven.db", "oddeven.db.backup-failed", "oddeven.db.mine"]
