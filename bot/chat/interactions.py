"""The one way in for every command and press: limits, the visit, and an answer whatever fails."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import singledispatch

import discord
from discord import app_commands

from bot.chat import notices
from bot.chat.notices import Cancel
from bot.chat.permissions import invite_link
from bot.chat.replies import ANSWERED, Reply
from bot.chat.responses import Responder, Uplink
from bot.chat.tokens import Tokens
from bot.core import admission, metrics
from bot.core.app import App, Visit
from bot.core.facts import Moment
from bot.core.pacing import UserLimiter
from bot.core.refusals import (
    AS_A_SENTENCE,
    CANCELLED,
    Consent,
    NoGame,
    NotInServer,
    Question,
    Refusal,
)
from bot.core.requests import UNKNOWN_BUTTON, Request, read_custom_id
from bot.core.workers import BusyError
from oddeven.notation import NotationError
from oddeven.wording import Phrase
from render.language import Language, language_for
from storage import visits
from storage.database import UnavailableError
from storage.servers import NO_SERVER

STOPPING = Phrase("I'm restarting. Your game is safe: try again in a minute.")


log = logging.getLogger(__name__)

MOST_AT_WORK = 200
"""Interactions being answered at once: about a second's work. Further ones are told to wait."""
MOST_FOR_ONE = 10
"""How many of those one user can hold, however slowly they are being answered."""
MOST_REFUSALS = 1000
"""The most refusals sent at once. Beyond it, users see Discord's "interaction failed"."""
LAST_WORD_SECONDS = 2
"""How long shutdown spends telling users that their requests were cut short."""


@dataclass(frozen=True, slots=True)
class Context:
    """What a handler is given besides its request."""

    app: App
    visit: Visit
    interaction: discord.Interaction
    responder: Responder
    consent: Consent | None
    """From a press of Confirm."""
    tokens: Tokens

    @property
    def lang(self) -> Language:
        return self.visit.language

    @property
    def selected(self) -> list[str]:
        """What was chosen in a select menu."""
        values = dict(self.interaction.data or {}).get("values")
        return [str(value) for value in values[:25]] if isinstance(values, list) else []


@singledispatch
async def handle(request: Request | None, context: Context) -> Reply:
    """Each feature's chat registers a function for each kind of request that it serves."""
    raise NoGame(UNKNOWN_BUTTON)


@handle.register
async def _cancel(request: Cancel, context: Context) -> Reply:
    return notices.done(context.lang, CANCELLED)


async def reply_to(request: Request | None, context: Context) -> Reply:
    """The handler's reply, or the question that it must ask first."""
    try:
        return await handle(request, context)
    except Question as question:
        assert request
        return notices.question(context.lang, question, request)


