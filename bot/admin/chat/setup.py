"""Setting up the daily post and the channels for play, and the status that shows how they fare."""

import re
from collections.abc import Sequence

import discord
from discord import ChannelType, Interaction, ui
from discord.app_commands import Choice, Range, describe, locale_str

from bot.admin import Admin, AdminRequest, ShowChannels, ShowStatus, actions, resetting
from bot.admin.actions import CHAMPIONS_OFF, NOTHING_CHANGED, ServerStatus
from bot.admin.chat.extras import check_role
from bot.chat import notices
from bot.chat.commands import solitaire_admin
from bot.chat.editing import UNKNOWN_MESSAGE
from bot.chat.interactions import Context, dispatcher_of, handle, serve
from bot.chat.markup import tell, time_until
from bot.chat.permissions import (
    lasting_problem,
    obstacle_to_posting,
    obstacle_to_threads,
    what_to_do,
)
from bot.chat.replies import Item, Placement, Reply, button, row, text
from bot.core.admins import require_admin
from bot.core.refusals import Refusal
from bot.core.requests import Request
from bot.daily.zones import zone_choices, zone_label, zone_name
from oddeven.wording import Phrase
from render.language import Language, language_for
from storage.admin_log import AdminAction
from storage.public_messages import Problem
from storage.role_grants import Purpose
from storage.servers import Server


class Setup(Request):
    channel: discord.TextChannel | discord.Thread | None
    timezone: str | None = None
    hour: int | None = None
    off: bool = False


_NAMED_EXCLUSIONS = 20
_PLAYABLE = [
    ChannelType.text,
    ChannelType.news,
    ChannelType.forum,
    ChannelType.voice,
    ChannelType.stage_voice,
]


@solitaire_admin.command(
    name="setup", description=locale_str("Choose where the daily is posted, and when the day turns")
)
@describe(
    channel=locale_str("Where the daily leaderboard is posted"),
    timezone=locale_str(
        "The server's time zone: a city, a country or an offset; UTC to begin with"
    ),
    hour=locale_str("The hour at which the day turns and the post comes: 0 (midnight) to 23"),
    off=locale_str("Stop posting"),
)
async def _setup_command(
    interaction: Interaction,
    channel: discord.TextChannel | discord.Thread | None = None,
    timezone: str | None = None,
    hour: Range[int, 0, 23] | None = None,
    off: bool = False,
) -> None:
    await serve(interaction, Setup(channel, timezone, hour, off))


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
    return [
        Choice(name=label, value=zone) for zone, label in zone_choices(typed, now, lang).items()
    ]


@handle.register
async def _setup(request: Setup, context: Context) -> Reply:
    require_admin(context.visit)
    channel, zone, hour = request.channel, request.timezone, request.hour
    if request.off == bool(channel or zone or hour is not None):
        raise Refusal(Phrase("Give any of `channel`, `timezone` and `hour`; or `off` by itself."))
    if request.off:
        return await handle(Admin(AdminRequest.SWITCH_OFF), context)
    if channel and (obstacle := obstacle_to_posting(channel)):
        raise Refusal(NOTHING_CHANGED(cause=obstacle))
    channel_id = channel.id if channel else None
    state = await actions.setup(context.app, context.visit, channel_id, zone, hour)
    lang, obstacle = context.lang, None if channel else await _obstacle(context, state)
    title = lang.say("**Saved.**") if obstacle else lang.say("**Set up.**")
    note = "-# " + lang.say(
        "If you change the `timezone` or `hour` with `/solitaire-admin setup`, a daily that has "
        "begun keeps its closing time."
    )
    return Reply([text(title, *_schedule(lang, state, obstacle), note), *_switch_off(lang, state)])


@handle.register
async def _status(request: ShowStatus, context: Context) -> Reply:
    lang, state = context.lang, await actions.status(context.app, context.visit)
    server, guild = state.server, context.interaction.guild
    if is_deleted := await _last_post_is_deleted(context, state):
        await actions.post_again(context.app, context.visit)
    obstacle = await _obstacle(context, state)
    warnings, ways_out = await _check_extras(lang, guild, server) if guild else ([], [])
    lines = ["## " + lang.say("Oddeven in this server"), *_schedule(lang, state, obstacle)]
    if server.post_channel_id and not (obstacle or warnings):
        lines.append(lang.say("**Missing permissions:** none"))
    lines += [_last_post(lang, state, is_deleted), *_extras(lang, server)]
    lines += [*(f"⚠️ {tell(lang, each)}" for each in warnings), _allowed(lang, server.play_channels)]
    if guild and server.play_channels and not any(map(guild.get_channel, server.play_channels)):
        all_gone = lang.say(
            "**Every channel chosen for play has been deleted.** "
            "`/solitaire-admin channels` chooses others."
        )
        lines.append(f"⚠️ {all_gone}")
    if state.excluded:
        lines.append(
            lang.say(
                "**Hidden from leaderboards ({number}):** {members}",
                number=len(state.excluded),
                members=lang.commas(f"<@{user}>" for user in state.excluded[:_NAMED_EXCLUSIONS]),
            )
        )
    lines.append(
        lang.say(
            "**Members who played:** {this_week} in the last seven days. {last_week} in the seven "
            "before, of whom {both} came back.",
            **state.players._asdict(),
        )
    )
    lines.append(lang.say("**Recent admin actions**"))
    lines += [_logged(lang, entry) for entry in state.actions] or [lang.say("None.")]
    return Reply([text(*lines), *ways_out, *_switch_off(lang, state)])


