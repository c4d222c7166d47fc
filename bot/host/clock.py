"""The time: the host's while it agrees with Discord's, and otherwise Discord's.

Closing a day or deleting a server's data can't be taken back, so every reading is compared with
the time that Discord last gave, run on by a clock that nobody can set. A jump of the host's clock
therefore changes nothing. While the host is suspended that clock stands still, and the bot is late
until it next hears from Discord.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

log = logging.getLogger(__name__)

TOLERANCE_SECONDS = 30


class Clock:
    """It learns the time from the date on Discord's answers about the bot itself (``/@me``)."""

    def __init__(self, on_set: Callable[[], None]) -> None:
        self._on_set = on_set
        self._origin: float | None = None
        """Discord's time less the monotonic clock's, once Discord has been heard."""
        self._reported_error = 0
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._note_request)
        self.trace.on_request_end.append(self._read_date)

    def now(self) -> int:
        """Unix seconds."""
        hosts = discord.utils.utcnow().timestamp()
        discords = hosts if self._origin is None else self._origin + time.monotonic()
        return int(hosts if abs(hosts - discords) <= TOLERANCE_SECONDS else discords)

    def has_passed(self, moment: datetime) -> None:
        """Moves the clock forward if an interaction's time shows that it is behind."""
        if moment.timestamp() > self.now() + TOLERANCE_SECONDS:
            self._set(moment)

    async def _note_request(self, _: object, request: SimpleNamespace, __: object) -> None:
        request.origin = self._origin

    async def _read_date(
        self, _: object, request: SimpleNamespace, answer: aiohttp.TraceRequestEndParams
    ) -> None:
        # If the clock has been set meanwhile, this answer may be the older news.
        if answer.url.name == "@me" and request.origin == self._origin:
            with suppress(ValueError):
                self._set(parsedate_to_datetime(answer.response.headers.get("Date", "")))

    def _set(self, discords: datetime) -> None:
        self._origin = discords.timestamp() - time.monotonic()
        error = round((discord.utils.utcnow() - discords).total_seconds())
        if abs(error) <= TOLERANCE_SECONDS:
            if self._reported_error:
                log.info("This machine's clock agrees with Discord's")
            self._reported_error = 0
        elif not self._reported_error or abs(error - self._reported_error) > TOLERANCE_SECONDS:
            self._reported_error = error
            log.warning(
                "This machine's clock is %s %s Discord's, so the bot goes by Discord's: "
                "set the clock, or switch on NTP",
                timedelta(seconds=abs(error)),
                "ahead of" if error > 0 else "behind",
            )
        self._on_set()
