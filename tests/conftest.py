import ipaddress
import os
import socket
from collections import Counter
from uuid import uuid4

import pytest
from hypothesis import settings

from bot.core.workers import Workers
from storage.backends.schema import connect, open_database
from tests.seeding import seed_deals, share_what_is_made

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    """Gives each reason for skipping once, and not once for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"{count} skipped: {reason.removeprefix('Skipped: ')}")


@pytest.fixture(autouse=True)
def seeded_deals(request, monkeypatch):
    seed_deals(request.node.name, monkeypatch.setattr)
    share_what_is_made(monkeypatch.setattr)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """A slip in a test must not reach for discord.com."""
    resolve, connect = socket.getaddrinfo, socket.socket.connect

    def check(host):
        if host not in (None, "localhost"):
            try:
                local = ipaddress.ip_address(host).is_loopback
            except ValueError:
                local = False
            if not local:
                raise OSError(f"tests may only reach loopback, not {host!r}")

    def guarded_resolve(host, *args, **kwargs):
        check(host)
        return resolve(host, *args, **kwargs)

    def guarded_connect(self, address):
        if self.family in (socket.AF_INET, socket.AF_INET6):
            check(address[0])
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", guarded_resolve)
    monkeypatch.setattr(socket.socket, "connect", guarded_connect)


@pytest.fixture
def sqlite_url(tmp_path):
    return str(tmp_path / "oddeven.db")


@pytest.fixture
async def postgres_url():
    """An empty schema of its own, on the server that TEST_POSTGRES_URL names."""
    if not (url := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("PostgreSQL: set TEST_POSTGRES_URL to run these there too")
    schema, server = f"test_{uuid4().hex}", await connect(url)
    await server.run(f"CREATE SCHEMA {schema}")
    yield f"{url}{'&' if '?' in url else '?'}search_path={schema}"
    await server.run(f"DROP SCHEMA {schema} CASCADE")
    await server.close()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def db(database_url):
    database = await open_database(database_url)
    yield database
    await database.close()


@pytest.fixture(scope="session")
def workers():
    workers = Workers()
    yield workers
    workers.close()
