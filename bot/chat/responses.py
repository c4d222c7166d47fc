"""Getting a reply to Discord: in time, in the right place, and once."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

import aiohttp
import discord

from bot.chat.replies import Picture, Placement, Reply, text
from bot.core import metrics
from render.language import ENGLISH

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.2
"""Discord allows 3 s, upload included, and discord.py waits 1 s before retrying a server error."""
UPLOAD_SECONDS = 2
"""If an upload is unfinished this long after the press, it is dropped and the bot defers."""
QUICK_UPLOAD_SECONDS = 0.5
TABLE_SECONDS = 4
"""After a deferral, how long a table's picture may take before its words are sent instead."""
TRIES = 3
PATIENCE_SECONDS = 30
"""The time limit for one reply. aiohttp's own would let a hung request wait for minutes."""
SLOWEST_UPLOAD = 50_000
"""In bytes a second. A reply gets extra time to upload its files at this rate."""
FROM_DISCORD = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a request to Discord can raise."""
ALREADY_ANSWERED = 40060
UPLOADS_LIMITED = 400001

Answer = discord.InteractionMessage | discord.WebhookMessage
"""A message whose `edit` uses its interaction's token."""


def refuses_uploads(error: discord.HTTPException) -> bool:
    """Whether a message with files may get through without them."""
    return error.status in (400, 413) or error.code == UPLOADS_LIMITED


@dataclass
class Uplink:
    """Whether the link to Discord is slow, judged by the latest upload."""

    is_slow: bool = False


