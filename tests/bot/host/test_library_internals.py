import inspect

import discord
from discord.gateway import DiscordWebSocket

from bot.core.settings import Settings
from bot.host.library_internals import advised_shard_count, configure_library
from tests.loopback import Loopback

SETTINGS = (
    (discord.http.Route, "BASE"),
    (DiscordWebSocket, "DEFAULT_GATEWAY"),
    (discord.VoiceClient, "warn_nacl"),
    (discord.VoiceClient, "warn_dave"),
)


async def test_discord_py_still_goes_where_it_is_pointed(monkeypatch):
    for owner, name in SETTINGS:
        monkeypatch.setattr(owner, name, inspect.getattr_static(owner, name))
    async with Loopback() as loopback:
        loopback.shard_count = 3
        configure_library(Settings(api_url=loopback.api_url, gateway_url=loopback.gateway.url))
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(loopback.token)
            assert await advised_shard_count(client) == 3
