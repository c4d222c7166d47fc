"""``oddeven run`` and ``oddeven demo``."""

import argparse
import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.cli.exits import BAD_SETTING, Commands, add_command, run_with_settings, whole_number
from bot.core.settings import Settings


def add_commands(commands: Commands) -> None:
    run = add_command(commands, "run", "run the bot", _run)
    run.add_argument(
        "--or-demo", action="store_true", help="run the demo instead if no token is configured"
    )
    run.set_defaults(runs_until_stopped=True, port=None, browser=True)
    demo = add_command(commands, "demo", "play the real bot in a browser, without a token", _demo)
    port = partial(whole_number, 65535, "a port is a number from 1 to 65535")
    demo.add_argument("--port", type=port, help="on loopback; any free one by default")
    demo.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )
    demo.set_defaults(runs_until_stopped=True)


def _run(options: argparse.Namespace) -> int:
    has_token = True

    async def work(settings: Settings) -> None:
        with _sigterm_put_off():
            from bot.host.startup import run_bot

        nonlocal has_token
        has_token = bool(settings.token)
        if has_token or not options.or_demo:
            await run_bot(settings)

    code = run_with_settings(work)
    if has_token or not options.or_demo:
        return code
    print("No DISCORD_TOKEN is configured, so this is the demo. docs/setup.md gets you a token.")
    return _demo(options)


@contextmanager
def _sigterm_put_off() -> Iterator[None]:
    """Holds SIGTERM back: amid an import, KeyboardInterrupt can be lost or spoil the exit code."""
    heard = []
    usual = signal.signal(signal.SIGTERM, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)
    if heard:
        raise KeyboardInterrupt


def _demo(options: argparse.Namespace) -> int:
    logging.basicConfig(force=True)
    # On the handler, because `run --or-demo` has already given discord.py's logger a level.
    logging.root.handlers[0].setLevel(logging.ERROR)
    try:
        if options.port:  # found busy by the simulator, it would be a traceback
            socket.create_server(("127.0.0.1", options.port)).close()
        from bot.host.demo import run_demo

        asyncio.run(run_demo(options.port, options.browser))
    except ModuleNotFoundError:
        what_to_do = 'run `uv run --extra demo oddeven demo`, or `pip install ".[demo]"`'
        print(f"The demo needs the demo extra: {what_to_do}.", file=sys.stderr)
        return BAD_SETTING
    except OSError as error:
        print(f"The demo can't start ({error}): try another --port.", file=sys.stderr)
        return BAD_SETTING
    return 0
