"""What admins are shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import discord
from discord import ChannelType, Interaction, ui
from discord.app_commands import Choice, describe, locale_str

from bot.admin import Admin, AdminRequest, ShowChannels, ShowStatus, actions
from bot.admin.actions import CHAMPIONS_OFF, NOTHING_CHANGED, ServerStatus
from bot.chat import notices
from bot.chat.commands import solitaire_admin
from bot.chat.interactions import Context, dispatcher_of, handle, serve
from bot.chat.markup import tell, time_until
from bot.chat.permissions import (
    lasting_problem,
    obstacle_to_posting,
    obstacle_to_threads,
    what_to_do,
)
from bot.chat.replies import Item, Placement, Reply, button, row, text
from bot.core.refusals import Refusal
from bot.core.requests import Request
from bot.daily.chat import roles
from bot.daily.chat.publisher import UNKNOWN_MESSAGE
from bot.daily.zones import suggest_zones, zone_label, zone_name
from oddeven.wording import Phrase
from render.language import Language, language_for
from storage.admin_log import AdminAction
from storage.servers import Problem, Server

POST_IS_OFF = Phrase("The daily post is off. `/solitaire daily` still works.")


class Setup(Request):
    channel: discord.TextChannel | discord.Thread | None
    timezone: str | None
    off: bool


_NAMED_EXCLUSIONS = 20
_PLAYABLE = [
    ChannelType.text,
    ChannelType.news,
    ChannelType.forum,
    ChannelType.voice,
    ChannelType.stage_voice,
]


@dataclass(frozen=True)
class Problems:
    """What is amiss on Discord at this moment."""

    obstacle_to_posting: Phrase | None
    post_is_deleted: bool
    play_channels_gone: Sequence[int]
    obstacles_to_extras: Sequence[Phrase]


@solitaire_admin.command(
    name="setup", description=locale_str("Choose the daily leaderboard's channel and time zone")
)
@describe(
    channel=locale_str("Where the daily leaderboard is posted"),
    timezone=locale_str(
        "Where midnight turns the day: a city, a country or an offset; UTC to begin with"
    ),
    off=locale_str("Stop posting"),
)
async def _setup_command(
    interaction: Interaction,
    channel: discord.TextChannel | discord.Thread | None = None,
    timezone: str | None = None,
    off: bool = False,
) -> None:
    await serve(interaction, Setup(channel, timezone, off))


solitaire_admin.offer(
    "channels", locale_str("Limit play to chosen channels and their threads"), ShowChannels()
)
solitaire_admin.offer(
    "status",
    locale_str("See the settings, missing permissions, the last post and recent admin actions"),
    ShowStatus(),
)


@_setup_command.autocomplete("timezone")
async def _zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    lang, now = language_for(interaction.locale.value), dispatcher_of(interaction).app.now()
    zones = suggest_zones(typed, now, lang)
    return [Choice(name=zone_label(zone, now, lang), value=zone) for zone in zones]


@handle.register
async def _setup(request: Setup, context: Context) -> Reply:
    actions.require_admin(context.visit)
    channel = request.channel
    if request.off == bool(channel or request.timezone):
        raise Refusal(Phrase("Give a `channel`, a `timezone` or both; or `off` by itself."))
    if request.off:
        return await handle(Admin(AdminRequest.SWITCH_OFF), context)
    if channel and (obstacle := obstacle_to_posting(channel)):
        raise Refusal(NOTHING_CHANGED(cause=obstacle))
    channel_id = channel.id if channel else None
    state = await actions.setup(context.app, context.visit, channel_id, request.timezone)
    return set_up(context.lang, state, None if channel else await _obstacle(context, state))


@handle.register
async def _status(request: ShowStatus, context: Context) -> Reply:
    state, guild = await actions.status(context.app, context.visit), context.interaction.guild
    is_deleted = await _last_post_is_deleted(context, state)
    if is_deleted:
        await actions.post_again(context.app, context.visit)
    gone = [each for each in state.server.play_channels if guild and not guild.get_channel(each)]
    found = Problems(
        await _obstacle(context, state),
        is_deleted,
        gone,
        _extras_obstacles(guild, state.server) if guild else [],
    )
    return status(context.lang, state, found)


@handle.register
async def _channels(request: ShowChannels, context: Context) -> Reply:
    server = await actions.settings(context.app, context.visit)
    return channels(context.lang, server.play_channels)


@handle.register
async def _whole_server(request: Admin, context: Context) -> Reply:
    app, visit, lang = context.app, context.visit, context.lang
    match request.request:
        case AdminRequest.RESET_ALL:
            games = await actions.reset_all(app, visit, context.consent)
            return notices.done(lang, Phrase("Games cleared: {games}.")(games=games))
        case AdminRequest.RESET_LEADERBOARD:
            results = await actions.reset_leaderboard(app, visit, context.consent)
            return notices.done(
                lang,
                Phrase("Results cleared: {results}. The standings start afresh.")(results=results),
            )
        case AdminRequest.SWITCH_OFF:
            await actions.switch_off(app, visit)
            if (await actions.settings(app, visit)).champion_role_id:
                return notices.done(lang, POST_IS_OFF, CHAMPIONS_OFF)
            return notices.done(lang, POST_IS_OFF)
        case AdminRequest.CHOOSE_CHANNELS | AdminRequest.ALL_CHANNELS:
            chosen = [int(channel) for channel in context.selected if channel.isdecimal()]
            await actions.limit_channels(app, visit, chosen)
            return channels(lang, chosen)


async def _obstacle(context: Context, state: ServerStatus) -> Phrase | None:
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


async def _last_post_is_deleted(context: Context, state: ServerStatus) -> bool:
    """Only Discord knows: the bot doesn't listen to messages."""
    if (post := state.last_post) and post.message_id:
        channel = context.interaction.client.get_partial_messageable(post.channel_id)
        try:
            await channel.fetch_message(post.message_id)
        except discord.HTTPException as error:
            return error.code == UNKNOWN_MESSAGE
    return False


