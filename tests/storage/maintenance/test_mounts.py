"""Files as containers mount them. Each `shell` has a mount namespace of its own."""

import os
import shutil
import subprocess
import sys
from uuid import uuid4

import pytest

from storage.backends.disks import CONTAINER_SIGNS
from tests.bot.cli.conftest import oddeven
from tests.storage.raw_files import crash_after_a_write, sql
from tests.storage.snapshots import LATEST, copy_snapshot, players_and_moves

__all__ = ["oddeven"]

NAMESPACE = ("unshare", "--map-root-user", "--mount", "sh", "-ec")


@pytest.fixture
def shell(tmp_path):
    def run(script):
        env = {"PATH": os.environ["PATH"], "PYTHON": sys.executable, "DISCORD_TOKEN": "some.token"}
        env["DISCORD_API_URL"] = "http://127.0.0.1:1/api/v10"
        script = f'oddeven() {{ "$PYTHON" -m bot "$@"; }}; {script}'
        done = subprocess.run([*NAMESPACE, script], cwd=tmp_path, env=env, capture_output=True)
        return done.returncode, (done.stdout + done.stderr).decode()

    if not shutil.which("unshare") or run("mount --bind . .")[0]:
        pytest.skip("this machine allows no mount namespace")
    return run


def test_a_database_that_is_mounted_without_its_folder_is_refused(shell, tmp_path):
    copy_snapshot(LATEST, tmp_path / "my data" / "o.db")
    code, said = shell(
        'export DATABASE_URL="my data/o.db"; mount --bind "$DATABASE_URL" "$DATABASE_URL"; '
        "oddeven backup copy.db; oddeven run"
    )
    assert (code, "Backed up" in said, "mount its folder instead" in said) == (78, True, True)


@pytest.mark.parametrize("beside", ["nothing", "-wal", "-wal and -shm"])
def test_a_read_only_source_can_be_backed_up_and_restored(shell, tmp_path, beside):
    source = copy_snapshot(LATEST, tmp_path / "vault" / "o.db")
    (sql("PRAGMA journal_mode = WAL") if beside == "nothing" else crash_after_a_write)(source)
    if beside == "-wal":
        source.with_name("o.db-shm").unlink()
    code, said = shell(
        "mount --bind -o ro vault vault; "
        "DATABASE_URL=vault/o.db oddeven backup copy.db; oddeven restore vault/o.db"
    )
    assert code == 0, said
    for copy in ("copy.db", "data/oddeven.db"):
        assert players_and_moves(tmp_path / copy) == players_and_moves(source)


def test_backups_go_on_where_the_disk_holds_seven_and_not_eight(shell, tmp_path):
    size = copy_snapshot(LATEST, tmp_path / "o.db").stat().st_size
    rounds = (
        "from pathlib import Path; from storage.maintenance.backups import DAY, daily_round; "
        "[daily_round(Path('o.db'), day * DAY, 7) for day in range(10)]"
    )
    code, said = shell(
        f"mkdir backups; mount -t tmpfs -o size={size * 15 // 2} none backups; "
        f'"$PYTHON" -c "{rounds}"; ls backups'
    )
    assert (code, said.split()) == (0, [f"o-daily-197001{day:02}.db" for day in range(4, 11)])


@pytest.mark.parametrize("sign", CONTAINER_SIGNS)
def test_a_container_without_a_volume_does_not_start(oddeven, monkeypatch, sign):
    if sys.platform != "linux":
        pytest.skip("containers are Linux's")
    monkeypatch.setenv(sign, "1")
    monkeypatch.setenv("DISCORD_TOKEN", "some.token")
    monkeypatch.setenv("DISCORD_API_URL", "http://127.0.0.1:1/api/v10")
    monkeypatch.setenv("DATABASE_URL", f"/{uuid4()}/o.db")
    outcome = oddeven("run")
    assert (outcome.code, "next deploy would erase" in outcome.err) == (78, True)
    assert not os.path.exists(os.path.dirname(os.environ["DATABASE_URL"]))


@pytest.mark.parametrize(
    ("mount", "finding"),
    [("--bind 'my é'", "will be made"), ("-t tmpfs none", "next deploy would erase")],
)
def test_in_a_container_a_volume_is_accepted_unless_it_is_memory(shell, tmp_path, mount, finding):
    if subprocess.getoutput(f"stat -fc %T '{tmp_path}'") == "tmpfs":
        pytest.skip("the temporary folder is in memory")
    _, said = shell(f"mkdir 'my é'; mount {mount} 'my é'; cd 'my é'; ODDEVEN_IMAGE=1 oddeven check")
    assert finding in said
