"""The one way in for every command and press: limits, the visit, and an answer whatever fails."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot import entry, metrics
from bot.app import App, NoGame, Refusal, Visit
from bot.chat.answering import Answer
from bot.chat.layouts import notices
from bot.chat.replies import Reply
from bot.easel import Easel
from bot.limiter import UserLimiter
from bot.workers import BusyError
from oddeven.notation import NotationError
from storage.database import UnavailableError
from storage.servers import NO_SERVER

log = logging.getLogger(__name__)

MOST_AT_WORK = 200
"""Interactions in hand at once: about a second's work. Further ones are told to try again."""
MOST_REFUSALS = 1000
"""Past this many being told so at once, Discord's own "interaction failed" has to do."""
LAST_WORD_SECONDS = 2
"""How long a stopping bot tries to say so to those whose work it cut short."""

_FLOOD = "Easy does it: that was faster than I take presses. Wait a second and carry on."
_OVERLOAD = "I'm very busy, so that did nothing. Your game is safe: try again in a moment."
_STOPPING = "I'm restarting. Your game is safe: try again in a minute."
_DATABASE = (
    "I can't use my database just now, so that may not have been saved. "
    "Everything that you have been shown is safe: try again in a moment."
)


@dataclass(frozen=True, slots=True)
class Exchange:
    app: App
    visit: Visit
    interaction: discord.Interaction
    answer: Answer
    easel: Easel


Handler = Callable[[Exchange], Awaitable[Reply]]


def visit_of(interaction: discord.Interaction) -> Visit:
    # An app can be installed, by a user or a server, where its bot has never joined. Until the
    # list of joined servers is whole, the kind of install is the best evidence that there is.
    client, server_id = interaction.client, interaction.guild_id or NO_SERVER
    presumed = not client.is_ready() and interaction.is_guild_integration()
    if not (presumed or client.get_guild(server_id)):
        server_id = NO_SERVER
    channel, permissions = interaction.channel, interaction.permissions
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Visit(
        interaction.user.id,
        interaction.user.display_name,
        server_id,
        frozenset(filter(None, (interaction.channel_id, parent))),
        permissions.manage_guild or permissions.administrator,
    )


class Desk:
    def __init__(self, app: App, press_limit: float) -> None:
        self.app = app
        self._easel = Easel()
        self._in_hand: set[asyncio.Task[object]] = set()
        self._refusing = 0
        self._closed = False
        self._limiter = UserLimiter(press_limit)
        self._typing = UserLimiter(press_limit)

    @property
    def at_work(self) -> int:
        return len(self._in_hand)

    def may_suggest(self, user_id: int) -> bool:
        """Autocompletion has an allowance of its own, so that typing never costs a press."""
        return self.at_work < MOST_AT_WORK and self._typing.allows(user_id, time.monotonic())

    async def serve(
        self, interaction: discord.Interaction, handler: Handler, *, is_play: bool = False
    ) -> None:
        answer = Answer(interaction)
        if self._closed:
            return await self._turn_away(answer, "stopping", _STOPPING)
        if not self._limiter.allows(interaction.user.id, time.monotonic()):
            return await self._turn_away(answer, "flood", _FLOOD)
        if self.at_work >= MOST_AT_WORK:
            return await self._turn_away(answer, "overload", _OVERLOAD)
        task = asyncio.current_task()
        assert task
        self._in_hand.add(task)
        try:
            with metrics.PRESS_SECONDS.time():
                async with answer.in_time():
                    try:
                        visit = visit_of(interaction)
                        await entry.admit(self.app, visit, to_play=is_play)
                        exchange = Exchange(self.app, visit, interaction, answer, self._easel)
                        await answer.send(await handler(exchange))
                    except Exception as error:
                        await answer.send(explain(error))
        except asyncio.CancelledError:
            if self._closed:
                await answer.send(notices.notice(_STOPPING))
            raise
        finally:
            self._in_hand.remove(task)

    async def close(self, seconds: float) -> None:
        """Takes no more work, gives what is in hand this long, and cuts the rest short."""
        self._closed = True
        for patience in (seconds, LAST_WORD_SECONDS):
            if self._in_hand:
                await asyncio.wait(self._in_hand, timeout=patience)
            for task in self._in_hand:
                task.cancel()
        await self._easel.close()

    async def _turn_away(self, answer: Answer, cause: str, text: str) -> None:
        metrics.SHED.labels(cause).inc()
        if self._refusing < MOST_REFUSALS:
            self._refusing += 1
            try:
                await answer.send(notices.notice(text))
            finally:
                self._refusing -= 1


def explain(error: Exception) -> Reply:
    """What the player is told when their request ends in `error`."""
    match error:
        case NoGame():
            return notices.no_game(str(error))
        case Refusal():
            return notices.notice(str(error))
        case NotationError():
            return notices.notice(f"{error}.")
        case BusyError():
            metrics.SHED.labels("coach").inc()
            return notices.notice(str(error))
        case UnavailableError():
            metrics.ERRORS.labels("database").inc()
            log.warning("The database is unavailable: %s", error)
            return notices.notice(_DATABASE)
    reference = secrets.token_hex(4)
    metrics.ERRORS.labels("unexpected").inc()
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return notices.notice(
        "Something went wrong on my side. Your game is safe, and `/solitaire play` shows it. "
        f"If this keeps happening, give the bot's host this reference: `{reference}`."
    )
