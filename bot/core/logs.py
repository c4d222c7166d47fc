"""The log: keeping secrets out of it, and noting work that failed in the background."""

import logging
import re
import sys
from collections.abc import Awaitable
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from bot.core.settings import Settings
from storage.backends.schema import is_postgres
from storage.database import UnavailableError

log = logging.getLogger(__name__)


def redact(text: str, settings: Settings) -> str:
    """Returns `text` without the token, or the database's or the proxy's password."""
    if settings.token:
        text = text.replace(settings.token, "[token]")
    for url in (settings.database_url, settings.proxy or ""):
        with suppress(ValueError):  # such a URL is refused without being quoted
            if password := urlsplit(url, allow_fragments=False).password:
                for form in (password, unquote(password)):
                    text = text.replace(f":{form}@", ":[password]@")
    if is_postgres(settings.database_url):
        text = re.sub(r"([?&](?:ssl)?password=)[^&\s]+", r"\1[password]", text)
    return text


class _RedactingFormatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record), self._settings)


def start_logging(settings: Settings) -> None:
    """Warnings and errors go to standard error, and the rest to standard output.

    Some platforms show every line of standard error as an error.
    """
    news, trouble = logging.StreamHandler(sys.stdout), logging.StreamHandler(sys.stderr)
    news.addFilter(lambda record: record.levelno < logging.WARNING)
    trouble.setLevel(logging.WARNING)
    for handler in (news, trouble):
        handler.setFormatter(_RedactingFormatter(settings))
    logging.basicConfig(level=settings.log_level, handlers=[news, trouble], force=True)
    # At DEBUG these write out interaction tokens and unturned cards.
    for library in ("discord", "aiosqlite", "PIL"):
        logging.getLogger(library).setLevel(max(logging.getLogger().level, logging.INFO))


def report_failure(what: str, error: Exception) -> None:
    """A database that is away for a while is a warning. Anything else is a bug."""
    if isinstance(error, UnavailableError):
        log.warning("Could not %s: %s", what, error)
    else:
        log.error("Could not %s", what, exc_info=error)


async def log_failure_of(what: str, work: Awaitable[None]) -> None:
    """Awaits `work`, and logs a failure instead of raising. For work that is repeated later."""
    try:
        await work
    except Exception as error:
        report_failure(what, error)
