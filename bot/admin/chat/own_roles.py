"""The roles that the bot makes: one for each purpose, however often it is asked."""

import asyncio
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.admin.actions import NOTHING_CHANGED
from bot.core.app import App
from bot.core.refusals import Refusal
from bot.daily.chat import role_checks
from oddeven.wording import Phrase
from render.language import language_for
from storage import servers
from storage.role_grants import Purpose
from storage.servers import Server

TOO_MANY_ROLES = 30005
_MAKING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def own_role(app: App, guild: discord.Guild, purpose: Purpose) -> tuple[discord.Role, bool]:
    """Returns the bot's role for a purpose, and whether it had to be made."""
    async with _MAKING.setdefault(guild.id, asyncio.Lock()):
        server = await servers.get(app.db, guild.id)
        # Asked for afresh, since the cache may not yet have a role that was made a moment ago.
        roles = {role.id: role for role in await guild.fetch_roles()}
        taken = {server.role_id(other) for other in Purpose if other is not purpose}
        role = roles.get(server.own_role_id(purpose) or 0)
        if role and role.id not in taken and not role_checks.obstacle_to_giving(role, server):
            return role, False
        role, *twins = await _create(guild, server, purpose, set(roles))
        await servers.set_own_role(app.db, guild.id, purpose, role.id)
        for twin in twins:
            await twin.delete()
        return role, True


async def _create(
    guild: discord.Guild, server: Server, purpose: Purpose, earlier: set[int]
) -> list[discord.Role]:
    """Returns every role that the request made: discord.py repeats one that seemed to fail."""
    lang, is_ping = language_for(server.language), purpose is Purpose.PING
    name = lang.say("Daily ping") if is_ping else lang.say("Weekly champion")
    cause = Phrase("Discord did not make the role. Try again in a moment.")
    try:
        await guild.create_role(
            name=name,
            permissions=discord.Permissions.none(),
            mentionable=is_ping and not role_checks.may_ping_any_role(guild, server),
        )
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        causes = {
            role_checks.TWO_FACTOR_REQUIRED: role_checks.TWO_FACTOR,
            TOO_MANY_ROLES: Phrase("This server has as many roles as Discord allows."),
        }
        cause = causes.get(getattr(error, "code", 0), cause)
    new = (role for role in await guild.fetch_roles() if role.id not in earlier)
    if made := [role for role in new if role.name == name and not role.permissions.value]:
        return made
    raise Refusal(NOTHING_CHANGED(cause=cause))
