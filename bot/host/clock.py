"""The time: the host's while Discord agrees with it, and otherwise Discord's.

Closing a day or deleting a server's data can't be taken back. So when the host's clock jumps, the
time runs on as if it hadn't, until Discord has said which is right.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

log = logging.getLogger(__name__)

TOLERANCE_SECONDS = 30
LOOK_SECONDS, RETRY_SECONDS, COMPARE_SECONDS = 0.25, 2, 3600


class Clock:
    def __init__(self, ask: Callable[[], Awaitable[object]], changed: Callable[[], None]) -> None:
        """`ask` requests something about the bot itself (``/@me``) from Discord, through `trace`.

        `changed` is called after a jump, since whatever sleeps by the host's clock is then lost.
        """
        self._ask, self._changed = ask, changed
        self._error = 0
        self._origin = _host_time() - time.monotonic()
        self._watching: asyncio.Task[None] | None = None
        """From when Discord is first heard."""
        self._has_jumped = False
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._note_request)
        self.trace.on_request_end.append(self._read_date)

    @property
    def is_confirmed(self) -> bool:
        return self._watching is not None and not self._has_jumped

    def now(self) -> int:
        """Unix seconds."""
        host = _host_time()
        before, self._origin = self._origin, host - time.monotonic()
        # Where Discord's stand-in doesn't date its answers, nothing could settle a jump.
        if self._watching and abs(jump := self._origin - before) > TOLERANCE_SECONDS:
            self._error += round(jump)
            self._has_jumped = True
        return int(host - self._error)

    def has_passed(self, moment: datetime) -> None:
        """Takes in an interaction's time, which may be old news, but is never in the future."""
        then = moment.timestamp()
        if then > self.now() + TOLERANCE_SECONDS or (
            self._has_jumped and abs(_host_time() - then) <= TOLERANCE_SECONDS
        ):
            self._set(then)

    def close(self) -> None:
        if self._watching:
            self._watching.cancel()

    async def _watch(self) -> None:
        """The only task that asks: a request that is cancelled can block its route for good."""
        asked_at = time.monotonic()
        while True:
            self.now()
            if self._has_jumped or time.monotonic() - asked_at > COMPARE_SECONDS:
                asked_at = time.monotonic()
                with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                    await self._ask()
            await asyncio.sleep(RETRY_SECONDS if self._has_jumped else LOOK_SECONDS)

    async def _note_request(self, _: object, request: SimpleNamespace, __: object) -> None:
        request.sent_at = _host_time()

    async def _read_date(
        self, _: object, request: SimpleNamespace, answer: aiohttp.TraceRequestEndParams
    ) -> None:
        if answer.url.name != "@me" or abs(_host_time() - request.sent_at) > TOLERANCE_SECONDS / 2:
            return
        with suppress(ValueError):
            self._set(parsedate_to_datetime(answer.response.headers.get("Date", "")).timestamp())

    def _set(self, discords: float) -> None:
        moved = abs(discords - self.now()) > TOLERANCE_SECONDS
        before, error = self._error, round(_host_time() - discords)
        self._error = error if abs(error) > TOLERANCE_SECONDS else 0
        if self._error and (moved or self._has_jumped):
            log.warning(
                "This machine's clock is %s %s Discord's, so the bot goes by Discord's: "
                "set the clock, or switch on NTP",
                timedelta(seconds=abs(error)),
                "ahead of" if error > 0 else "behind",
            )
        elif before and not self._error:
            log.info("This machine's clock agrees with Discord's")
        moved, self._has_jumped = moved or self._has_jumped, False
        self._watching = self._watching or asyncio.create_task(self._watch())
        if moved:
            self._changed()


def _host_time() -> float:
    return discord.utils.utcnow().timestamp()
