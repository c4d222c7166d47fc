"""Prints the extra that a command needs with these settings, if any, for ./run to install."""

import sys
from collections.abc import Sequence

from bot.core.settings import SettingsError, load_settings
from storage.backends.schema import is_postgres


def needed_extra(arguments: Sequence[str]) -> str:
    if arguments[0] == "demo":
        return "demo"
    # A service is installed with --version, and keeps its settings somewhere else.
    if arguments[0] in ("migrate-to", "--version"):
        return "postgres"
    try:
        settings = load_settings()
    except SettingsError:
        return ""  # the command itself will say what is wrong
    if "--or-demo" in arguments and not settings.token:
        return "demo"
    return "postgres" if is_postgres(settings.database_url) else ""


if __name__ == "__main__":
    print(needed_extra(sys.argv[1:]))
