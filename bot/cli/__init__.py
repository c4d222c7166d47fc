"""The ``oddeven`` command.

A subcommand imports what it needs when it runs: worker processes import this module too, and
have no use for discord.py.
"""

import argparse
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version

from bot.cli import dealing, hosting, records


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="oddeven", description="A Discord bot for Odd and Even, a two-deck solitaire."
    )
    parser.add_argument("--version", action="version", version=version("oddeven"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (hosting, records, dealing):
        module.add_commands(commands)
    options = parser.parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows can't encode a suit symbol.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(options.command(options))
    except KeyboardInterrupt:
        sys.exit(0 if getattr(options, "runs_until_stopped", False) else 130)
