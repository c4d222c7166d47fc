"""Whether the bot may give a role, or ping it. No role that it gives is a way to more power."""

import discord

from bot.chat.permissions import lacking, link_for
from bot.core.facts import Role
from oddeven.wording import Phrase
from storage.servers import Server

TWO_FACTOR = Phrase(
    "This server requires two-factor authentication, so Discord lets me manage no role until "
    "the bot's owner switches it on for their account."
)
TWO_FACTOR_REQUIRED = 60003


def obstacle_to_managing(guild: discord.Guild) -> Phrase | None:
    if guild.me.guild_permissions.manage_roles:
        return None
    return lacking(guild, Phrase("Manage Roles"), discord.Permissions(manage_roles=True))


def obstacle_to_giving(role: discord.Role | None, server: Server) -> Phrase | None:
    """This is asked when a role is chosen, and again at each grant, since a role can change."""
    if role is None:
        return Phrase("That role has been deleted.")
    guild, everyone, named = role.guild, role.guild.default_role, Role(role.id)
    if role.is_default() or role.managed:
        return Phrase("That role is everyone's, or belongs to an app or a subscription.")
    if not role.permissions <= everyone.permissions or any(
        not channel.overwrites_for(role).pair()[0] <= channel.permissions_for(everyone)
        for channel in guild.channels
    ):
        return Phrase(
            "{role} has permissions, in the server or in a channel, that an ordinary member lacks. "
            "I give only roles that have none."
        )(role=named)
    # Discord hides which roles open a channel that we can't view. Ours opened none at first.
    if not server.is_own_role(role.id) and not all(
        channel.permissions_for(guild.me).view_channel for channel in guild.channels
    ):
        return Phrase(
            "I won't give {role}: some channels are hidden from me, so I can't tell whether it "
            "opens them. I can make a role of my own instead."
        )(role=named)
    if obstacle := obstacle_to_managing(guild):
        return obstacle
    if role >= guild.me.top_role:
        return Phrase("{role} is not below my own role. Move it down in the server's settings.")(
            role=named
        )
    return None


def may_ping_any_role(guild: discord.Guild, server: Server) -> bool:
    channel = guild.get_channel_or_thread(server.post_channel_id or 0)
    held = channel.permissions_for(guild.me) if channel else guild.me.guild_permissions
    return held.mention_everyone


def obstacle_to_pinging(role: discord.Role, server: Server) -> Phrase | None:
    if role.mentionable or may_ping_any_role(role.guild, server):
        return None
    link = link_for(role.guild, discord.Permissions(mention_everyone=True))
    return Phrase(
        "I can't ping {role}. In its settings, allow anyone to mention it. Or give me **Mention "
        "Everyone** by inviting me again with {link}"
    )(role=Role(role.id), link=link)


async def obstacle_of_two_factors(role: discord.Role) -> Phrase | None:
    """Checks that the bot's owner has 2FA if the server requires it, by a no-op role change."""
    me = role.guild.me
    if role.guild.mfa_level is discord.MFALevel.require_2fa:
        try:
            await (me.add_roles if me.get_role(role.id) else me.remove_roles)(role)
        except discord.HTTPException as error:
            return TWO_FACTOR if error.code == TWO_FACTOR_REQUIRED else None
    return None
