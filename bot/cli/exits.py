"""Exit codes, as sysexits.h has them, and one sentence in place of a traceback."""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.core.logs import redact, start_logging
from bot.core.settings import Settings, SettingsError, TryLaterError, load_settings
from storage.database import UnavailableError, UnusableError
from storage.maintenance.files import MaintenanceError

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

BAD_INPUT = 1
TRY_LATER = 75
BAD_SETTING = 78
"""Starting again won't help, so a supervisor should not."""


def run_with_settings(work: Callable[[Settings], Awaitable[int | None]]) -> int:
    """Loads the settings, starts the log, and returns the exit code of `work`."""

    async def run() -> int:
        return await work(settings) or 0

    settings = Settings()
    try:
        settings = load_settings()
        start_logging(settings)
        return asyncio.run(run())
    except MaintenanceError as error:
        message, code = str(error), BAD_INPUT
    except (SettingsError, UnusableError) as error:
        message, code = str(error), BAD_SETTING
    except UnavailableError as error:
        message, code = f"Can't use the database ({error}): check DATABASE_URL.", TRY_LATER
    except TryLaterError as error:
        message, code = str(error), TRY_LATER
    print(redact(message, settings), file=sys.stderr)
    return code
