"""Giving and taking roles, so that none is a way up, and only what was given is taken."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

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
from storage import posts, role_grants, servers
from storage.dailies import Daily
from storage.role_grants import Grant, Holder, Purpose
from storage.servers import Server

CANNOT_GIVE = Phrase(
    "I can't change that role just now. `/solitaire-admin status` shows an admin why."
)
TWO_FACTOR = Phrase(
    "This server requires two-factor authentication, so Discord lets me manage no role until "
    "the bot's owner switches it on for their account."
)
TWO_FACTOR_REQUIRED = 60003
RECHECK_SECONDS = 600
"""Discord doesn't announce that a champion has come back, so we ask, at most this often."""
MOVED_AT_A_TIME = 10
"""The post gets a turn after this many members have been moved to a new ping role."""


@handle.register
async def _toggle_ping(request: TogglePing, context: Context) -> Reply:
    db, member = context.app.db, context.interaction.user
    server = await servers.get(db, context.visit.server_id)
    if server.ping_role_id is None or not isinstance(member, discord.Member):
        raise Refusal(Phrase("This server has switched the daily ping off."))
    role_id, holder = server.ping_role_id, Holder(server.ping_role_id, member.id)
    grant = db, server.id, Purpose.PING, holder
    try:
        if not member.get_role(role_id):
            if obstacle_to_giving(member.guild.get_role(role_id), server):
                raise Refusal(CANNOT_GIVE)
            await role_grants.record(*grant, Grant.BEGUN)
            await member.add_roles(discord.Object(role_id))
            said = Phrase("You now have {role}, and are pinged once a day. Press again to stop.")
        elif holder in await role_grants.of_server(db, server.id, Purpose.PING):
            await member.remove_roles(discord.Object(role_id))
            await role_grants.forget(*grant)
            said = Phrase("You no longer have {role}, so the daily post won't ping you.")
        else:
            said = Phrase(
                "You have {role} from somebody else, so only a moderator can take it away."
            )
    except discord.HTTPException as error:
        if error.status < 500 and not member.get_role(role_id):
            await role_grants.forget(*grant)
        raise Refusal(TWO_FACTOR if error.code == TWO_FACTOR_REQUIRED else CANNOT_GIVE) from error
    return notices.notice(context.lang, said(role=Role(role_id)))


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
    """Finds out whether our owner lacks what a server requires. Its request changes nothing."""
    me = role.guild.me
    if role.guild.mfa_level is discord.MFALevel.require_2fa:
        try:
            await (me.add_roles if me.get_role(role.id) else me.remove_roles)(role)
        except discord.HTTPException as error:
            return TWO_FACTOR if error.code == TWO_FACTOR_REQUIRED else None
    return None


async def update_holders(
    app: App,
    guild: discord.Guild,
    server: Server,
    today: Daily | None,
    turn: Callable[[], Awaitable[None]],
) -> None:
    """Brings both roles' holders into line with the standings and the settings. Safe to repeat."""
    if not obstacle_to_managing(guild):
        await _crown(RoleKeeper(app, guild, Purpose.CHAMPION, turn), server, today)
        await _move_pings(RoleKeeper(app, guild, Purpose.PING, turn), server)


@dataclass(frozen=True)
class RoleKeeper:
    """Changes members' roles for one purpose, and keeps the record of it."""

    app: App
    guild: discord.Guild
    purpose: Purpose
    turn: Callable[[], Awaitable[None]]

    async def member(self, holder: Holder) -> discord.Member | None:
        await self.turn()
        with suppress(discord.NotFound):
            return await self.guild.fetch_member(holder.user_id)
        return None

    async def record(self, holder: Holder, state: Grant) -> None:
        checked = 0 if state is Grant.BEGUN else self.app.now()
        await role_grants.record(self.app.db, self.guild.id, self.purpose, holder, state, checked)

    async def give(self, member: discord.Member, role: discord.Role) -> None:
        await self.record(Holder(role.id, member.id), Grant.BEGUN)
        await self.turn()
        await member.add_roles(role)
        await self.record(Holder(role.id, member.id), Grant.MADE)

    def can_take(self, holder: Holder) -> bool:
        role = self.guild.get_role(holder.role_id)
        return role is None or role < self.guild.me.top_role

    async def take_back(self, holder: Holder, member: discord.Member | None) -> None:
        if member and member.get_role(holder.role_id):
            await self.turn()
            await member.remove_roles(discord.Object(holder.role_id))
        await role_grants.forget(self.app.db, self.guild.id, self.purpose, holder)


async def _crown(keeper: RoleKeeper, server: Server, today: Daily | None) -> None:
    app, role, wanted = keeper.app, keeper.guild.get_role(server.champion_role_id or 0), set()
    if role and today:
        best = await leaderboard.champions(app, server.id, Period.WEEK, today.day)
        wanted = {Holder(role.id, line.user_id) for line in best}
    grants = await role_grants.of_server(app.db, server.id, Purpose.CHAMPION)
    given = {holder for holder in grants if grants[holder] is not Grant.NEEDLESS}
    for holder in filter(keeper.can_take, grants.keys() - wanted):
        await keeper.take_back(holder, await keeper.member(holder) if holder in given else None)
    if not (role and wanted) or obstacle_to_giving(role, server):
        return
    lately = app.now() - RECHECK_SECONDS
    checked = await role_grants.of_server(app.db, server.id, keeper.purpose, checked_since=lately)
    for holder in wanted - checked.keys():
        champion = await keeper.member(holder)
        if champion and not champion.get_role(role.id):
            await keeper.give(champion, role)
        else:
            is_ours = champion and holder in given
            await keeper.record(holder, Grant.MADE if is_ours else Grant.NEEDLESS)


async def _move_pings(keeper: RoleKeeper, server: Server) -> None:
    """Takes back an earlier ping role, and gives its holders the present one, if there is one."""
    db, guild, role_id = keeper.app.db, keeper.guild, server.ping_role_id or 0
    earlier = await role_grants.of_server(db, server.id, Purpose.PING, but_for_role=role_id)
    movable, role = list(filter(keeper.can_take, earlier)), guild.get_role(role_id)
    if not movable or (role_id and obstacle_to_giving(role, server)):
        return
    for holder in movable[:MOVED_AT_A_TIME]:
        member = await keeper.member(holder)
        was_in = member and (member.get_role(holder.role_id) or not guild.get_role(holder.role_id))
        if role and member and was_in and not member.get_role(role.id):
            await keeper.give(member, role)
        await keeper.take_back(holder, member)
    if movable[MOVED_AT_A_TIME:]:
        await posts.mark_changed(db, server.id)
