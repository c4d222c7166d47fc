import logging
import signal
from dataclasses import dataclass

import pytest

from bot.cli import main
from bot.core.settings import NAMES
from storage.backends.disks import CONTAINER_SIGNS
from tests.loopback.fixtures import loopback

__all__ = ["loopback"]


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def oddeven(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder, without the caller's settings."""
    monkeypatch.chdir(tmp_path)
    for name in [
        *NAMES,
        *CONTAINER_SIGNS,
        "HTTP_PROXY",
        "HTTPS_PROXY",
        "http_proxy",
        "https_proxy",
    ]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(logging.root, "handlers", [])
    level, handler = logging.root.level, signal.getsignal(signal.SIGTERM)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code, *capsys.readouterr())

    yield run
    logging.root.setLevel(level)
    signal.signal(signal.SIGTERM, handler)
