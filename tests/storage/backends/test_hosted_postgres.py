"""URLs as providers hand them out, and the pooler that many of them lead to."""

import asyncio
import shutil
import subprocess
from types import SimpleNamespace
from uuid import uuid4

import pytest

from storage.backends.postgres_url import read_url
from storage.backends.schema import connected, open_database
from storage.database import UnavailableError, UnusableError
from tests.loopback.fixtures import loopback
from tests.process.boards import stock
from tests.process.waiting import PATIENT

from .pooler import pooler

__all__ = ["loopback"]


@pytest.fixture
async def pooled(postgres_url):
    async with pooler(postgres_url) as found:
        yield found


async def refusal(url):
    with pytest.raises(UnusableError) as caught:
        await open_database(url)
    assert "s3cret" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    "options",
    [
        "connect_timeout=10",
        "pgbouncer=true&connection_limit=1&pool_timeout=0",
        "channel_binding=prefer&gssencmode=disable&keepalives=1&application_name=bot",
        "schema=public&supa=base-pooler.x&ssl=false",
    ],
)
async def test_other_clients_options_are_understood(postgres_url, options):
    db = await open_database(f"{postgres_url}&{options}")
    assert "games" in await db.tables()
    await db.close()


@pytest.mark.parametrize(
    "option",
    [
        "gssencmode=require",
        "require_auth=scram-sha-256",
        "sslmode=yes",
        "channel_binding=yes",
        "connect_timeout=soon",
        "sslrootcert=missing.pem",
        "colour=blue",
    ],
)
async def test_an_option_that_cannot_be_honoured_is_named(postgres_url, option):
    assert option.partition("=")[0] in await refusal(f"{postgres_url}&{option}")


async def test_a_root_certificate_that_would_verify_nothing_is_warned_of(caplog):
    read_url(f"postgresql://host/db?sslrootcert={__file__}&sslmode=verify-ca")
    assert not caplog.text
    read_url(f"postgresql://host/db?sslrootcert={__file__}")
    assert "sslrootcert verifies nothing" in caplog.text


async def test_a_schema_is_taken_with_its_capitals_and_must_exist(postgres_url):
    schema = f"My{uuid4().hex}"
    url = f"{postgres_url.partition('?')[0]}?schema={schema}"
    assert "no schema" in await refusal(url)
    async with connected(postgres_url) as owner:
        await owner.run(f'CREATE SCHEMA "{schema}"')
        try:
            db = await open_database(url)
            assert "games" in await db.tables()
            await db.close()
        finally:
            await owner.run(f'DROP SCHEMA "{schema}" CASCADE')


async def test_a_user_without_rights_on_the_tables_is_told_whose_they_must_be(postgres_url):
    db, role = await open_database(postgres_url), f"guest_{uuid4().hex}"
    ((schema,),) = await db.run("SELECT current_schema()")
    await db.run(f"CREATE ROLE {role}")
    try:
        await db.run(f"GRANT USAGE ON SCHEMA {schema} TO {role}")
        assert "owner of the database" in await refusal(f"{postgres_url}&role={role}")
    finally:
        await db.run(f"DROP OWNED BY {role}")
        await db.run(f"DROP ROLE {role}")
        await db.close()


async def test_statements_stay_prepared_without_a_pooler(postgres_url):
    async with connected(postgres_url) as db:
        assert await db.run("SELECT name FROM pg_prepared_statements")


async def test_certificates_are_verified_and_their_problems_named(pooled, caplog, monkeypatch):
    url, certificate = pooled
    binding = f"{url}?sslmode=require&channel_binding=require"
    assert "certificate can't be verified" in await refusal(f"{url}?sslmode=verify-full")
    assert "as channel_binding=require needs" in await refusal(binding)
    assert "Can't set up TLS" in await refusal(f"{binding}&sslrootcert={__file__}")
    with pytest.raises(UnavailableError, match="search_path"):  # PgBouncer has one code for all
        await open_database(f"{url}?search_path=other")

    caplog.clear()
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))  # as if a public authority had signed it
    for good in (f"{url}?sslrootcert={certificate}&sslmode=verify-ca", binding):
        async with connected(good) as db:
            assert await db.tables() == set()
    assert "has no channel_binding" in caplog.text


async def test_a_system_without_a_file_of_authorities_uses_its_store(pooled, monkeypatch, tmp_path):
    url, certificate = pooled
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.setattr("storage.backends.postgres.sys", SimpleNamespace(platform="darwin"))
    url += "?sslmode=verify-full"
    assert "Install Certificates.command" in await refusal(url)
    shutil.copy(certificate, tmp_path)
    await asyncio.to_thread(subprocess.check_call, ["openssl", "rehash", tmp_path])
    async with connected(url) as db:
        assert await db.tables() == set()
    assert "can't be verified" in await refusal(url.replace("127.0.0.1", "localhost"))
    assert "set sslrootcert" in await refusal(f"{url}&sslcrl={certificate}")


async def test_ten_play_at_once_behind_a_pooler_that_the_url_does_not_mention(loopback, pooled):
    loopback.ack_window = PATIENT
    bot = await loopback.bot(DATABASE_URL=pooled[0]).start()

    async def play(person):
        board = await person.slash("solitaire play")
        for flips in (1, 2, 3):
            assert stock(await person.press(board.latest, "Flip")) == stock(board) - flips

    await asyncio.gather(*(play(loopback.person(f"Player {n}")) for n in range(10)))
    assert "Traceback" not in bot.log
