"""What the commands share: their arguments' form, and how a failure becomes an exit code."""

import argparse
import asyncio
import sys
from collections.abc import Callable, Coroutine
from typing import TypeAlias

from bot.core.logs import redact, start_logging
from bot.core.settings import Settings, SettingsError, TryLaterError, load_settings
from storage.database import UnavailableError, UnusableError
from storage.maintenance.files import MaintenanceError

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

BAD_INPUT = 1
TRY_LATER = 75
BAD_SETTING = 78
"""A supervisor should not restart the bot after this code, since that won't help."""
FAILURES = (MaintenanceError, SettingsError, UnusableError, UnavailableError, TryLaterError)


def add_command(
    commands: Commands, name: str, summary: str, command: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(command=command)
    return parser


def whole_number(most: float, what_it_is: str, text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= most:
        raise argparse.ArgumentTypeError(what_it_is)
    return int(text)


def run_with_settings(work: Callable[[Settings], Coroutine[None, None, None]]) -> int:
    """Loads the settings, starts the log, and runs `work`. Returns the exit code."""
    settings = Settings()
    try:
        settings = load_settings()
        start_logging(settings)
        asyncio.run(work(settings))
    except FAILURES as error:
        sentence, code = explain(error, settings)
        print(sentence, file=sys.stderr)
        return BAD_INPUT if isinstance(error, MaintenanceError) else code
    return 0


def explain(error: Exception, settings: Settings) -> tuple[str, int]:
    """Returns one sentence in place of a traceback, and an exit code from sysexits.h."""
    sentence = redact(str(error), settings)
    if isinstance(error, UnavailableError):
        sentence = f"Can't use the database ({sentence}): check DATABASE_URL, and that it is up."
    return sentence, TRY_LATER if isinstance(
        error, UnavailableError | TryLaterError
    ) else BAD_SETTING
