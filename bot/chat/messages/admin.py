"""What admins are shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import discord
from discord import ChannelType, ui

from bot.admin import Status
from bot.chat.custom_ids import Admin, AdminRequest, button
from bot.chat.messages.markup import tell, time_until
from bot.chat.responses import Item, Placement, Reply, row, text
from bot.daily.zones import zone_label, zone_name
from oddeven.wording import Phrase
from render.language import Language, language_for
from storage.admin_log import AdminAction
from storage.servers import Server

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


def status(lang: Language, state: Status, found: Problems) -> Reply:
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
    lines += [_action(lang, entry) for entry in state.actions] or [lang.say("None.")]
    return Reply([text(*lines), *_switch_off(lang, state)])


def set_up(lang: Language, state: Status, obstacle: Phrase | None) -> Reply:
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


def _schedule(lang: Language, state: Status, obstacle: Phrase | None) -> list[str]:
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


def _last_post(lang: Language, state: Status, is_deleted: bool) -> str:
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


def _switch_off(lang: Language, state: Status) -> list[Item]:
    off = button(lang.say("Switch the daily post off"), Admin(AdminRequest.SWITCH_OFF))
    return [row(off)] if state.server.post_channel_id else []


def _allowed(lang: Language, channel_ids: Sequence[int]) -> str:
    if not channel_ids:
        return lang.say("**Play is allowed in:** every channel")
    listed = lang.commas(f"<#{channel}>" for channel in channel_ids)
    return lang.say("**Play is allowed in:** {channels}", channels=listed)


def _action(lang: Language, entry: AdminAction) -> str:
    """An action is stored as its command's name and options, which no language changes."""
    who = f"<@{entry.admin_id}>" if entry.admin_id else lang.say("a deleted user")
    what = re.sub(
        r"<?([#&])(\d+)>?", lambda found: f"<{found[1].replace('&', '@&')}{found[2]}>", entry.action
    )
    what = re.sub(r"Etc/\S+", lambda found: zone_name(found[0]), what)
    whom = f" <@{entry.member_id}>" if entry.member_id else ""
    return f"- <t:{entry.done_at}:f> · {who} · {what}{whom}"
