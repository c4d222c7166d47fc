"""The permissions that the daily post needs, and what to tell an admin when it can't be made."""

import discord

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,  # to find a post whose send reported failure
)
"""All that the invite asks for. Playing needs none."""

_AGAIN = "run `/solitaire-admin setup` again"
_CHANNEL_GONE = f"The channel no longer exists: {_AGAIN} with another."
OUT_OF_SIGHT = f"The channel no longer exists, or is an archived thread: {_AGAIN}."
_THREAD_SHUT = f"The thread is locked or archived: open it, or {_AGAIN} with a channel."
_REFUSED = (
    "Discord refuses me that channel: give me View Channel, Send Messages, Attach Files and "
    f"Read Message History there, then {_AGAIN}."
)
_CURES = {10003: _CHANNEL_GONE, 50083: _THREAD_SHUT, 160005: _THREAD_SHUT}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def obstacle_to_posting(channel: discord.abc.GuildChannel | discord.Thread) -> str | None:
    """What is missing there and how to cure it, judged without a request to Discord."""
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked:
        return _THREAD_SHUT
    held = channel.permissions_for(channel.guild.me)
    checks = {
        "View Channel": held.view_channel,
        "Send Messages in Threads" if in_thread else "Send Messages": (
            held.send_messages_in_threads if in_thread else held.send_messages
        ),
        "Attach Files": held.attach_files,
        "Read Message History": held.read_message_history,
    }
    if missing := [name for name, is_held in checks.items() if not is_held]:
        return f"In {channel.mention} I lack **{', '.join(missing)}**: allow that, then {_AGAIN}."
    return None


def lasting_cause(error: discord.HTTPException) -> str | None:
    """The cure for a refusal that waiting won't mend; None for one that it may."""
    return _CURES.get(error.code) or (_REFUSED if error.status == 403 else None)
