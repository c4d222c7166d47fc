import logging
import socket
from pathlib import Path

import pytest

from bot.cli.extras import needed_extra


@pytest.fixture
def demos(monkeypatch):
    started = []

    async def run_demo(port, open_browser):
        logging.getLogger("discord").warning("Voice will not be supported")
        started.append((port, open_browser))

    monkeypatch.setattr("bot.host.demo.run_demo", run_demo)
    return started


def test_without_a_token_run_names_the_cure_and_creates_nothing(oddeven):
    outcome = oddeven("run")
    assert (outcome.code, outcome.err.count("\n")) == (78, 1)
    assert outcome.err.startswith("DISCORD_TOKEN is not set: copy .env.example")
    assert not list(Path().iterdir())


def test_without_a_token_or_demo_says_so_and_runs_the_demo(oddeven, demos):
    outcome = oddeven("run", "--or-demo")
    assert (outcome.code, demos) == (0, [(None, True)])
    assert outcome.out.startswith("No DISCORD_TOKEN is configured")
    assert outcome.err == ""


def test_a_mistyped_token_line_is_not_hidden_behind_the_demo(oddeven, demos):
    Path(".env").write_text("DISCORD_TOKEN: some.token")
    outcome = oddeven("run", "--or-demo")
    assert (outcome.code, demos) == (78, [])
    assert outcome.err.startswith("Line 1 of .env")


def test_a_busy_port_is_one_sentence(oddeven):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = oddeven("demo", "--no-browser", "--port", taken.getsockname()[1])
    assert (outcome.code, outcome.err.count("\n")) == (78, 1)
    assert outcome.err.endswith("try another --port.\n")


@pytest.mark.parametrize(
    ("settings", "command", "extra"),
    [
        ("DISCORD_TOKEN=some.token", "run --or-demo", ""),
        ("DISCORD_TOKEN=", "run --or-demo", "demo"),
        ("DISCORD_TOKEN=", "check", ""),
        ("DISCORD_TOKEN some.token", "run --or-demo", ""),
        ("DISCORD_TOKEN=some.token", "demo", "demo"),
        ("DISCORD_TOKEN=some.token\nDATABASE_URL=postgres://host/db", "run --or-demo", "postgres"),
        ("", "migrate-to postgres://host/db", "postgres"),
        ("", "--version", "postgres"),
    ],
)
def test_only_the_extra_that_is_needed_is_installed(oddeven, tmp_path, settings, command, extra):
    (tmp_path / ".env").write_text(settings)
    assert needed_extra(command.split()) == extra
