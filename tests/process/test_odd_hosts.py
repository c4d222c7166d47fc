"""Hosts less tidy than a developer's: proxies, crash loops, and a database that goes missing."""

import asyncio
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import aiohttp
import pytest

from bot.core.settings import Settings, TryLaterError, parse_settings
from bot.host.first_contact import check_token
from bot.host.logins import seconds_to_wait
from storage.maintenance.files import is_claimed
from tests.loopback import Permission, until
from tests.storage.raw_files import DELETES_AN_OPEN_FILE
from tests.storage.snapshots import LATEST, copy_snapshot

from .boards import stock
from .inspection import query
from .tampering import DAY, LAUNCHER
from .waiting import PATIENT


async def command(loopback, *arguments):
    process = await loopback.bot((sys.executable, "-m", "bot", *map(str, arguments))).launch()
    return await process.exited(PATIENT), process.log


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def health(bot, path="health"):
    async with aiohttp.request("GET", f"http://127.0.0.1:{bot.env['METRICS_PORT']}/{path}") as got:
        return got.status, await got.text()


@asynccontextmanager
async def proxy_to(loopback, tls=None):
    """Passes all that it is sent to the loopback, and keeps a copy.

    The loopback has no TLS, so with `tls` the proxy answers for it inside each tunnel.
    """
    heard, port = bytearray(), int(loopback.gateway.url.rstrip("/").rpartition(":")[2])

    async def pass_on(reader, writer):
        with suppress(ConnectionError, ssl.SSLError):
            while data := await reader.read(2**16):
                heard.extend(data)
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        if tls:
            heard.extend(await reader.readuntil(b"\r\n\r\n"))
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await writer.start_tls(tls)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pass_on(reader, far_writer), pass_on(far_reader, writer))

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", heard
    server.close()


async def test_the_login_the_gateway_and_the_answers_go_through_a_proxy(loopback):
    loopback.ack_window = PATIENT
    async with proxy_to(loopback) as (address, heard):
        bot = await loopback.bot(http_proxy=f"http://ann:s3cret@{address}").start()
        await loopback.person().slash("solitaire play")
        await bot.stop()
    for sign in (b"/users/@me", b"Upgrade: websocket", b"/callback", b"Proxy-Authorization"):
        assert sign in heard


