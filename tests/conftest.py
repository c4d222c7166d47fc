import ipaddress
import socket
from collections import Counter

import pytest
from hypothesis import settings

from bot.core.workers import Workers
from tests.seeding import seed_deals, share_what_is_made

pytest_plugins = ["tests.databases"]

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


@pytest.fixture(scope="session")
def workers():
    workers = Workers()
    yield workers
    workers.close()