class Responder:
    """Everything that is sent in response to one interaction."""

    def __init__(self, interaction: discord.Interaction, uplink: Uplink | None = None) -> None:
        self.lang = ENGLISH
        self.answer: Answer | None = None
        """The message that the latest reply became, if Discord has said."""
        self._interaction, self._uplink = interaction, uplink or Uplink()
        self._clock = asyncio.get_running_loop().time
        self._began = self._clock()
        self._may_have_deferred = False
        self._lock = asyncio.Lock()
        self._acknowledged = False
        # How to edit the message, a "thinking" or a progress bar, that the next reply replaces.
        self._edit_interim: Callable[..., Awaitable[Answer]] | None = None

    @property
    def pressed_in_private(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        """Defers the interaction if this block is slow to send anything."""
        deferrals = []
        timer = asyncio.get_running_loop().call_later(
            DEFER_SECONDS, lambda: deferrals.append(asyncio.create_task(self._defer()))
        )
        try:
            yield
        finally:
            timer.cancel()
            for deferral in deferrals:
                await deferral

    async def send(self, reply: Reply, *, interim: bool = False) -> bool:
        """True if it arrived. An `interim` reply is replaced by the next one.

        A reply that Discord won't take just now is logged and dropped: the game is already saved,
        and the next press shows it.
        """
        async with self._lock:
            # Discord can't tell a second follow-up from a repeat, and all would see both.
            once = self._acknowledged and reply.placement is Placement.PUBLIC
            patience = PATIENCE_SECONDS + sum(map(len, reply.files.values())) / SLOWEST_UPLOAD
            deliver = partial(self._deliver, reply, interim)
            return await self._persist(deliver, 1 if once else TRIES, patience)

    async def post(self, reply: Reply, herald: str = "") -> Answer | None:
        """Sends a public message, and returns it if it is known to have arrived.

        `herald` is what a notification of it says.
        """
        first = reply.herald(herald) if herald else reply
        has_arrived = await self.send(first, interim=bool(herald))
        if self.answer and self.answer.flags.ephemeral and self._interaction.message is None:
            self._edit_interim = None  # the first answer to a command that was deferred is private
            has_arrived = await self.send(first, interim=bool(herald))
        answer = self.answer
        if herald and has_arrived and await self.send(reply):
            answer = self.answer
        self._edit_interim = None
        return answer if answer and not answer.flags.ephemeral else None

    async def _defer(self) -> None:
        async with self._lock:
            if self._acknowledged:
                return
            # Who may see a command's answer is fixed now, before it is known, so it is private.
            await self._persist(partial(self._interaction.response.defer, ephemeral=True))
            self._acknowledged = True
            if self._interaction.message is None:
                self._edit_interim = self._interaction.edit_original_response

    async def _deliver(self, reply: Reply, interim: bool) -> None:
        try:
            await self._show(reply, interim)
        except discord.HTTPException as error:
            if not (reply.files and refuses_uploads(error)):
                raise
            note = self.lang.say("Discord did not take the picture or file here. A DM may work.")
            await self._show(reply.without_pictures(f"-# {note}"), interim)

    async def _show(self, reply: Reply, interim: bool) -> None:
        interaction, self.answer = self._interaction, None
        private = reply.placement is not Placement.PUBLIC
        in_place = (reply.placement is Placement.EDIT and interaction.message is not None) or (
            reply.placement is Placement.EDIT_IF_PRIVATE and self.pressed_in_private
        )
        edit = self._edit_interim or interaction.edit_original_response
        if self._edit_interim or (self._acknowledged and in_place):
            await self._edit(edit, reply)
        elif self._acknowledged:
            self.answer = await interaction.followup.send(
                **reply.as_new(), ephemeral=private, wait=True
            )
            edit = self.answer.edit
        elif not await self._respond(reply, in_place, private):
            self._acknowledged, self._edit_interim = True, edit
            await self._edit(edit, reply)
        self._acknowledged = True
        self._edit_interim = edit if interim else None

    async def _respond(self, reply: Reply, in_place: bool, private: bool) -> bool:
        """The first response: `reply`, or a deferral if its upload is slow. True for `reply`."""
        response, in_doubt = self._interaction.response, self._may_have_deferred
        try:
            if not (in_doubt or (reply.files and self._uplink.is_slow)):
                limit = asyncio.timeout_at(self._began + UPLOAD_SECONDS if reply.files else None)
                try:
                    async with limit:
                        if in_place:
                            sent = await response.edit_message(**reply.as_edit())
                        else:
                            sent = await response.send_message(**reply.as_new(), ephemeral=private)
                    if sent and isinstance(sent.resource, discord.InteractionMessage):
                        self.answer = sent.resource
                    return True
                except TimeoutError:
                    if not limit.expired():
                        raise
            self._may_have_deferred = True
            await response.defer(ephemeral=private, thinking=not in_place)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            # An earlier try arrived after all. If that may have been a deferral, an edit is due.
            return not self._may_have_deferred
        return False

    async def _edit(self, edit: Callable[..., Awaitable[Answer]], reply: Reply) -> None:
        has_words = any(isinstance(item, Picture) and item.in_words for item in reply.items)
        began = self._clock()
        try:
            async with asyncio.timeout(TABLE_SECONDS if has_words else None):
                self.answer = await edit(**reply.as_edit())
        except TimeoutError:
            if not has_words:
                raise
            self.answer = await edit(**reply.without_pictures().as_edit())
        if has_words:  # tables are all of a size, so their times say something of the link
            self._uplink.is_slow = self._clock() - began > QUICK_UPLOAD_SECONDS

    async def _persist(
        self,
        request: Callable[[], Awaitable[object]],
        tries: int = TRIES,
        patience: float = PATIENCE_SECONDS,
    ) -> bool:
        """discord.py retries a 429 and a server error itself, but not a dropped connection."""
        for _ in range(tries):
            if self._interaction.client.is_closed():
                problem = "the bot has stopped"
                break
            try:
                async with asyncio.timeout(patience):
                    await request()
                return True
            except TimeoutError:
                problem = "timed out"
                break
            except (aiohttp.ClientError, OSError) as error:
                problem = type(error).__name__  # its text holds the interaction's token
            except discord.HTTPException as error:
                if error.code == ALREADY_ANSWERED:
                    return True
                if error.status in (400, 413):
                    raise  # the message is at fault, so a plainer one may get through
                problem = f"{error.status}, code {error.code}"
                break
        metrics.ERRORS.labels("delivery").inc()
        log.warning("Could not answer interaction %d: %s", self._interaction.id, problem)
        return False


class ProgressBar:
    """Shown at once, and edited at most `STEPS` times, well within Discord's rate limit."""

    STEPS = 5

    def __init__(self, responder: Responder, title: str) -> None:
        self._responder, self._title, self._shown = responder, title, -1

    async def __call__(self, done: float) -> None:
        steps = int(done * self.STEPS)
        if steps > self._shown:
            self._shown = steps
            bar = "▰" * steps + "▱" * (self.STEPS - steps)
            await self._responder.send(Reply([text(f"{self._title} {bar}")]), interim=True)