@pytest.fixture
def certificate(tmp_path):
    """Self-signed for 127.0.0.1, in one file with its key."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=loopback -keyout - -addext"
    made = subprocess.run(
        [*request.split(), "subjectAltName=IP:127.0.0.1"], capture_output=True, check=True
    )
    path = tmp_path / "loopback.pem"
    path.write_bytes(made.stdout)
    return path


async def test_https_and_wss_are_tunnelled_through_the_proxy(loopback, certificate):
    loopback.ack_window, tls = PATIENT, ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    async with proxy_to(loopback, tls) as (address, heard):
        loopback.api_url = loopback.api_url.replace("http:", "https:")
        loopback.gateway.url = loopback.gateway.url.replace("ws:", "wss:")
        bot = await loopback.bot(HTTPS_PROXY=address, SSL_CERT_FILE=certificate).start()
        assert "0/104" in (await loopback.person().slash("solitaire play")).text
        await bot.stop()
    for sign in (b"CONNECT 127.0.0.1:", b"/users/@me", b"Upgrade: websocket", b"/callback"):
        assert sign in heard


async def test_on_a_mac_an_unknown_certificate_is_given_its_usual_cause(certificate, monkeypatch):
    # The check points discord.py's class at the address; monkeypatch puts it back.
    monkeypatch.setattr("discord.http.Route.BASE", None)
    monkeypatch.setattr("bot.host.first_contact.sys", SimpleNamespace(platform="darwin"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    async with await asyncio.start_server(print, "127.0.0.1", 0, ssl=tls) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/api/v10"
        with pytest.raises(TryLaterError, match=r"Install Certificates\.command"):
            await check_token(Settings("some.token", api_url=url))


@pytest.mark.parametrize(
    ("values", "proxy"),
    [
        ({"HTTPS_PROXY": "http://gate:3128"}, "http://gate:3128"),
        ({"https_proxy": "gate:3128", "no_proxy": "localhost,.example"}, "http://gate:3128"),
        ({"HTTPS_PROXY": "gate:3128", "NO_PROXY": "localhost, .discord.com"}, None),
        ({"HTTPS_PROXY": "gate:3128", "NO_PROXY": "*"}, None),
        ({"HTTP_PROXY": "gate:3128"}, None),
    ],
)
def test_the_proxy_is_chosen_as_other_programs_choose_it(values, proxy):
    assert parse_settings(values).proxy == proxy


@pytest.mark.parametrize("proxy", ["socks5://ann:s3cret@127.0.0.1:1", "127.0.0.1:port"])
async def test_a_proxy_that_cannot_be_used_is_refused_by_name_and_not_gone_round(loopback, proxy):
    bot = await loopback.bot(http_proxy=proxy).launch()
    assert await bot.exited(PATIENT) == 78
    assert bot.log.startswith("HTTP_PROXY must be")
    assert "s3cret" not in bot.log
    assert not loopback.requests


@pytest.mark.parametrize("shards", [1, 3, 96])
def test_a_crash_every_second_for_a_day_stays_under_the_limit_and_keeps_trying(shards):
    remaining, now, last_start = 1000, 0, 0
    while now < DAY:
        limits = SimpleNamespace(total=1000, remaining=remaining, reset_after=1000 * (DAY - now))
        seconds, may_log_in = seconds_to_wait(limits, shards)
        now += seconds + 1
        if may_log_in and now < DAY:
            remaining, last_start = remaining - shards, now
    assert remaining >= 100
    assert last_start > DAY / 2


async def test_with_few_logins_left_the_bot_waits_for_more_and_can_be_stopped(loopback):
    loopback.gateway.logins = 999
    bot = await loopback.bot().launch()
    await until(lambda: "logins a day are left" in bot.log, PATIENT)
    assert await bot.stop() == 0
    assert loopback.gateway.logins == 999

    loopback.gateway.limit_resets_in = 0
    await bot.launch()
    await until(lambda: bot.log.count("logins a day are left") > 1, PATIENT)
    loopback.gateway.logins = 0
    await loopback.caught_up(within=PATIENT)


async def test_a_shard_that_loses_its_session_does_not_use_the_last_logins(loopback):
    bot = await loopback.bot(LAUNCHER).start()
    loopback.gateway.logins = 995
    loopback.gateway.invalidate()
    await until(lambda: "waits for tomorrow's" in bot.log, PATIENT)
    assert loopback.gateway.logins == 995


async def test_an_admin_whose_server_has_only_the_commands_is_given_the_invite(loopback):
    loopback.ack_window, loopback.install_scopes = PATIENT, ["applications.commands"]
    guild = loopback.add_guild(joined=False, installed=True)
    bot = await loopback.bot(LAUNCHER).start()
    await until(lambda: "Ready as" in bot.log, PATIENT)
    admin = loopback.person("Boss", guild.channel, Permission.MANAGE_GUILD)
    refusal = (await admin.slash("solitaire-admin status")).text
    assert f"client_id={loopback.application_id}&scope=bot" in refusal
    assert "add the `bot` scope" in bot.log


async def test_health_waits_for_every_shard(loopback):
    bot = await loopback.bot(SHARD_COUNT=5, METRICS_PORT=free_port()).launch()
    await loopback.caught_up(0, PATIENT)  # the last logs in 20 s later
    assert await health(bot) == (503, "not connected to Discord\n")


@DELETES_AN_OPEN_FILE
async def test_a_deleted_database_takes_no_more_moves_and_loses_none_that_was_shown(loopback):
    loopback.ack_window = PATIENT
    ann, bot = loopback.person(), await loopback.bot(METRICS_PORT=free_port()).start()
    (backup,) = await until(lambda: list(loopback.folder.glob("backups/*.db")), PATIENT)
    board = await ann.press(await ann.slash("solitaire play"), "Flip")
    assert await health(bot) == (200, "ok\n")

    for file in loopback.folder.glob("oddeven.db*"):
        file.unlink()
    assert "can't use my database" in (await ann.press(board, "Flip")).text
    assert (await health(bot))[0] == 503
    code, said = await command(loopback, "restore", backup)
    assert (code, "stop the bot first" in said) == (1, True)

    assert await bot.stop() == 0
    (rescued,) = loopback.folder.glob("*.rescued-*")
    assert str(rescued) in bot.log
    assert (await command(loopback, "restore", rescued))[0] == 0
    await bot.start()
    assert stock(await ann.slash("solitaire play")) == stock(board)


@DELETES_AN_OPEN_FILE
async def test_a_database_whose_folder_is_deleted_while_nobody_plays_is_rescued_too(loopback):
    loopback.ack_window, folder = PATIENT, loopback.folder / "data"
    loopback.database = folder / "oddeven.db"
    ann, bot = loopback.person(), await loopback.bot().start()
    await until(lambda: "Backed up" in bot.log, PATIENT)
    board = await ann.press(await ann.slash("solitaire play"), "Flip")
    shutil.rmtree(folder.rename(folder.with_name("trash")))
    await until(lambda: "Its data is in" in bot.log and is_claimed(folder), PATIENT)
    (rescued,) = folder.glob("*.rescued-*")
    assert "stop the bot first" in (await command(loopback, "restore", rescued))[1]
    await bot.kill()

    code, said = await command(loopback, "run")
    assert (code, f"restore {rescued}" in said) == (78, True)
    assert (await command(loopback, "restore", rescued))[0] == 0
    await bot.start()
    assert stock(await ann.slash("solitaire play")) == stock(board)


async def test_health_fails_on_damage_that_only_the_backup_has_met(loopback):
    copy_snapshot(LATEST, loopback.database)
    index = "SELECT MAX(rootpage) FROM sqlite_master WHERE tbl_name = 'admin_actions'"
    ((page,),) = query(loopback.database, index)
    with loopback.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    bot = await loopback.bot(METRICS_PORT=free_port()).start()
    await until(lambda: "The daily backup failed" in bot.log, PATIENT)
    status, reason = await health(bot)
    assert (status, "is damaged" in reason) == (503, True)


async def test_a_failing_backup_shows_in_health_the_metrics_and_check(loopback):
    (loopback.folder / "backups").touch()
    bot = await loopback.bot(METRICS_PORT=free_port()).start()
    await until(lambda: "The daily backup failed" in bot.log, PATIENT)
    status, reason = await health(bot)
    assert (status, reason.startswith("the daily backup failed: Can't write")) == (503, True)
    assert "\noddeven_backup_failing 1.0" in (await health(bot, "metrics"))[1]
    code, said = await command(loopback, "check")
    assert (code, "FAIL  Backups: The daily backup failed" in said) == (78, True)
