"""Requests from a server's admins. Each use case checks that they are."""

import discord

from bot import admin
from bot.admin import Status
from bot.chat.custom_ids import (
    Admin,
    AdminRequest,
    Exclude,
    Reset,
    ResetDaily,
    Setup,
    ShowChannels,
    ShowStatus,
)
from bot.chat.daily_post import roles
from bot.chat.daily_post.permissions import lasting_problem, obstacle_to_posting, what_to_do
from bot.chat.daily_post.publisher import UNKNOWN_MESSAGE
from bot.chat.daily_post.threads import obstacle_to_threads
from bot.chat.interactions import Context, handle
from bot.chat.messages import admin as messages
from bot.chat.messages import notices
from bot.chat.responses import Reply
from bot.phrases import Member, extras
from bot.phrases import admin as phrases
from bot.refusals import Refusal
from oddeven.wording import Phrase
from storage.posts import Problem
from storage.servers import Server


@handle.register
async def _setup(request: Setup, context: Context) -> Reply:
    admin.require_admin(context.visit)
    channel = request.channel
    if request.off == bool(channel or request.timezone):
        raise Refusal(phrases.SETUP_NEEDS_OPTIONS)
    if request.off:
        return await handle(Admin(AdminRequest.SWITCH_OFF), context)
    if channel and (obstacle := obstacle_to_posting(channel)):
        raise Refusal(phrases.NOTHING_CHANGED(cause=obstacle))
    channel_id = channel.id if channel else None
    state = await admin.setup(context.app, context.visit, channel_id, request.timezone)
    return messages.set_up(
        context.lang, state, None if channel else await _obstacle(context, state)
    )


@handle.register
async def _status(request: ShowStatus, context: Context) -> Reply:
    state, guild = await admin.status(context.app, context.visit), context.interaction.guild
    is_deleted = await _last_post_is_deleted(context, state)
    if is_deleted:
        await admin.post_again(context.app, context.visit)
    gone = [each for each in state.server.play_channels if guild and not guild.get_channel(each)]
    found = messages.Problems(
        await _obstacle(context, state),
        is_deleted,
        gone,
        _extras_obstacles(guild, state.server) if guild else [],
    )
    return messages.status(context.lang, state, found)


@handle.register
async def _channels(request: ShowChannels, context: Context) -> Reply:
    server = await admin.settings(context.app, context.visit)
    return messages.channels(context.lang, server.play_channels)


@handle.register
async def _reset(request: Reset, context: Context) -> Reply:
    await admin.reset(context.app, context.visit, request.member_id, context.consent)
    done = phrases.ATTEMPT_CLEARED if context.consent else phrases.GAME_CLEARED
    return notices.done(context.lang, done(member=Member(request.member_id)))


@handle.register
async def _reset_daily(request: ResetDaily, context: Context) -> Reply:
    done = [phrases.RETRY_GIVEN(member=Member(request.member_id))]
    if await admin.reset_daily(context.app, context.visit, request.member_id):
        done.append(phrases.ATTEMPT_ENDED)
    return notices.done(context.lang, *done)


@handle.register
async def _exclude(request: Exclude, context: Context) -> Reply:
    await admin.set_excluded(context.app, context.visit, request.member_id, request.excluded)
    done = phrases.HIDDEN if request.excluded else phrases.SHOWN_AGAIN
    return notices.done(context.lang, done(member=Member(request.member_id)))


@handle.register
async def _whole_server(request: Admin, context: Context) -> Reply:
    app, visit, lang = context.app, context.visit, context.lang
    match request.request:
        case AdminRequest.RESET_ALL:
            games = await admin.reset_all(app, visit, context.consent)
            return notices.done(lang, phrases.GAMES_CLEARED(games=games))
        case AdminRequest.RESET_LEADERBOARD:
            results = await admin.reset_leaderboard(app, visit, context.consent)
            return notices.done(lang, phrases.RESULTS_CLEARED(results=results))
        case AdminRequest.SWITCH_OFF:
            await admin.switch_off(app, visit)
            if (await admin.settings(app, visit)).champion_role_id:
                return notices.done(lang, phrases.POST_IS_OFF, extras.CHAMPIONS_OFF)
            return notices.done(lang, phrases.POST_IS_OFF)
        case AdminRequest.CHOOSE_CHANNELS | AdminRequest.ALL_CHANNELS:
            chosen = [int(channel) for channel in context.selected if channel.isdecimal()]
            await admin.limit_channels(app, visit, chosen)
            return messages.channels(lang, chosen)


async def _obstacle(context: Context, state: Status) -> Phrase | None:
    """What stands in the way of posting: as far as can be seen now, or else at the last try."""
    server, guild = state.server, context.interaction.guild
    if not (server.post_channel_id and guild):
        return None
    try:
        # An archived thread is not among the channels that Discord announces.
        channel = guild.get_channel_or_thread(server.post_channel_id) or await guild.fetch_channel(
            server.post_channel_id
        )
        if obstacle := obstacle_to_posting(channel):
            return obstacle
    except discord.HTTPException as error:
        return what_to_do(lasting_problem(error) or Problem.NO_ANSWER)
    return what_to_do(server.post_problem) if server.post_problem else None


def _extras_obstacles(guild: discord.Guild, server: Server) -> list[Phrase]:
    found = []
    if server.threads and server.post_channel_id:
        found.append(obstacle_to_threads(guild, server.post_channel_id))
    for role_id in filter(None, (server.ping_role_id, server.champion_role_id)):
        found.append(roles.obstacle_to_giving(guild.get_role(role_id)))
    if role := guild.get_role(server.ping_role_id or 0):
        found.append(roles.obstacle_to_pinging(role, server.post_channel_id))
    return list(dict.fromkeys(filter(None, found)))


async def _last_post_is_deleted(context: Context, state: Status) -> bool:
    """Only Discord knows: the bot doesn't listen to messages."""
    if (post := state.last_post) and post.message_id:
        channel = context.interaction.client.get_partial_messageable(post.channel_id)
        try:
            await channel.fetch_message(post.message_id)
        except discord.HTTPException as error:
            return error.code == UNKNOWN_MESSAGE
    return False
