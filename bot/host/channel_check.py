"""Trying every kind of message on Discord itself, which only a host can do."""

import time
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass, field
from typing import TypeVar

import aiohttp
import discord

from bot.chat.replies import NO_PINGS, Reply
from bot.core.settings import Settings, SettingsError, how_to_copy_id
from bot.host.samples import make_samples
from bot.host.startup import logged_in

Answer = TypeVar("Answer")

_OUT_OF_REACH = (10003, 50001)


@dataclass
class Trial:
    name: str
    steps: list[str] = field(default_factory=list)
    """What became of each request."""
    was_refused: bool = False
    went_unanswered: bool = False

    async def attempt(self, step: str, request: Awaitable[Answer]) -> Answer | None:
        began, answer, outcome = time.monotonic(), None, ""
        try:
            answer = await request
        except (discord.DiscordServerError, aiohttp.ClientError, OSError) as error:
            self.went_unanswered, outcome = True, f" failed ({type(error).__name__})"
        except discord.HTTPException as error:
            if error.code in _OUT_OF_REACH:
                raise SettingsError(
                    f"The bot can't see that channel ({error.text}): check that the bot is in "
                    "its server and has View Channel there. To check the ID, "
                    f"{how_to_copy_id('Channel')}."
                ) from error
            why = " ".join(error.text.split())
            self.was_refused, outcome = True, f" refused ({error.code}: {why})"
        self.steps.append(f"{step}{outcome} {1000 * (time.monotonic() - began):.0f} ms")
        return answer


async def try_samples(settings: Settings, channel_id: int) -> AsyncIterator[Trial]:
    """Posts, edits and deletes each sample. Raises `SettingsError` or `TryLaterError`."""
    async with logged_in(settings) as client:
        channel = client.get_partial_messageable(channel_id)
        for name, sample in (await make_samples()).items():
            yield await _try(channel, name, sample)


async def _try(channel: discord.PartialMessageable, name: str, sample: Reply) -> Trial:
    trial = Trial(name)
    post = channel.send(
        view=sample.view(), files=sample.attachments(), allowed_mentions=NO_PINGS, silent=True
    )
    if message := await trial.attempt("post", post):
        try:
            edit = message.edit(
                view=sample.view(), attachments=sample.attachments(), allowed_mentions=NO_PINGS
            )
            await trial.attempt("edit", edit)
        finally:
            await trial.attempt("delete", message.delete())
    return trial