def status(lang: Language, state: ServerStatus, found: Problems) -> Reply:
    obstacle, channels_gone = found.obstacle_to_posting, found.play_channels_gone
    server = state.server
    lines = ["## " + lang.say("Oddeven in this server"), *_schedule(lang, state, obstacle)]
    if server.post_channel_id and not (obstacle or found.obstacles_to_extras):
        lines.append(lang.say("**Missing permissions:** none"))
    lines += [_last_post(lang, state, found.post_is_deleted), *_extras(lang, server)]
    lines += [f"⚠️ {tell(lang, each)}" for each in found.obstacles_to_extras]
    lines += [_allowed(lang, server.play_channels)]
    if channels_gone and len(channels_gone) == len(server.play_channels):
        lines.append(
            "⚠️ "
            + lang.say(
                "**Every channel chosen for play has been deleted.** "
                "`/solitaire-admin channels` chooses others."
            )
        )
    if state.excluded:
        hidden = lang.commas(f"<@{user}>" for user in state.excluded[:_NAMED_EXCLUSIONS])
        lines.append(
            lang.say(
                "**Hidden from leaderboards ({number}):** {members}",
                number=len(state.excluded),
                members=hidden,
            )
        )
    lines.append(lang.say("**Recent admin actions**"))
    lines += [_logged(lang, entry) for entry in state.actions] or [lang.say("None.")]
    return Reply([text(*lines), *_switch_off(lang, state)])


def set_up(lang: Language, state: ServerStatus, obstacle: Phrase | None) -> Reply:
    title = lang.say("**Saved.**") if obstacle else lang.say("**Set up.**")
    note = "-# " + lang.say("A change of time zone applies from the next daily.")
    return Reply([text(title, *_schedule(lang, state, obstacle), note), *_switch_off(lang, state)])


