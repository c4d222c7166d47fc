"""Autocompletion of the playable cards."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.app import App
from oddeven.notation import plain
from storage import games
from storage.database import UnavailableError
from storage.games import DamagedGameError, State

PATIENCE_SECONDS = 2
"""Autocompletion can't be deferred, so an empty list in time beats a full one too late."""


async def playable_cards(
    app: App, interaction: discord.Interaction, typed: str
) -> list[Choice[str]]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            stored = await games.current(app.db, interaction.user.id)
    except (TimeoutError, UnavailableError, DamagedGameError):
        return []
    if stored is None or stored.state is not State.PLAYING:
        return []
    table, start = stored.game.table, plain(typed[:100]).strip()
    choices = []
    for move in table.legal_moves():
        if card := table.card_for(move):
            place = "waste" if move.slot is None else f"slot {move.source}"
            spellings = (str(card), card.code, card.name, place, move.source)
            if any(plain(spelling).startswith(start) for spelling in spellings):
                choices.append(Choice(name=f"{card} ({place})", value=card.code))
    return choices
