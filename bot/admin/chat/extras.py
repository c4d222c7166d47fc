"""Requests about the daily post's threads, roles and language."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, describe, locale_str

from bot.admin import SetLanguage, SetThreads, actions
from bot.admin.actions import CHAMPIONS_OFF, NOTHING_CHANGED
from bot.chat import notices
from bot.chat.commands import solitaire_admin
from bot.chat.interactions import Context, handle, serve
from bot.chat.permissions import obstacle_to_threads
from bot.chat.replies import Reply
from bot.core.facts import Role
from bot.core.refusals import Refusal
from bot.core.requests import Request
from bot.daily.chat import roles
from oddeven.wording import Phrase
from render.language import available, language_for
from storage.role_grants import Purpose


class SetRole(Request):
    purpose: Purpose
    role: discord.Role | None


@solitaire_admin.command(
    name="threads",
    description=locale_str("Start a thread on each final post, for talking about the deal"),
)
@describe(enabled=locale_str("Whether to start them"))
async def _threads_command(interaction: Interaction, enabled: bool) -> None:
    await serve(interaction, SetThreads(enabled))


@solitaire_admin.command(
    name="ping-role", description=locale_str("Choose a role that each day's post mentions once")
)
@describe(role=locale_str("A role without powers; leave it out to switch this off"))
async def _ping_role_command(interaction: Interaction, role: discord.Role | None = None) -> None:
    await serve(interaction, SetRole(Purpose.PING, role))


@solitaire_admin.command(
    name="champion-role",
    description=locale_str("Choose a role that each week's champions hold for the next week"),
)
@describe(role=locale_str("A role without powers; leave it out to switch this off"))
async def _champion_role_command(
    interaction: Interaction, role: discord.Role | None = None
) -> None:
    await serve(interaction, SetRole(Purpose.CHAMPION, role))


@solitaire_admin.command(
    name="language", description=locale_str("Choose the language of the daily post")
)
@describe(language=locale_str("English to begin with"))
@app_commands.choices(
    language=[Choice(name=each.name, value=each.code) for each in available()[:25]]
)
async def _language_command(interaction: Interaction, language: str) -> None:
    await serve(interaction, SetLanguage(language))


@handle.register
async def _language(request: SetLanguage, context: Context) -> Reply:
    language = language_for(request.code)
    await actions.set_language(context.app, context.visit, language)
    return notices.done(
        context.lang,
        Phrase("The daily post is now in {language}. Private messages follow each player's.")(
            language=language.name
        ),
    )


@handle.register
async def _threads(request: SetThreads, context: Context) -> Reply:
    channel_id = (await actions.settings(context.app, context.visit)).post_channel_id
    guild = context.interaction.guild
    if (
        request.enabled
        and guild
        and channel_id
        and (obstacle := obstacle_to_threads(guild, channel_id))
    ):
        raise Refusal(NOTHING_CHANGED(cause=obstacle))
    await actions.set_threads(context.app, context.visit, request.enabled)
    return notices.done(
        context.lang,
        Phrase("From the next close, each final post gets a thread.")
        if request.enabled
        else Phrase("Final posts get no thread."),
    )


@handle.register
async def _role(request: SetRole, context: Context) -> Reply:
    server = await actions.settings(context.app, context.visit)
    role, member, is_ping = request.role, context.interaction.user, request.purpose is Purpose.PING
    if role is None:
        await actions.set_role(context.app, context.visit, request.purpose, None)
        return notices.done(
            context.lang,
            Phrase("The post mentions no role. Members keep the one that they have.")
            if is_ping
            else CHAMPIONS_OFF,
        )
    assert isinstance(member, discord.Member)
    roles.require_right_to_choose(member, role)
    obstacle = roles.obstacle_to_giving(role)
    if is_ping:
        obstacle = obstacle or roles.obstacle_to_pinging(role, server.post_channel_id)
    if obstacle:
        raise Refusal(NOTHING_CHANGED(cause=obstacle))
    await actions.set_role(context.app, context.visit, request.purpose, role.id)
    done = (
        Phrase(
            "From the next day, the post mentions {role} once. "
            "Members join and leave it with a button there."
        )
        if is_ping
        else Phrase(
            "Each week's champions hold {role} for the next week, beginning with last week's."
        )
    )
    return notices.done(context.lang, done(role=Role(role.id)))
