"""Autocompletion of the card in `/solitaire move`."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.app import App
from oddeven.moves import PLAY_SLOT, PLAY_WASTE
from oddeven.notation import plain
from storage import games
from storage.database import UnavailableError
from storage.games import DamagedGameError, State

PATIENCE_SECONDS = 2
"""Autocompletion can't be deferred, so an empty list in time beats a full one too late."""


async def suggested_cards(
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
    # With highlights off, the player has asked not to be told which cards fit.
    for move in table.legal_moves() if stored.preferences.highlights else (*PLAY_SLOT, PLAY_WASTE):
        if card := table.card_for(move):
            place = "waste" if move.slot is None else f"slot {move.source}"
            spellings = (str(card), card.code, card.name, place, move.source)
            if any(plain(spelling).startswith(start) for spelling in spellings):
                choices.append(Choice(name=f"{card} ({place})", value=card.code))
    return choices
