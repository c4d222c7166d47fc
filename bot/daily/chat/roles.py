"""Giving and taking roles, so that none is ever a way up, and only what was given is taken."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat import notices
from bot.chat.interactions import Context, handle
from bot.chat.permissions import lacking, link_for
from bot.chat.replies import Reply
from bot.core.app import App
from bot.core.facts import Role
from bot.core.refusals import Refusal
from bot.daily import TogglePing, leaderboard
from bot.daily.calendar import Period
from oddeven.wording import Phrase
from storage import role_grants, servers
from storage.dailies import Daily
from storage.role_grants import Grant, Holder, Purpose
from storage.servers import Server

NO_PING_ROLE = Phrase("This server has switched the daily ping off.")
CANNOT_GIVE = Phrase(
    "I can't change that role just now. `/solitaire-admin status` shows an admin why."
)


@handle.register
async def _toggle_ping(request: TogglePing, context: Context) -> Reply:
    member = context.interaction.user
    if not isinstance(member, discord.Member):
        raise Refusal(NO_PING_ROLE)
    return notices.notice(context.lang, await toggle_ping(context.app, member))


def obstacle_to_giving(role: discord.Role | None) -> Phrase | None:
    """Asked when a role is chosen, and again whenever it is given: it may have changed."""
    if role is None:
        return Phrase("That role has been deleted.")
    if role.is_default() or role.managed:
        return Phrase("That role is everyone's, or belongs to an app or a subscription.")
    if _has_powers(role):
        return Phrase(
            "{role} has permissions, in the server or in a channel, that an ordinary member lacks. "
            "I give only roles that have none."
        )(role=Role(role.id))
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        return lacking(role.guild, Phrase("Manage Roles"), discord.Permissions(manage_roles=True))
    return (
        Phrase("{role} is not below my own role. Move it down in the server's settings.")(
            role=Role(role.id)
        )
        if role >= me.top_role
        else None
    )


def obstacle_to_pinging(role: discord.Role, channel_id: int | None) -> Phrase | None:
    channel, me = role.guild.get_channel_or_thread(channel_id or 0), role.guild.me
    held = channel.permissions_for(me) if channel else me.guild_permissions
    if role.mentionable or held.mention_everyone:
        return None
    link = link_for(role.guild, discord.Permissions(mention_everyone=True))
    return Phrase(
        "I can't ping {role}. In its settings, allow anyone to mention it. Or give me **Mention "
        "Everyone** by inviting me again with {link}"
    )(role=Role(role.id), link=link)


def require_right_to_choose(member: discord.Member, role: discord.Role) -> None:
    """Nobody may have the bot give what they could not give themselves."""
    if not member.guild_permissions.manage_roles:
        raise Refusal(Phrase("Choosing a role needs the Manage Roles permission."))
    if role >= member.top_role and member.id != member.guild.owner_id:
        raise Refusal(Phrase("You can choose only a role that is below your own highest."))


async def toggle_ping(app: App, member: discord.Member) -> Phrase:
    """Returns what was done."""
    server = await servers.get(app.db, member.guild.id)
    if server.ping_role_id is None:
        raise Refusal(NO_PING_ROLE)
    holder, role = (
        Holder(server.ping_role_id, member.id),
        member.guild.get_role(server.ping_role_id),
    )
    grant = app.db, server.id, Purpose.PING, holder
    try:
        if member.get_role(holder.role_id):
            if holder not in await role_grants.of_server(app.db, server.id, Purpose.PING):
                raise Refusal(
                    Phrase(
                        "You have {role} from somebody else, so only a moderator can take it away."
                    )(role=Role(holder.role_id))
                )
            await member.remove_roles(discord.Object(holder.role_id))
            await role_grants.forget(*grant)
            return Phrase("You no longer have {role}, so the daily post won't ping you.")(
                role=Role(holder.role_id)
            )
        if obstacle_to_giving(role):
            raise Refusal(CANNOT_GIVE)
        await role_grants.record(*grant, Grant.BEGUN)
        await member.add_roles(discord.Object(holder.role_id))
    except discord.HTTPException as error:
        if error.status < 500 and not member.get_role(holder.role_id):
            await role_grants.forget(*grant)
        raise Refusal(CANNOT_GIVE) from error
    return Phrase("You now have {role}, and are pinged once a day. Press again to stop.")(
        role=Role(holder.role_id)
    )


async def update_holders(
    app: App,
    guild: discord.Guild,
    server: Server,
    today: Daily | None,
    turn: Callable[[], Awaitable[None]],
) -> None:
    """Brings the role's holders into line with last week's champions. Safe to repeat."""
    role, wanted = guild.get_role(server.champion_role_id or 0), set()
    if role and today:
        best = await leaderboard.champions(app, server.id, Period.WEEK, today.day)
        wanted = {Holder(role.id, line.user_id) for line in best}
    grants = await role_grants.of_server(app.db, server.id, Purpose.CHAMPION)

    async def member(holder: Holder) -> discord.Member | None:
        await turn()
        with suppress(discord.NotFound):
            return await guild.fetch_member(holder.user_id)
        return None

    for holder in grants.keys() - wanted:
        was_given = grants[holder] is not Grant.NEEDLESS and guild.get_role(holder.role_id)
        if was_given and (former := await member(holder)):
            await turn()
            await former.remove_roles(discord.Object(holder.role_id))
        await role_grants.forget(app.db, server.id, Purpose.CHAMPION, holder)
    for holder in wanted:
        if grants.get(holder, Grant.BEGUN) is not Grant.BEGUN or obstacle_to_giving(role):
            continue
        grant, champion = (app.db, server.id, Purpose.CHAMPION, holder), await member(holder)
        if champion is None or (champion.get_role(holder.role_id) and holder not in grants):
            await role_grants.record(*grant, Grant.NEEDLESS)
            continue
        await role_grants.record(*grant, Grant.BEGUN)
        await turn()
        await champion.add_roles(discord.Object(holder.role_id))
        await role_grants.record(*grant, Grant.MADE)


def _has_powers(role: discord.Role) -> bool:
    everyone = role.guild.default_role
    return not role.permissions <= everyone.permissions or any(
        not channel.overwrites_for(role).pair()[0] <= channel.permissions_for(everyone)
        for channel in role.guild.channels
    )
