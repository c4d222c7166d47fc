"""Requests about the daily post's threads, roles and language."""

import discord

from bot import admin
from bot.chat.custom_ids import SetLanguage, SetRole, SetThreads, TogglePing
from bot.chat.daily_post import roles
from bot.chat.daily_post.threads import obstacle_to_threads
from bot.chat.interactions import Context, handle
from bot.chat.messages import notices
from bot.chat.responses import Reply
from bot.phrases import Role, extras
from bot.phrases.admin import NOTHING_CHANGED
from bot.refusals import Refusal
from render.language import language_for
from storage.role_grants import Purpose


@handle.register
async def _language(request: SetLanguage, context: Context) -> Reply:
    language = language_for(request.code)
    await admin.set_language(context.app, context.visit, language)
    return notices.done(context.lang, extras.LANGUAGE_SET(language=language.name))


@handle.register
async def _threads(request: SetThreads, context: Context) -> Reply:
    channel_id = (await admin.settings(context.app, context.visit)).post_channel_id
    guild = context.interaction.guild
    if (
        request.enabled
        and guild
        and channel_id
        and (obstacle := obstacle_to_threads(guild, channel_id))
    ):
        raise Refusal(NOTHING_CHANGED(cause=obstacle))
    await admin.set_threads(context.app, context.visit, request.enabled)
    return notices.done(context.lang, extras.THREADS_ON if request.enabled else extras.THREADS_OFF)


@handle.register
async def _role(request: SetRole, context: Context) -> Reply:
    server = await admin.settings(context.app, context.visit)
    role, member, is_ping = request.role, context.interaction.user, request.purpose is Purpose.PING
    if role is None:
        await admin.set_role(context.app, context.visit, request.purpose, None)
        return notices.done(context.lang, extras.PING_OFF if is_ping else extras.CHAMPIONS_OFF)
    assert isinstance(member, discord.Member)
    roles.require_right_to_choose(member, role)
    obstacle = roles.obstacle_to_giving(role)
    if is_ping:
        obstacle = obstacle or roles.obstacle_to_pinging(role, server.post_channel_id)
    if obstacle:
        raise Refusal(NOTHING_CHANGED(cause=obstacle))
    await admin.set_role(context.app, context.visit, request.purpose, role.id)
    done = extras.PING_ON if is_ping else extras.CHAMPIONS_ON
    return notices.done(context.lang, done(role=Role(role.id)))


@handle.register
async def _toggle_ping(request: TogglePing, context: Context) -> Reply:
    member = context.interaction.user
    if not isinstance(member, discord.Member):
        raise Refusal(extras.NO_PING_ROLE)
    return notices.notice(context.lang, await roles.toggle_ping(context.app, member))
