"""The race command, and the buttons of a race."""

import discord
from discord.app_commands import describe, locale_str

from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle, serve
from bot.chat.replies import Reply
from bot.core.facts import Member
from bot.core.refusals import Refusal
from bot.race import (
    EndRace,
    Go,
    Missed,
    OpenDuel,
    OpenRace,
    RacePress,
    RaceStandings,
    Rematch,
    opening,
    running,
    standings,
)
from bot.race.chat import messages, upkeep
from bot.race.standings import RaceView
from oddeven.wording import Phrase
from storage import public_messages
from storage.servers import NO_SERVER

_NOT_HERE = Phrase("{member} is not in this server, so they can't be challenged.")


@solitaire.command(name="race", description=locale_str("Race the channel through five puzzles"))
@describe(member=locale_str("Challenge only this member, to a duel"))
async def _race_command(
    interaction: discord.Interaction, member: discord.Member | discord.User | None = None
) -> None:
    is_member = isinstance(member, discord.Member)
    await serve(interaction, OpenDuel(member.id, member.bot, is_member) if member else OpenRace())


@handle.register
async def _open_race(request: OpenRace, context: Context) -> Reply:
    return await _open(context)


@handle.register
async def _open_duel(request: OpenDuel, context: Context) -> Reply:
    if request.rival_is_bot:
        raise Refusal(opening.CANNOT_DUEL)
    if not request.rival_is_member and context.visit.server_id != NO_SERVER:
        raise Refusal(_NOT_HERE(member=Member(request.rival_id)))
    return await _open(context, request.rival_id)


@handle.register
async def _rematch(request: Rematch, context: Context) -> Reply:
    rival = await opening.rival_in(context.app, context.visit, request.race_id)
    if rival and (guild := context.interaction.guild):
        try:
            await guild.fetch_member(rival)
        except discord.NotFound:
            raise Refusal(_NOT_HERE(member=Member(rival))) from None
    return await _open(context, rival, request.race_id)


@handle.register
async def _end(request: EndRace, context: Context) -> Reply:
    await standings.end_early(context.app, context.visit, request.race_id, context.consent)
    return await _standings(RaceStandings(request.race_id), context)


@handle.register
async def _go(request: Go, context: Context) -> Reply:
    try:
        shown = await running.go(context.app, context.visit, request.race_id, _at_ms(context))
    finally:
        await upkeep.catch_up(context, request.race_id)
    return await messages.private(context.lang, shown)


@handle.register
async def _press(request: RacePress, context: Context) -> Reply:
    pressed = request.race_id, request.revision, request.action, _at_ms(context)
    shown = await running.press(context.app, context.visit, *pressed)
    return await messages.private(context.lang, shown)


@handle.register
async def _standings(request: RaceStandings, context: Context) -> Reply:
    await upkeep.catch_up(context, request.race_id)
    shown = await running.result(context.app, context.visit, request.race_id, _at_ms(context))
    return await messages.private(context.lang, shown)


@handle.register
async def _missed(request: Missed, context: Context) -> Reply:
    await upkeep.catch_up(context, request.race_id)
    page = await running.missed(context.app, context.visit, request.race_id, request.page)
    return await messages.missed(context.lang, request.race_id, page)


async def _open(context: Context, rival: int | None = None, rematch_of: int | None = None) -> Reply:
    """The race is the interaction's own answer, which needs no permission and can't come twice."""

    async def announce(view: RaceView) -> None:
        herald = messages.challenge(context.lang, context.visit.name, rival) if rival else ""
        if message := await context.responder.post(await messages.public(view), herald):
            context.tokens.keep(message)
            await public_messages.locate(
                context.app.db, view.race.id, message.channel.id, message.id
            )

    try:
        race_id = await opening.open_race(context.app, context.visit, announce, rival, rematch_of)
    except opening.AlreadyOpen as already:
        if not rematch_of and await upkeep.has_lost_its_message(context, already.race.id):
            return await _open(context, rival)
        view = await standings.look(context.app, context.visit.server_id, already.race.id)
        return messages.already_open(context.lang, view, context.visit.user_id)
    return messages.ready(context.lang, race_id)


def _at_ms(context: Context) -> int:
    return round(context.interaction.created_at.timestamp() * 1000)
