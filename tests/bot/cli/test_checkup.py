import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from storage.maintenance.backups import daily_round
from storage.maintenance.files import MaintenanceError
from tests.storage.snapshots import LATEST, copy_snapshot

CHECK = (sys.executable, "-m", "bot", "check")


def finding(outcome, part):
    return next(line for line in outcome.out.splitlines() if line[6:].startswith(part))


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


async def test_a_sound_set_up_passes_without_a_login_or_a_write(loopback):
    check = await loopback.bot(CHECK).launch()
    assert await check.exited(within=60) == 0, check.log
    assert [line[:6] for line in check.log.splitlines()] == ["ok    "] * 6
    assert f"client_id={loopback.application_id}" in check.log
    assert loopback.token not in check.log
    assert not loopback.database.exists()
    assert not loopback.gateway.logins
    assert not any(loopback.commands.values())


async def test_a_rejected_token_is_given_its_cure(loopback):
    check = await loopback.bot(CHECK, DISCORD_TOKEN="stale.token").launch()
    assert await check.exited(within=60) == 78
    assert "FAIL  Token: Discord rejected DISCORD_TOKEN: press Reset Token" in check.log


async def test_an_install_link_without_the_bot_scope_fails(loopback):
    loopback.install_scopes = ["applications.commands"]
    check = await loopback.bot(CHECK).launch()
    assert await check.exited(within=60) == 78
    assert "add the `bot` scope to Guild Install" in check.log


async def check_channel(loopback, channel_id):
    check = await loopback.bot((*CHECK, "--channel", str(channel_id))).launch()
    return await check.exited(within=150), check.log


async def test_every_kind_of_message_is_tried_in_a_channel_and_refusals_are_named(loopback):
    guild = loopback.add_guild()
    code, log = await check_channel(loopback, guild.channel.id)
    assert code == 0, log
    tried = re.findall(r"ok +(.+): post \d+ ms, edit \d+ ms, delete \d+ ms", log)
    assert {
        "Board",
        "Review",
        "Lesson",
        "Puzzle",
        "History",
        "Final daily post",
        "Admin status",
    } < set(tried)
    assert [len(loopback.requests.to(route)) for route in ("send", "edit")] == [len(tried)] * 2
    assert (guild.channel.messages, guild.channel.pings) == ([], [])
    assert not loopback.database.exists()
    assert not loopback.gateway.logins

    guild.uploads_limited = True
    code, log = await check_channel(loopback, guild.channel.id)
    assert code == 78
    assert "FAIL    Board: post refused (400001" in log
    assert "ok      Board in words:" in log


async def test_a_channel_that_the_bot_cannot_see_is_one_sentence(loopback):
    code, log = await check_channel(loopback, 12345)
    assert code == 78
    assert log.splitlines()[-1].startswith("FAIL  Channel: The bot can't see that channel")


def test_an_unreachable_discord_is_not_blamed_on_the_token(oddeven, monkeypatch):
    # The command points discord.py's classes at these; monkeypatch puts them back.
    monkeypatch.setattr("discord.http.Route.BASE", None)
    monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", None)
    monkeypatch.setenv("DISCORD_API_URL", "http://127.0.0.1:1/api/v10")
    monkeypatch.setenv("DISCORD_GATEWAY_URL", "ws://127.0.0.1:1")
    monkeypatch.setenv("DISCORD_TOKEN", "some.token")
    outcome = oddeven("check")
    assert outcome.code == 75
    assert "Can't reach Discord" in finding(outcome, "Token")


def test_every_problem_is_reported_in_one_run(oddeven, monkeypatch):
    def no_font():
        raise OSError("cannot load the font")

    def no_process(_):
        raise BlockingIOError("Resource temporarily unavailable")

    monkeypatch.setattr("render.board.prepare", no_font)
    monkeypatch.setattr("bot.core.workers.WorkerProcess", no_process)
    monkeypatch.setenv("DATABASE_URL", "notes.txt")
    Path("notes.txt").write_text("not a database\n" * 99)
    outcome = oddeven("check")
    assert outcome.code == 78
    assert finding(outcome, "Database").endswith("or restore a backup.")
    assert finding(outcome, "Font").endswith("install Oddeven again.")
    assert finding(outcome, "Workers").endswith("limits on processes and memory.")
    assert "DISCORD_TOKEN is not set" in finding(outcome, "Token")


