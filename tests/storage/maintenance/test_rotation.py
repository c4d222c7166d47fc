import time

import pytest

from storage.maintenance.backups import back_up
from storage.maintenance.files import MaintenanceError
from storage.maintenance.rotation import DAY, back_up_daily, remove_safety_copies
from tests.storage.snapshots import LATEST, copy_snapshot, rows_in


@pytest.fixture
def database(tmp_path):
    return copy_snapshot(LATEST, tmp_path / "oddeven.db")


def backups_of(database):
    return sorted(path.name for path in database.parent.glob("backups/*"))


def test_one_backup_a_day_and_the_last_few_are_kept_beside_the_hosts_own(database):
    back_up(database, database.parent / "backups" / "oddeven-19700101-000000.db")
    for day in range(5):
        assert rows_in(back_up_daily(database, day * DAY, keep=2)) == rows_in(database)
        assert back_up_daily(database, day * DAY + 3600, keep=2) is None
    assert backups_of(database) == [
        "oddeven-19700101-000000.db",
        "oddeven-daily-19700104.db",
        "oddeven-daily-19700105.db",
    ]


def test_a_damaged_database_pushes_out_no_good_backup(database):
    good = back_up_daily(database, 0, keep=1)
    database.write_text("not a database\n" * 99)
    with pytest.raises(MaintenanceError, match="damaged"):
        back_up_daily(database, DAY, keep=1)
    assert backups_of(database) == [good.name]


def test_zero_makes_none(database):
    assert back_up_daily(database, 0, keep=0) is None
    assert backups_of(database) == []


def test_safety_copies_go_after_a_week_by_both_clocks(database, monkeypatch):
    ends = ("v2.bak", f"v2.bak.{'0f' * 16}", "replaced-1", "replaced-1-wal", "0f0f0f0f.partial")
    copies = {database.with_name(f"oddeven.db.{end}") for end in ends}
    for copy in (*copies, database.with_name("oddeven.db.mine")):
        copy.touch()
    now = time.time()
    assert remove_safety_copies(database, now + 8 * DAY) == []
    monkeypatch.setattr(time, "time", lambda: now + 8 * DAY)
    assert remove_safety_copies(database, now + 6 * DAY) == []
    assert set(remove_safety_copies(database, now + 8 * DAY)) == copies
    assert len(list(database.parent.iterdir())) == 2
