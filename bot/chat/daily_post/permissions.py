"""The permissions that the daily post needs, and what to tell an admin when it can't be made."""

import discord

from bot.phrases import Channel, admin, extras
from oddeven.wording import Phrase
from storage.posts import Problem

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,  # to find a post whose send reported failure
)
"""All that the invite asks for. Playing needs none."""

_FOR_EXTRAS = discord.Permissions(
    create_public_threads=True, manage_roles=True, mention_everyone=True
)
_PROBLEMS = {10003: Problem.CHANNEL_GONE, 50083: Problem.THREAD_SHUT, 160005: Problem.THREAD_SHUT}
_ADVICE: dict[str, Phrase] = {
    Problem.CHANNEL_GONE: admin.CHANNEL_GONE,
    Problem.THREAD_SHUT: admin.THREAD_SHUT,
    Problem.REFUSED: admin.REFUSED,
}


def invite_link(application_id: int, more: discord.Permissions | None = None) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED | (more or NEEDED))


def link_for(guild: discord.Guild, permission: discord.Permissions) -> str:
    """An invite replaces the bot's permissions, so this also keeps those for the other extras."""
    return f"<{invite_link(guild.me.id, permission | guild.me.guild_permissions & _FOR_EXTRAS)}>"


def lacking(guild: discord.Guild, name: Phrase, permission: discord.Permissions) -> Phrase:
    return extras.LACKS_PERMISSION(permission=name, link=link_for(guild, permission))


def obstacle_to_posting(channel: discord.abc.GuildChannel | discord.Thread) -> Phrase | None:
    """What is missing there and how to fix it, judged without a request to Discord."""
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked:
        return admin.THREAD_SHUT
    held = channel.permissions_for(channel.guild.me)
    checks = {
        admin.VIEW_CHANNEL: held.view_channel,
        admin.SEND_MESSAGES: in_thread or held.send_messages,
        admin.SEND_IN_THREADS: not in_thread or held.send_messages_in_threads,
        admin.ATTACH_FILES: held.attach_files,
        admin.READ_HISTORY: held.read_message_history,
    }
    if missing := tuple(name for name, is_held in checks.items() if not is_held):
        return admin.LACKS_PERMISSIONS(channel=Channel(channel.id), permissions=missing)
    return None


def lasting_problem(error: discord.HTTPException) -> Problem | None:
    """None for a refusal that waiting may mend."""
    return _PROBLEMS.get(error.code) or (Problem.REFUSED if error.status == 403 else None)


def what_to_do(problem: str) -> Phrase:
    return _ADVICE.get(problem, admin.TRYING_AGAIN)
