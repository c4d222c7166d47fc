"""The post's button with which a member takes the ping role, or gives it up."""

import discord

from bot.chat import notices
from bot.chat.interactions import Context, handle
from bot.chat.replies import Reply
from bot.core.facts import Role
from bot.core.refusals import Refusal
from bot.daily import TogglePing
from bot.daily.chat.role_checks import TWO_FACTOR, TWO_FACTOR_REQUIRED, obstacle_to_giving
from oddeven.wording import Phrase
from storage import role_grants, servers
from storage.role_grants import Grant, Holder, Purpose

CANNOT_GIVE = Phrase(
    "I can't change that role just now. `/solitaire-admin status` shows an admin why."
)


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
    except discord.RateLimited:
        if not member.get_role(role_id):
            await role_grants.forget(*grant)
        raise
    except discord.HTTPException as error:
        if error.status < 500 and not member.get_role(role_id):
            await role_grants.forget(*grant)
        raise Refusal(TWO_FACTOR if error.code == TWO_FACTOR_REQUIRED else CANNOT_GIVE) from error
    return notices.notice(context.lang, said(role=Role(role_id)))