def test_a_bad_setting_is_named(oddeven):
    Path(".env").write_text("METRICS_PORT=http")
    outcome = oddeven("check")
    assert outcome.code == 78
    assert outcome.out.startswith("FAIL  Settings: METRICS_PORT must be")


@pytest.mark.parametrize(
    ("version", "words"),
    [(None, "will be made"), (1, "will be upgraded"), (LATEST, "players: 4, games: 5")],
)
def test_a_database_is_described_and_left_as_it_is(oddeven, version, words):
    if version:
        copy_snapshot(version, "data/oddeven.db")
    before = files()
    line = finding(oddeven("check"), "Database")
    assert line.startswith("ok")
    assert words in line
    assert files() == before


@pytest.mark.parametrize(
    ("copy", "sql"),
    [
        ("oddeven.db.rescued-1", None),
        ("backups/oddeven-daily-20270131.db", None),
        ("backups/oddeven-daily-20270131.db", ""),
        ("backups/oddeven-20270131-040000.db", "VACUUM"),
    ],
    ids=["rescued", "deleted", "emptied", "without tables"],
)
def test_a_lost_database_is_not_replaced_by_an_empty_one_unasked(oddeven, monkeypatch, copy, sql):
    Path("data/backups").mkdir(parents=True)
    if sql is not None:
        with closing(sqlite3.connect("data/oddeven.db")) as emptied:
            emptied.execute(sql)
    copy_snapshot(LATEST, f"data/{copy}")
    cure = f"`oddeven restore {Path('data', copy).resolve()}`"
    assert cure in finding(oddeven("check"), "Database")
    with monkeypatch.context() as patch:
        patch.setenv("DISCORD_TOKEN", "some.token")
        patch.setattr("bot.host.startup.open_database", None)  # it must not get so far
        run = oddeven("run")
    assert (run.code, cure in run.err) == (78, True)
    Path("data", copy).rename("elsewhere.db")
    assert finding(oddeven("check"), "Database").startswith("ok")


def test_a_backup_that_fails_shows_until_one_succeeds(oddeven):
    database = copy_snapshot(LATEST, "data/oddeven.db").resolve()
    Path("data/backups").touch()
    assert finding(oddeven("check"), "Backups").startswith("FAIL  Backups: Can't write in")
    with pytest.raises(MaintenanceError):
        daily_round(database, 0, keep=7)
    Path("data/backups").unlink()
    assert "The daily backup failed. Can't write" in finding(oddeven("check"), "Backups")
    daily_round(database, 0, keep=7)
    assert finding(oddeven("check"), "Backups").startswith("ok")


def test_a_libpq_string_is_refused_without_its_password(oddeven, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "host=db password=s3cret")
    outcome = oddeven("check")
    assert (outcome.code, "s3cret" in outcome.out + outcome.err) == (78, False)


def test_a_database_that_could_not_be_made_is_found_out(oddeven):
    Path("data").write_text("a file in the folder's place")
    assert finding(oddeven("check"), "Database").startswith("FAIL  Database: Can't write in")


def test_postgres_is_checked_without_being_set_up(oddeven, monkeypatch, postgres_url):
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    for _ in range(2):
        assert finding(oddeven("check"), "Database").startswith(
            "ok    Database: PostgreSQL is empty"
        )


def test_a_postgres_that_forbids_writing_is_found_out(oddeven, monkeypatch, postgres_url):
    monkeypatch.setenv("DATABASE_URL", f"{postgres_url}&default_transaction_read_only=on")
    assert "won't let this user write" in finding(oddeven("check"), "Database")


def test_a_missing_schema_is_named(oddeven, monkeypatch, postgres_url):
    monkeypatch.setenv("DATABASE_URL", f"{postgres_url}_missing")
    assert "no such schema" in finding(oddeven("check"), "Database")


def test_an_unreachable_postgres_is_reported_without_its_password(oddeven, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://ann:s3cret@127.0.0.1:1/none")
    outcome = oddeven("check")
    assert finding(outcome, "Database").endswith("that it is up.")
    assert "s3cret" not in outcome.out


@pytest.mark.parametrize("given", ["--channel", "--channel=#general", "--help"])
def test_whoever_lacks_a_channels_id_is_told_how_to_find_it(oddeven, given):
    outcome = oddeven("check", given)
    assert "Developer Mode" in " ".join((outcome.out + outcome.err).split())
