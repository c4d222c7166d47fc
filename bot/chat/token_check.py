"""Asks Discord about the token, without logging in to the gateway or registering anything."""

import asyncio

import aiohttp
import discord

from bot.chat import permissions
from bot.chat.running import REJECTED_TOKEN, UnreachableError, configure_library
from bot.settings import Settings, SettingsError

PATIENCE_SECONDS = 20


async def check_token(settings: Settings) -> str:
    """Says whose the token is. Raises `SettingsError` or `UnreachableError`."""
    token = settings.require_token()
    configure_library(settings)
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            discord.Client(intents=discord.Intents(guilds=True)) as client,
        ):
            await client.login(token)
            application = client.application or await client.application_info()
    except discord.LoginFailure:
        raise SettingsError(REJECTED_TOKEN) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        cause = str(error).partition("\n")[0][:200] or "no answer in time"
        raise UnreachableError(f"Can't reach Discord ({cause}): check the network.") from error
    if application.interactions_endpoint_url:
        raise SettingsError(
            "Discord would send every command elsewhere: clear the Interactions Endpoint URL on "
            "the Developer Portal's General Information page."
        )
    invite = permissions.invite_link(application.id)
    return f"Discord knows it as {application.name}. Invite it with {invite}"
