"""``oddeven check``: whatever would keep the bot from starting, each with its cure."""

import argparse
import asyncio
from collections.abc import Callable, Coroutine

from bot.cli.exits import BAD_SETTING, TRY_LATER, TryLaterError
from bot.logs import redact
from bot.settings import Settings, SettingsError, load_settings
from storage.database import UnavailableError, UnusableError
from storage.maintenance.files import MaintenanceError
from storage.maintenance.inspection import inspect


def check(options: argparse.Namespace) -> int:
    try:
        settings = load_settings()
    except SettingsError as error:
        print(f"FAIL  Settings: {error}")
        print("The database, the font and the token are checked once the settings can be read.")
        return BAD_SETTING
    print("ok    Settings: all readable")
    parts = {"Database": _database, "Font": _font, "Token": _token}
    # The worst wins: waiting mends nothing while a setting is bad.
    return max(_report(name, part, settings) for name, part in parts.items())


def _report(
    name: str, part: Callable[[Settings], Coroutine[None, None, str]], settings: Settings
) -> int:
    try:
        finding, code = asyncio.run(part(settings)), 0
    except (SettingsError, MaintenanceError, UnusableError) as error:
        finding, code = str(error), BAD_SETTING
    except TryLaterError as error:
        finding, code = str(error), TRY_LATER
    print(f"{'FAIL' if code else 'ok':6}{name}: {redact(finding, settings)}", flush=True)
    return code


async def _database(settings: Settings) -> str:
    try:
        return await inspect(settings.database_url)
    except UnavailableError as error:
        raise TryLaterError(
            f"Can't use PostgreSQL ({error}): check DATABASE_URL, and that the server is running."
        ) from error


async def _font(settings: Settings) -> str:
    from render.board import prepare

    try:
        prepare()
    except OSError as error:
        raise SettingsError(f"Can't draw the cards ({error}): install Oddeven again.") from error
    return "the cards can be drawn"


async def _token(settings: Settings) -> str:
    from bot.chat.startup import UnreachableError, check_token

    try:
        return await check_token(settings)
    except UnreachableError as error:
        raise TryLaterError(str(error)) from error
