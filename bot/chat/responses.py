"""A reply, what it is made of, and getting it to Discord: in time, in the right place, and once."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from io import BytesIO

import aiohttp
import discord
from discord import ui

from bot import metrics

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.2
"""Discord allows 3 s, upload included, and discord.py waits 1 s before retrying a server error."""
TRIES = 3
PATIENCE_SECONDS = 30
"""For one reply. aiohttp would let a request that hangs keep its place for minutes."""
ALREADY_ANSWERED = 40060
NO_PINGS = discord.AllowedMentions.none()

_SUIT = re.compile("([♠♣♥♦])(?!\ufe0e)")

Item = ui.Item[ui.LayoutView]


class Placement(Enum):
    PRIVATE = auto()
    """A new message that only the asker sees."""
    PUBLIC = auto()
    EDIT_IF_PRIVATE = auto()
    """In place of the pressed message if that is private, and otherwise `PRIVATE`."""
    EDIT = auto()
    """In place of the pressed message, whoever can see it."""


@dataclass(frozen=True)
class Reply:
    items: Sequence[Item]
    files: dict[str, bytes] = field(default_factory=dict)
    placement: Placement = Placement.PRIVATE

    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        for item in self.items:
            view.add_item(item)
        # discord.py keeps a running view for good. Presses are routed by custom_id instead.
        view.stop()
        return view

    def attachments(self) -> list[discord.File]:
        return [discord.File(BytesIO(data), name) for name, data in self.files.items()]


def text(*lines: str) -> Item:
    """The lines that aren't empty."""
    # As colour emoji, spades and clubs all but vanish on a dark ground. U+FE0E asks for text.
    return ui.TextDisplay(_SUIT.sub("\\1\ufe0e", "\n".join(filter(None, lines))))


def picture(file_name: str, description: str) -> Item:
    shown = discord.MediaGalleryItem(f"attachment://{file_name}", description=description[:1024])
    return ui.MediaGallery(shown)


def download(file_name: str) -> Item:
    return ui.File(f"attachment://{file_name}")


def row(*items: Item) -> Item:
    return ui.ActionRow(*items)


class Responder:
    """Everything that is sent in response to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._turn = asyncio.Lock()
        self._acknowledged = False
        # How to edit the message, a "thinking" or a progress bar, that the next reply replaces.
        self._edit_interim: Callable[..., Awaitable[object]] | None = None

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

    async def send(self, reply: Reply, *, interim: bool = False) -> None:
        """An `interim` reply is replaced by the next one.

        A reply that Discord won't take just now is logged and dropped: the game is already saved,
        and the next press shows it.
        """
        async with self._turn:
            # Discord can't tell a second follow-up from a repeat, and all would see both.
            once = self._acknowledged and reply.placement is Placement.PUBLIC
            await self._persist(partial(self._deliver, reply, interim), 1 if once else TRIES)

    async def _defer(self) -> None:
        async with self._turn:
            if self._acknowledged:
                return
            # Who may see a command's answer is fixed now, before it is known, so it is private.
            await self._persist(partial(self._interaction.response.defer, ephemeral=True))
            self._acknowledged = True
            if self._interaction.message is None:
                self._edit_interim = self._interaction.edit_original_response

    async def _deliver(self, reply: Reply, interim: bool) -> None:
        interaction, view, files = self._interaction, reply.view(), reply.attachments()
        private = reply.placement is not Placement.PUBLIC
        in_place = (reply.placement is Placement.EDIT and interaction.message is not None) or (
            reply.placement is Placement.EDIT_IF_PRIVATE and self.pressed_in_private
        )
        edit = self._edit_interim or interaction.edit_original_response
        if self._edit_interim or (self._acknowledged and in_place):
            await edit(view=view, attachments=files, allowed_mentions=NO_PINGS)
        elif self._acknowledged:
            message = await interaction.followup.send(
                view=view, files=files, ephemeral=private, wait=True
            )
            edit = message.edit
        else:
            try:
                if in_place:
                    await interaction.response.edit_message(view=view, attachments=files)
                else:
                    await interaction.response.send_message(
                        view=view, files=files, ephemeral=private
                    )
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:  # an earlier try arrived after all
                    raise
        self._acknowledged = True
        self._edit_interim = edit if interim else None

    async def _persist(self, request: Callable[[], Awaitable[object]], tries: int = TRIES) -> None:
        """discord.py retries a 429 and a server error itself, but not a dropped connection."""
        for _ in range(tries):
            if self._interaction.client.is_closed():
                problem = "the bot has stopped"
                break
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await request()
                return
            except TimeoutError:
                problem = "timed out"
                break
            except (aiohttp.ClientError, OSError) as error:
                problem = type(error).__name__  # its text holds the interaction's token
            except discord.HTTPException as error:
                if error.code == ALREADY_ANSWERED:
                    return
                if error.status in (400, 413):
                    raise  # the message is at fault, so a plainer one may get through
                problem = f"{error.status}, code {error.code}"
                break
        metrics.ERRORS.labels("delivery").inc()
        log.warning("Could not answer interaction %d: %s", self._interaction.id, problem)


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
