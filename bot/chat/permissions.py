"""The permissions that the daily post needs, and what to tell an admin when it can't be made."""

import discord

from bot.core.facts import Channel
from oddeven.wording import Phrase
from storage.public_messages import Problem

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,  # to find a post whose send reported failure
)
"""The invite asks for these alone. Playing needs none."""

_FOR_EXTRAS = discord.Permissions(
    create_public_threads=True, manage_roles=True, mention_everyone=True
)
_PROBLEMS = {10003: Problem.CHANNEL_GONE, 50083: Problem.THREAD_SHUT, 160005: Problem.THREAD_SHUT}


def invite_link(application_id: int, more: discord.Permissions | None = None) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED | (more or NEEDED))


def link_for(guild: discord.Guild, permission: discord.Permissions) -> str:
    """An invite replaces the bot's permissions, so this also keeps those for the other extras."""
    return f"<{invite_link(guild.me.id, permission | guild.me.guild_permissions & _FOR_EXTRAS)}>"


def lacking(guild: discord.Guild, name: Phrase, permission: discord.Permissions) -> Phrase:
    return Phrase("I lack **{permission}**. Allow it, or invite me again with {link}")(
        permission=name, link=link_for(guild, permission)
    )


def obstacle_to_posting(channel: discord.abc.GuildChannel | discord.Thread) -> Phrase | None:
    """Says what is missing there and how to fix it, without a request to Discord."""
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked:
        return what_to_do(Problem.THREAD_SHUT)
    held = channel.permissions_for(channel.guild.me)
    checks = {
        # Translators: this and the rest are permissions. Use Discord's own names for them.
        Phrase("View Channel"): held.view_channel,
        Phrase("Send Messages"): in_thread or held.send_messages,
        Phrase("Send Messages in Threads"): not in_thread or held.send_messages_in_threads,
        Phrase("Attach Files"): held.attach_files,
        Phrase("Read Message History"): held.read_message_history,
    }
    if missing := tuple(name for name, is_held in checks.items() if not is_held):
        return Phrase(
            "In {channel} I lack **{permissions}**: allow that, then give `/solitaire-admin "
            "setup` that `channel` again."
        )(channel=Channel(channel.id), permissions=missing)
    return None


def lasting_problem(error: discord.HTTPException) -> Problem | None:
    """Returns None for a refusal that waiting may mend."""
    return _PROBLEMS.get(error.code) or (Problem.REFUSED if error.status == 403 else None)


def what_to_do(problem: Problem) -> Phrase:
    match problem:
        case Problem.CHANNEL_GONE:
            return Phrase("The channel no longer exists: give `/solitaire-admin setup` another.")
        case Problem.THREAD_SHUT:
            return Phrase(
                "The thread is locked: unlock it, or give `/solitaire-admin setup` another "
                "`channel`."
            )
        case Problem.REFUSED:
            return Phrase(
                "Discord refuses me that channel: give me View Channel, Send Messages, Attach "
                "Files and Read Message History there, then give `/solitaire-admin setup` that "
                "`channel` again."
            )
    return Phrase("The last try failed. There is nothing to do: I keep trying.")


def obstacle_to_threads(guild: discord.Guild, channel_id: int) -> Phrase | None:
    channel = guild.get_channel(channel_id)
    if channel is None:
        return Phrase("A thread can be started only if the post is in a text channel.")
    if channel.permissions_for(guild.me).create_public_threads:
        return None
    return lacking(
        guild, Phrase("Create Public Threads"), discord.Permissions(create_public_threads=True)
    )
