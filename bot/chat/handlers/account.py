"""Requests about the player and not their game: help, settings and their data."""

from contextlib import suppress

import aiohttp
import discord

from bot import privacy
from bot.chat.custom_ids import Cancel, Download, Erase, Help, Prefer, Privacy, ShowSettings, Turbo
from bot.chat.interactions import Context, handle
from bot.chat.messages import help, menus, notices, own_data
from bot.chat.responses import Reply
from bot.data_files import DataFile
from bot.phrases import play, questions
from bot.phrases.privacy import DELETED, PART_WAS_LOST
from bot.play import board, preferences
from bot.play.games import has_game
from bot.refusals import Refusal
from oddeven.pacing import Pace
from render.language import language_for


@handle.register
async def _help(request: Help, context: Context) -> Reply:
    deck = board.deck_of(await preferences.current(context.app, context.visit))
    return await help.page(context.lang, deck, await has_game(context.app, context.visit))


@handle.register
async def _settings(request: ShowSettings, context: Context) -> Reply:
    return menus.settings(context.lang, await preferences.current(context.app, context.visit))


@handle.register
async def _prefer(request: Prefer, context: Context) -> Reply:
    choice = request.choice or "".join(context.selected)
    chosen = await preferences.choose(context.app, context.visit, request.name, choice)
    return menus.settings(language_for(chosen.language or context.interaction.locale.value), chosen)


@handle.register
async def _turbo(request: Turbo, context: Context) -> Reply:
    await preferences.choose(context.app, context.visit, "pace", Pace.TURBO)
    return notices.notice(context.lang, play.TURBO_IS_ON)


@handle.register
async def _privacy(request: Privacy, context: Context) -> Reply:
    return own_data.what_is_stored(context.lang, context.app.backups_kept)


@handle.register
async def _download(request: Download, context: Context) -> Reply:
    async def send_ahead(file: DataFile) -> None:
        if not await context.responder.send(own_data.as_a_file(context.lang, file)):
            raise Refusal(PART_WAS_LOST)

    last = await privacy.download(context.app, context.visit, send_ahead)
    return own_data.as_a_file(context.lang, last)


@handle.register
async def _erase(request: Erase, context: Context) -> Reply:
    for server_id, role_id in await privacy.erase(context.app, context.visit, context.consent):
        await _take_back(context, server_id, role_id)
    return notices.done(context.lang, DELETED)


@handle.register
async def _cancel(request: Cancel, context: Context) -> Reply:
    return notices.done(context.lang, questions.CANCELLED)


async def _take_back(context: Context, server_id: int, role_id: int) -> None:
    """If Discord lets it. There is no later chance: the record of the grant is gone."""
    client = context.interaction.client
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        guild = client.get_guild(server_id) or await client.fetch_guild(server_id)
        member = await guild.fetch_member(context.visit.user_id)
        await member.remove_roles(discord.Object(role_id))
