"""Trying every kind of message on Discord itself, which only a host can do."""

import time
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass, field, replace
from typing import TypeVar

import aiohttp
import discord

from bot.chat.replies import NO_PINGS, Reply, text
from bot.core.settings import Settings, SettingsError, how_to_copy_id
from bot.host.first_contact import logged_in
from bot.host.samples import make_samples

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
        words = Reply([text("Sample")])  # first, since making the others takes a while
        yield await _try(channel, "Plain words", words, words)
        samples = await make_samples()
        for name, sample in samples.items():
            yield await _try(channel, name, sample, sample)
        board, post = samples["Board"], samples["Daily post"]
        yield await _try(channel, "Picture added by an edit", board.without_pictures(), board)
        yield await _try(channel, "Ping edited into a post", post.herald("Sample"), post)


async def _try(channel: discord.PartialMessageable, name: str, first: Reply, then: Reply) -> Trial:
    trial, post = Trial(name), replace(first, pings=NO_PINGS).as_new()
    if message := await trial.attempt("post", channel.send(**post, silent=True)):
        try:
            await trial.attempt("edit", message.edit(**then.as_edit()))
        finally:
            await trial.attempt("delete", message.delete())
    return trial
