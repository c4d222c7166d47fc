"""Autocompletion of a card to play, and of a time zone."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.app import App
from bot.daily.zones import suggest_zones, zone_label
from oddeven.moves import PLAY_SLOT, PLAY_WASTE
from oddeven.typed import folded
from render.language import language_for
from render.words import card_name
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
    table, start = stored.game.table, folded(typed[:100])
    lang = language_for(stored.preferences.language or interaction.locale.value)
    choices = []
    # With highlights off, the player has asked not to be told which cards fit.
    for move in table.legal_moves() if stored.preferences.highlights else (*PLAY_SLOT, PLAY_WASTE):
        if card := table.card_for(move):
            place = "waste" if move.slot is None else f"slot {move.source}"
            said = (
                lang.say("waste")
                if move.slot is None
                else lang.say("slot {number}", number=move.source)
            )
            label = f"{card} ({said})"
            spellings = (
                label,
                card.code,
                f"{card.face}{card.suit.letter}",
                card.name,
                card_name(card, lang),
                place,
                said,
                move.source,
            )
            if any(folded(spelling).startswith(start) for spelling in spellings):
                # The value names the place too, so that the right one of two twins is played.
                choices.append(Choice(name=label, value=f"{card.code} ({place})"))
    return choices


def suggested_zones(app: App, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    lang, now = language_for(interaction.locale.value), app.now()
    zones = suggest_zones(typed, now, lang)
    return [Choice(name=zone_label(zone, now, lang), value=zone) for zone in zones]