@handle.register
async def _channels(request: ShowChannels, context: Context) -> Reply:
    server = await actions.settings(context.app, context.visit)
    return _channel_menu(context.lang, server.play_channels)


@handle.register
async def _whole_server(request: Admin, context: Context) -> Reply:
    app, visit, lang = context.app, context.visit, context.lang
    match request.request:
        case AdminRequest.RESET_ALL:
            games = await resetting.reset_all(app, visit, context.consent)
            return notices.done(lang, Phrase("Games cleared: {games}.")(games=games))
        case AdminRequest.RESET_LEADERBOARD:
            results = await resetting.reset_leaderboard(app, visit, context.consent)
            cleared = Phrase("Results cleared: {results}. The standings start afresh.")
            return notices.done(lang, cleared(results=results))
        case AdminRequest.SWITCH_OFF:
            await actions.switch_off(app, visit)
            off = Phrase("The daily post is off. `/solitaire daily` still works.")
            has_champions = (await actions.settings(app, visit)).champion_role_id
            return notices.done(lang, off, *([CHAMPIONS_OFF] if has_champions else []))
        case AdminRequest.CHOOSE_CHANNELS | AdminRequest.ALL_CHANNELS:
            chosen = [int(channel) for channel in context.selected if channel.isdecimal()]
            await actions.limit_channels(app, visit, chosen)
            return _channel_menu(lang, chosen)


async def _obstacle(context: Context, state: ServerStatus) -> Phrase | None:
    """Says what stands in the way of posting now, or else what did at the last try."""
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
    return what_to_do(state.post_problem) if state.post_problem else None


async def _check_extras(
    lang: Language, guild: discord.Guild, server: Server
) -> tuple[list[Phrase], list[Item]]:
    found, ways_out = [], []
    if server.threads and server.post_channel_id:
        found.append(obstacle_to_threads(guild, server.post_channel_id))
    for purpose in Purpose:
        if role_id := server.role_id(purpose):
            obstacles, buttons = await check_role(lang, server, purpose, guild.get_role(role_id))
            found += obstacles
            ways_out += buttons
    return list(dict.fromkeys(filter(None, found))), ways_out


async def _last_post_is_deleted(context: Context, state: ServerStatus) -> bool:
    """Only Discord knows: the bot doesn't listen to messages."""
    if (post := state.last_post) and post.message_id:
        channel = context.interaction.client.get_partial_messageable(post.channel_id)
        try:
            await channel.fetch_message(post.message_id)
        except discord.HTTPException as error:
            return error.code == UNKNOWN_MESSAGE
    return False


def _channel_menu(lang: Language, chosen: Sequence[int]) -> Reply:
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
    turns_at = f"{server.hour:02}:00"
    if server.post_channel_id:
        where = lang.say("**Daily post:** {channel}", channel=channel)
    else:
        where = lang.say("**Daily post:** off. `/solitaire-admin setup` with a channel starts it.")
    lines = [
        where,
        lang.say("**Time zone:** `{zone}`", zone=zone_label(server.timezone, state.now, lang)),
        lang.say("**The day turns at:** {time}", time=turns_at),
        lang.say("**Today's daily:** {day}, until {time}", day=today.date, time=closing),
    ]
    if abs((hours := round((state.tomorrow.closes_at - today.closes_at) / 3600)) - 24) > 2:
        next_closing = f"<t:{state.tomorrow.closes_at}:f>"
        uneven = lang.say(
            "**The next daily** lasts {hours} hours, until {time}, to reach the new time without "
            "repeating a date.",
            hours=hours,
            time=next_closing,
        )
        lines.append(uneven)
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
    what = re.sub(r"(#|@&)\d+", r"<\g<0>>", entry.action.replace("&", "@&"))
    what = re.sub(r"Etc/\S+", lambda found: zone_name(found[0]), what)
    whom = f" <@{entry.member_id}>" if entry.member_id else ""
    return f"- <t:{entry.done_at}:f> · {who} · {what}{whom}"
