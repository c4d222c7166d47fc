"""Keeping the two roles' holders up to date. The bot takes back only what it gave."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.core.app import App
from bot.daily import leaderboard
from bot.daily.chat.role_checks import obstacle_to_giving, obstacle_to_managing
from bot.games.calendar import Period
from storage import public_messages, role_grants
from storage.dailies import Daily
from storage.role_grants import Grant, Holder, Purpose
from storage.servers import Server

RECHECK_SECONDS = 600
"""Discord doesn't announce that a champion has come back, so we ask, at most this often."""
MOVED_AT_A_TIME = 10
"""The post gets a turn after this many members have been moved to a new ping role."""


async def update_holders(
    app: App,
    guild: discord.Guild,
    server: Server,
    today: Daily | None,
    pace: Callable[[], Awaitable[None]],
) -> None:
    """Brings both roles' holders into line with the standings and the settings. Safe to repeat."""
    if not obstacle_to_managing(guild):
        await _crown(Granter(app, guild, Purpose.CHAMPION, pace), server, today)
        await _move_pings(Granter(app, guild, Purpose.PING, pace), server)


@dataclass(frozen=True)
class Granter:
    """Changes members' roles for one purpose, and keeps the record of it."""

    app: App
    guild: discord.Guild
    purpose: Purpose
    pace: Callable[[], Awaitable[None]]

    async def member(self, holder: Holder) -> discord.Member | None:
        await self.pace()
        with suppress(discord.NotFound):
            return await self.guild.fetch_member(holder.user_id)
        return None

    async def record(self, holder: Holder, state: Grant) -> None:
        checked = 0 if state is Grant.BEGUN else self.app.now()
        await role_grants.record(self.app.db, self.guild.id, self.purpose, holder, state, checked)

    async def give(self, member: discord.Member, role: discord.Role) -> None:
        await self.record(Holder(role.id, member.id), Grant.BEGUN)
        await self.pace()
        await member.add_roles(role)
        await self.record(Holder(role.id, member.id), Grant.MADE)

    def can_remove(self, holder: Holder) -> bool:
        role = self.guild.get_role(holder.role_id)
        return role is None or role < self.guild.me.top_role

    async def take_back(self, holder: Holder, member: discord.Member | None) -> None:
        if member and member.get_role(holder.role_id):
            await self.pace()
            await member.remove_roles(discord.Object(holder.role_id))
        await role_grants.forget(self.app.db, self.guild.id, self.purpose, holder)


async def _crown(granter: Granter, server: Server, today: Daily | None) -> None:
    app, role, wanted = granter.app, granter.guild.get_role(server.champion_role_id or 0), set()
    if role and today:
        best = await leaderboard.champions(app, server.id, Period.WEEK, today.day)
        wanted = {Holder(role.id, line.user_id) for line in best}
    grants = await role_grants.of_server(app.db, server.id, Purpose.CHAMPION)
    given = {holder for holder in grants if grants[holder] is not Grant.NEEDLESS}
    for holder in filter(granter.can_remove, grants.keys() - wanted):
        await granter.take_back(holder, await granter.member(holder) if holder in given else None)
    if not (role and wanted) or obstacle_to_giving(role, server):
        return
    lately = app.now() - RECHECK_SECONDS
    checked = await role_grants.of_server(app.db, server.id, granter.purpose, checked_since=lately)
    for holder in wanted - checked.keys():
        champion = await granter.member(holder)
        if champion and not champion.get_role(role.id):
            await granter.give(champion, role)
        else:
            is_ours = champion and holder in given
            await granter.record(holder, Grant.MADE if is_ours else Grant.NEEDLESS)


async def _move_pings(granter: Granter, server: Server) -> None:
    """Takes back an earlier ping role, and gives its holders the present one, if there is one."""
    db, guild, role_id = granter.app.db, granter.guild, server.ping_role_id or 0
    earlier = await role_grants.of_server(db, server.id, Purpose.PING, but_for_role=role_id)
    movable, role = list(filter(granter.can_remove, earlier)), guild.get_role(role_id)
    if not movable or (role_id and obstacle_to_giving(role, server)):
        return
    for holder in movable[:MOVED_AT_A_TIME]:
        member = await granter.member(holder)
        was_in = member and (member.get_role(holder.role_id) or not guild.get_role(holder.role_id))
        if role and member and was_in and not member.get_role(role.id):
            await granter.give(member, role)
        await granter.take_back(holder, member)
    if movable[MOVED_AT_A_TIME:]:
        await public_messages.mark_changed(db, server.id)