class Dispatcher(app_commands.CommandTree[discord.Client]):
    def __init__(
        self,
        client: discord.Client,
        app: App,
        press_limit: float,
        note_time: Callable[[datetime], None],
        tokens: Tokens,
    ) -> None:
        super().__init__(client)
        self.app, self._note_time, self._tokens = app, note_time, tokens
        self._tasks: dict[asyncio.Task[object], int] = {}
        """The answers under way, each with its user."""
        self._refusing = 0
        self._closed = False
        self._uplink = Uplink()
        self._limiter = UserLimiter(press_limit)
        self._most_for_one = MOST_FOR_ONE if press_limit else MOST_AT_WORK + 1
        self._typing = UserLimiter(press_limit)
        self.servers_left: set[int] = set()
        """Servers that removed the bot between two logins, which discord.py still lists."""

    @property
    def at_work(self) -> int:
        return len(self._tasks)

    def may_suggest(self, user_id: int) -> bool:
        """Autocompletion has an allowance of its own, so that typing never costs a press."""
        return self.at_work < MOST_AT_WORK and self._typing.allows(user_id, time.monotonic())

    def is_in(self, server_id: int) -> bool:
        return self.client.get_guild(server_id) is not None and server_id not in self.servers_left

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        interaction.extras[Dispatcher] = self
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Answers a command that failed before it could be served."""
        cause: Exception = error
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal(
                Phrase("Your Discord has an old list of my commands. Restart it and try again.")
            )
        elif isinstance(error, app_commands.TransformerError):
            cause = Refusal(Phrase("I can't use that channel or member. Check that I can see it."))
        if interaction.type is discord.InteractionType.application_command:
            lang = language_for(interaction.locale.value)
            await Responder(interaction).send(explain(lang, cause))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            request, consent = read_custom_id(interaction.custom_id or "") or (None, None)
            await self.serve(interaction, request, consent)

    async def serve(
        self,
        interaction: discord.Interaction,
        request: Request | None,
        consent: Consent | None = None,
    ) -> None:
        self._note_time(interaction.created_at)
        responder = Responder(interaction, self._uplink)
        context = Context(
            self.app, self._visit(interaction), interaction, responder, consent, self._tokens
        )
        if self._closed:
            return await self._turn_away(context, "stopping", STOPPING)
        if not self._keeps_to_the_limits(interaction.user.id):
            return await self._turn_away(
                context,
                "flood",
                Phrase(
                    "Easy does it: that was faster than I take presses. Wait a second and carry on."
                ),
            )
        if self.at_work >= MOST_AT_WORK:
            return await self._turn_away(
                context,
                "overload",
                Phrase(
                    "I'm very busy, so that did nothing. Your game is safe: try again in a moment."
                ),
            )
        task = asyncio.current_task()
        assert task
        self._tasks[task] = interaction.user.id
        try:
            with metrics.PRESS_SECONDS.time():
                async with context.responder.in_time():
                    await _answer(request, context)
        except asyncio.CancelledError:
            if self._closed:
                await context.responder.send(notices.notice(context.lang, STOPPING))
            raise
        finally:
            del self._tasks[task]

    async def close(self, seconds: float) -> None:
        """Takes no more work, gives what has begun this long, and cuts the rest short."""
        self._closed = True
        for patience in (seconds, LAST_WORD_SECONDS):
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=patience)
            for task in self._tasks:
                task.cancel()

    def _keeps_to_the_limits(self, user_id: int) -> bool:
        is_crowding = [*self._tasks.values()].count(user_id) >= self._most_for_one
        return not is_crowding and self._limiter.allows(user_id, time.monotonic())

    def _visit(self, interaction: discord.Interaction) -> Visit:
        # An app can be installed, by a user or a server, where its bot has never joined. Until the
        # list of joined servers is whole, the kind of install is the best evidence that there is.
        client, server_id = interaction.client, interaction.guild_id or NO_SERVER
        presumed = not client.is_ready() and interaction.is_guild_integration()
        channel, permissions = interaction.channel, interaction.permissions
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        may_write = permissions.send_messages_in_threads if parent else permissions.send_messages
        # Without this, Discord makes an answer private whatever we ask.
        is_external = interaction.is_user_integration() and not interaction.is_guild_integration()
        may_use_app = not is_external or permissions.use_external_apps
        return Visit(
            interaction.user.id,
            interaction.user.display_name,
            server_id if presumed or self.is_in(server_id) else NO_SERVER,
            frozenset(filter(None, (interaction.channel_id, parent))),
            is_admin=permissions.manage_guild or permissions.administrator,
            may_post=not server_id or permissions.administrator or (may_write and may_use_app),
            language=language_for(interaction.locale.value),
        )

    async def _turn_away(self, context: Context, cause: str, why: Phrase) -> None:
        metrics.SHED.labels(cause).inc()
        if self._refusing < MOST_REFUSALS:
            self._refusing += 1
            try:
                await context.responder.send(notices.notice(context.lang, why))
            finally:
                self._refusing -= 1


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    dispatcher: Dispatcher = interaction.extras[Dispatcher]
    return dispatcher


async def serve(interaction: discord.Interaction, request: Request) -> None:
    """Answers a slash command."""
    await dispatcher_of(interaction).serve(interaction, request)


async def _answer(request: Request | None, context: Context) -> None:
    app, responder = context.app, context.responder
    try:
        visit, visitor = await admission.look_up(app, context.visit)
        context = replace(context, visit=visit)
        responder.lang = visit.language
        if request and request.is_play:
            admission.require_play_channel(visit, visitor)
            await admission.note_play(app, visit, visitor)
        if request and request.is_other_table:
            await admission.note_table(app, visit, is_other=True)
        try:
            reply = await reply_to(request, context)
        except Refusal as refusal:
            reply = explain(context.lang, _with_a_way_forward(refusal, context))
        if reply is not ANSWERED:
            await responder.send(reply)
        if visitor.has_untold_retry and await visits.mark_retry_told(
            app.db, visit.server_id, visit.user_id, app.now()
        ):
            await responder.send(notices.retry_waits(context.lang))
    except Exception as error:
        await responder.send(explain(context.lang, error))


def _with_a_way_forward(refusal: Refusal, context: Context) -> Refusal:
    """An install link without the ``bot`` scope gives a server the commands, and no bot user."""
    if isinstance(refusal, NotInServer) and context.interaction.guild_id:
        return Refusal(
            Phrase(
                "I am not a member of this server, so it has no daily of its own. "
                "Someone with Manage Server can add me with this link: {link}"
            )(link=invite_link(context.interaction.application_id))
        )
    return refusal


def explain(lang: Language, error: Exception) -> Reply:
    """What the player is told when their request ends in `error`."""
    match error:
        case NoGame():
            return notices.no_game(lang, error.phrase)
        case Refusal():
            return notices.notice(lang, error.phrase)
        case NotationError():
            return notices.notice(lang, AS_A_SENTENCE(reason=error.phrase))
        case BusyError():
            metrics.SHED.labels("coach").inc()
            return notices.notice(lang, error.phrase)
        case discord.RateLimited():
            wait = Phrase("Discord is making me wait, so I stopped there. Try again {when}.")
            return notices.notice(lang, wait(when=Moment(round(time.time() + error.retry_after))))
        case UnavailableError():
            metrics.ERRORS.labels("database").inc()
            log.warning("The database is unavailable: %s", error)
            return notices.notice(
                lang,
                Phrase(
                    "I can't use my database just now, so that may not have been saved. "
                    "Everything that you have been shown is safe: try again in a moment."
                ),
            )
    reference = secrets.token_hex(4)
    metrics.ERRORS.labels("unexpected").inc()
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return notices.notice(
        lang,
        Phrase(
            "Something went wrong on my side. Your game is safe, and `/solitaire play` shows it. "
            "If this keeps happening, give the bot's host this reference: `{reference}`."
        )(reference=reference),
    )
