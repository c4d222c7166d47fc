"""The only place that reaches past discord.py's public API. Each use has no alternative.

tests/bot/host/test_library_internals.py fails if a new release moves any of these.
"""

import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.core.settings import Settings


def configure_library(settings: Settings) -> None:
    """discord.py has no options for Discord's addresses, or against its warnings about voice."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


async def advised_shard_count(client: discord.Client) -> int:
    """Left to ask for the count itself, discord.py would also take Discord's gateway address."""
    count, _, _ = await client.http.get_bot_gateway()
    return count
