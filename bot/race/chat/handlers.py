"""The race command, and the buttons of a race."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord.app_commands import describe, locale_str

from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle, serve
from bot.chat.replies import NO_PINGS, Placement, Reply, requests_in
from bot.chat.responses import FROM_DISCORD
from bot.core.refusals import Refusal
from bot.race import (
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
from bot.race.chat import messages
from bot.race.standings import RaceView
from storage import races


@solitaire.command(name="race", description=locale_str("Race the channel through five puzzles"))
@describe(member=locale_str("Challenge only this member, to a duel"))
async def _race_command(
    interaction: discord.Interaction, member: discord.User | None = None
) -> None:
    await serve(interaction, OpenDuel(member.id, member.bot) if member else OpenRace())


@handle.register
async def _open_race(request: OpenRace, context: Context) -> Reply:
    return await _open(context)


@handle.register
async def _open_duel(request: OpenDuel, context: Context) -> Reply:
    if request.rival_is_bot:
        raise Refusal(opening.CANNOT_DUEL)
    return await _open(context, request.rival_id)


@handle.register
async def _rematch(request: Rematch, context: Context) -> Reply:
    rival = await opening.rival_in(context.app, context.visit, request.race_id)
    return await _open(context, rival, request.race_id)


@handle.register
async def _go(request: Go, context: Context) -> Reply:
    try:
        shown = await running.go(context.app, context.visit, request.race_id, _at_ms(context))
    finally:
        await _catch_up(context, request.race_id)
    return await messages.private(context.lang, shown)


@handle.register
async def _press(request: RacePress, context: Context) -> Reply:
    pressed = request.race_id, request.revision, request.action, _at_ms(context)
    shown = await running.press(context.app, context.visit, *pressed)
    return await messages.private(context.lang, shown)


@handle.register
async def _standings(request: RaceStandings, context: Context) -> Reply:
    await _catch_up(context, request.race_id)
    shown = await running.result(context.app, context.visit, request.race_id)
    return await messages.private(context.lang, shown)


@handle.register
async def _missed(request: Missed, context: Context) -> Reply:
    await _catch_up(context, request.race_id)
    page = await running.missed(context.app, context.visit, request.race_id, request.page)
    return await messages.missed(context.lang, request.race_id, page)


async def _open(context: Context, rival: int | None = None, rematch_of: int | None = None) -> Reply:
    """The race is the interaction's own answer, which needs no permission and can't come twice."""

    async def announce(view: RaceView) -> None:
        pings = NO_PINGS.merge(
            discord.AllowedMentions(users=[discord.Object(rival)] if rival else [])
        )
        invitation = replace(await messages.public(view), pings=pings)
        await context.responder.send(invitation)
        with suppress(*FROM_DISCORD):  # the first press on the message says where it is, too
            message = await context.interaction.original_response()
            if message.flags.ephemeral and context.interaction.message is None:
                await context.responder.send(invitation)  # a command that was deferred is private
            else:
                await _note_message(context, view.race.id, message)

    race_id = await opening.open_race(context.app, context.visit, announce, rival, rematch_of)
    return messages.ready(context.lang, race_id)


async def _catch_up(context: Context, race_id: int) -> None:
    """Has a press on the public message bring it up to date, if the bot may not edit it."""
    app, server_id, message = context.app, context.visit.server_id, context.interaction.message
    if message is None or message.flags.ephemeral:
        return
    race = await standings.required_race(app, server_id, race_id)
    if race.message_id is None:
        await _note_message(context, race_id, message)
    is_ours = race.message_id == message.id
    if is_ours and race.is_out_of_reach and await standings.claim_edit(app, race_id):
        view = await standings.look(app, server_id, race_id)
        await context.responder.send(replace(await messages.public(view), placement=Placement.EDIT))
        await standings.end_turn(app, view)


async def _note_message(context: Context, race_id: int, message: discord.Message) -> None:
    if Go(race_id) in requests_in(message):
        await races.set_message(context.app.db, race_id, message.channel.id, message.id)
        context.app.wake_posts()


def _at_ms(context: Context) -> int:
    return round(context.interaction.created_at.timestamp() * 1000)
