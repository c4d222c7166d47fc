import re
import sys
from pathlib import Path

import pytest

from tests.storage.snapshots import LATEST, copy_snapshot, players_and_moves, rows_in

DATABASE = Path("data/oddeven.db")
NOWHERE = "postgresql://ann:s3cret@127.0.0.1:1/none"


@pytest.fixture
def database(oddeven):
    return copy_snapshot(LATEST, DATABASE)


@pytest.mark.parametrize(("arguments", "folder"), [((), "data/backups"), (("safe/",), "safe")])
def test_a_backup_without_a_file_name_is_dated(oddeven, database, arguments, folder):
    outcome = oddeven("backup", *arguments)
    (backup,) = Path(folder).glob("oddeven-20??????-??????.db")
    assert (outcome.code, outcome.err) == (0, "")
    assert str(backup.absolute()) in outcome.out
    assert rows_in(backup) == rows_in(database)


def test_a_backup_overwrites_only_when_asked(oddeven, database):
    runs = [oddeven("backup", "copy.db", *more) for more in ((), (), ("--overwrite",))]
    assert [run.code for run in runs] == [0, 1, 0]


def test_a_restore_says_where_the_old_database_is(oddeven, database):
    outcome = oddeven("restore", copy_snapshot(1, "old.db"))
    assert outcome.code == 0
    assert "oddeven.db.replaced-1" in outcome.out
    assert players_and_moves(database) == players_and_moves("old.db")


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (("backup",), "pg_dump"),
        (("restore", "copy.db"), "pg_restore"),
        (("migrate-to", NOWHERE), "set it to the SQLite file"),
    ],
)
def test_on_postgres_the_sqlite_tools_say_what_to_do(oddeven, monkeypatch, arguments, cure):
    monkeypatch.setenv("DATABASE_URL", NOWHERE)
    outcome = oddeven(*arguments)
    assert outcome.code == 1
    assert cure in outcome.err
    assert "s3cret" not in outcome.err


@pytest.mark.parametrize(
    ("url", "code", "cause"),
    [
        (NOWHERE, 75, "Can't use the target"),
        ("postgresql://ann:s3cret@127.0.0.1:port/none", 1, "URL can't be read"),
        ("postgresql://ann:[s3cret]@127.0.0.1:1/none", 1, "URL can't be read"),
        ("other.db", 1, "must be a URL"),
    ],
)
def test_a_bad_target_gets_one_line_without_its_password(oddeven, database, url, code, cause):
    outcome = oddeven("migrate-to", url)
    assert (outcome.code, outcome.err.count("\n")) == (code, 1)
    assert cause in outcome.err
    assert "s3cret" not in outcome.err
    assert "DATABASE_URL" not in outcome.err


def test_after_restore_does_not_pass_a_restore_that_failed(oddeven, monkeypatch, postgres_url):
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    outcome = oddeven("after-restore")
    assert (outcome.code, outcome.err) == (1, "The database is empty: restore it first.\n")


def test_migrate_to_copies_once(oddeven, database, postgres_url):
    first, second = (oddeven("migrate-to", postgres_url) for _ in range(2))
    assert (first.code, second.code) == (0, 1)
    assert first.out.startswith("Copied and verified")
    assert "already has data" in second.err


async def test_a_running_bot_can_be_backed_up_but_not_replaced(loopback):
    async def run(*arguments):
        tool = await loopback.bot((sys.executable, "-m", "bot", *arguments)).launch()
        return await tool.exited(within=60), tool.log

    ann = loopback.person("Ann", loopback.add_guild().channel)
    bot = await loopback.bot(LOG_LEVEL="DEBUG").start()
    board = await ann.press(await ann.slash("solitaire play"), "Flip")
    assert (await run("backup", "copy.db"))[0] == 0
    code, log = await run("restore", "copy.db")
    assert (code, log) == (1, f"{loopback.database} is in use: stop the bot first.\n")
    assert "Stock 93" in (await ann.press(board, "Flip")).text

    await bot.kill()
    assert (await run("restore", "copy.db"))[0] == 0
    await bot.start()
    assert "Stock 94" in (await ann.slash("solitaire play")).text
    assert loopback.token not in bot.log


def test_the_backup_commands_in_the_docs_work_as_typed(oddeven):
    page = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert not re.findall(r"(?:^|`)oddeven [a-z]", page, re.M), "./run puts nothing on the PATH"
    copy_snapshot(LATEST, "data/oddeven.db")
    commands = re.findall(r"(?:^|`)\./run ((?:backup|restore|after-restore)[^#`\n]*)", page, re.M)
    assert len(commands) == 4
    for command in commands:
        assert oddeven(*command.replace("FILE", "latest.db").split()).code == 0