def channels(lang: Language, chosen: Sequence[int]) -> Reply:
    select = ui.ChannelSelect[ui.LayoutView](
        custom_id=Admin(AdminRequest.CHOOSE_CHANNELS).custom_id,
        channel_types=_PLAYABLE,
        placeholder=lang.say("Choose channels"),
        min_values=0,
        max_values=25,
        default_values=[discord.Object(channel) for channel in chosen],
    )
    note = text(
        _allowed(lang, chosen),
        "-# " + lang.say("Their threads are included, and so is the channel with the daily post."),
    )
    everywhere = button(
        lang.say("Allow everywhere"), Admin(AdminRequest.ALL_CHANNELS), enabled=bool(chosen)
    )
    return Reply([note, row(select), row(everywhere)], placement=Placement.EDIT_IF_PRIVATE)


def _schedule(lang: Language, state: ServerStatus, obstacle: Phrase | None) -> list[str]:
    server, today = state.server, state.today
    channel, closing = f"<#{server.post_channel_id}>", f"<t:{today.closes_at}:f>"
    if server.post_channel_id:
        where = lang.say("**Daily post:** {channel}", channel=channel)
    else:
        where = lang.say("**Daily post:** off. `/solitaire-admin setup` with a channel starts it.")
    lines = [
        where,
        lang.say("**Time zone:** `{zone}`", zone=zone_label(server.timezone, state.now, lang)),
        lang.say("**Today's daily:** {day}, until {time}", day=today.date, time=closing),
    ]
    if obstacle:
        lines.append("⚠️ " + lang.say("**Posting fails.** {cause}", cause=tell(lang, obstacle)))
    return lines


def _extras(lang: Language, server: Server) -> list[str]:
    off = lang.say("off")
    ping, champion = (
        f"<@&{role}>" if role else off for role in (server.ping_role_id, server.champion_role_id)
    )
    return [
        lang.say(
            "**Language of the post:** {language}", language=language_for(server.language).name
        ),
        lang.say("**Threads:** {state}", state=lang.say("on") if server.threads else off),
        lang.say("**Ping role:** {role}", role=ping),
        lang.say("**Champions' role:** {role}", role=champion),
    ]


def _last_post(lang: Language, state: ServerStatus, is_deleted: bool) -> str:
    server, post = state.server, state.last_post
    if post is None:
        return lang.say("**Last post:** none yet")
    when = time_until(post.sent_at)
    if is_deleted and server.post_channel_id:
        return lang.say("**Last post:** {when}, and since deleted. I am posting again.", when=when)
    if is_deleted:
        return lang.say("**Last post:** {when}, and since deleted.", when=when)
    link = f"https://discord.com/channels/{server.id}/{post.channel_id}/{post.message_id}"
    return lang.say("**Last post:** {when}, {link}", when=when, link=link)


def _switch_off(lang: Language, state: ServerStatus) -> list[Item]:
    off = button(lang.say("Switch the daily post off"), Admin(AdminRequest.SWITCH_OFF))
    return [row(off)] if state.server.post_channel_id else []


def _allowed(lang: Language, channel_ids: Sequence[int]) -> str:
    if not channel_ids:
        return lang.say("**Play is allowed in:** every channel")
    listed = lang.commas(f"<#{channel}>" for channel in channel_ids)
    return lang.say("**Play is allowed in:** {channels}", channels=listed)


def _logged(lang: Language, entry: AdminAction) -> str:
    """An action is stored as its command's name and options, which no language changes."""
    who = f"<@{entry.admin_id}>" if entry.admin_id else lang.say("a deleted user")
    what = re.sub(
        r"<?([#&])(\d+)>?", lambda found: f"<{found[1].replace('&', '@&')}{found[2]}>", entry.action
    )
    what = re.sub(r"Etc/\S+", lambda found: zone_name(found[0]), what)
    whom = f" <@{entry.member_id}>" if entry.member_id else ""
    return f"- <t:{entry.done_at}:f> · {who} · {what}{whom}"
