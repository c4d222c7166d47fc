"""What admins are shown."""

from collections.abc import Sequence

import discord
from discord import ChannelType, ui

from bot.admin import Status
from bot.chat import requests as asks
from bot.chat.layouts.parts import button, long_date, row, text
from bot.chat.replies import Item, Placement, Reply
from bot.chat.requests import AdminRequest
from storage.admin_log import AdminAction

_NAMED_EXCLUSIONS = 20
_PLAYABLE = [
    ChannelType.text,
    ChannelType.news,
    ChannelType.forum,
    ChannelType.voice,
    ChannelType.stage_voice,
]


def status(state: Status, obstacle: str | None) -> Reply:
    """`obstacle` is what stands in the way of posting at this moment."""
    server, post = state.server, state.last_post
    lines = ["## Oddeven in this server", *_schedule(state)]
    if server.post_channel_id:
        if problem := obstacle or server.post_problem:
            lines.append(f"⚠️ **Posting fails.** {problem}")
        else:
            lines.append("**Missing permissions:** none")
    if post:
        link = f"https://discord.com/channels/{server.id}/{post.channel_id}/{post.message_id}"
        lines.append(f"**Last post:** <t:{post.sent_at}:R>, {link}")
    else:
        lines.append("**Last post:** none yet")
    lines.append(f"**Play is allowed in:** {_listed(server.play_channels)}")
    if state.excluded:
        hidden = ", ".join(f"<@{user}>" for user in state.excluded[:_NAMED_EXCLUSIONS])
        lines.append(f"**Hidden from leaderboards ({len(state.excluded):,}):** {hidden}")
    lines += ["**Recent admin actions**", *(list(map(_action, state.actions)) or ["None."])]
    return Reply([text(*lines), *_switch_off(state)])


def set_up(state: Status) -> Reply:
    note = "-# A change of time zone applies from the next daily."
    return Reply([text("**Set up.**", *_schedule(state), note), *_switch_off(state)])


def channels(chosen: Sequence[int]) -> Reply:
    select = ui.ChannelSelect[ui.LayoutView](
        custom_id=asks.Admin(AdminRequest.CHOOSE_CHANNELS).custom_id,
        channel_types=_PLAYABLE,
        placeholder="Choose channels",
        min_values=0,
        max_values=25,
        default_values=[discord.Object(channel) for channel in chosen],
    )
    note = text(
        f"**Play is allowed in:** {_listed(chosen)}",
        "-# Their threads are included, and so is the channel with the daily post.",
    )
    everywhere = button(
        "Allow everywhere", asks.Admin(AdminRequest.ALL_CHANNELS), enabled=bool(chosen)
    )
    rows = row(dict(select.to_component_dict())), row(everywhere)
    return Reply([note, *rows], placement=Placement.EDIT_IF_PRIVATE)


def _schedule(state: Status) -> list[str]:
    channel = state.server.post_channel_id
    where = (
        f"<#{channel}>" if channel else "off. `/solitaire-admin setup` with a channel starts it."
    )
    return [
        f"**Daily post:** {where}",
        f"**Time zone:** `{state.server.timezone}`",
        f"**Today's daily:** {long_date(state.today.date)}, until <t:{state.today.closes_at}:f>",
    ]


def _switch_off(state: Status) -> list[Item]:
    off = button("Switch the daily post off", asks.Admin(AdminRequest.SWITCH_OFF))
    return [row(off)] if state.server.post_channel_id else []


def _listed(channel_ids: Sequence[int]) -> str:
    return ", ".join(f"<#{channel}>" for channel in channel_ids) or "every channel"


def _action(entry: AdminAction) -> str:
    who = f"<@{entry.admin_id}>" if entry.admin_id else "a deleted user"
    whom = f" <@{entry.member_id}>" if entry.member_id else ""
    return f"- <t:{entry.done_at}:f> · {who} · {entry.action}{whom}"
