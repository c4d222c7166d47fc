import asyncio

import discord
import pytest
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from . import Permission
from .fixtures import api_description, loopback

__all__ = ["api_description", "loopback"]


@pytest.fixture
def guild(loopback):
    return loopback.add_guild()


@pytest.fixture
def ann(loopback, guild):
    return loopback.person("Ann", guild.channel, Permission.MANAGE_GUILD)


@pytest.fixture
async def client(loopback, guild, monkeypatch):
    loopback.ack_window = 60  # so that a busy machine misses no deadline
    monkeypatch.setattr(Route, "BASE", loopback.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(loopback.gateway.url))
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True), guild_ready_timeout=0.01
    )
    client.tree = app_commands.CommandTree(client)
    group = app_commands.Group(name="test", description="Test")
    client.tree.add_command(group)

    @group.command()
    async def wait(interaction):
        """Leaves the answer to the test."""

    @group.command()
    async def echo(interaction, word: str, member: discord.Member, channel: discord.TextChannel):
        await interaction.response.send_message(f"{word} {member.display_name} {channel.name}")

    @echo.autocomplete("word")
    async def complete(interaction, typed: str):
        return [app_commands.Choice(name=typed.upper(), value=typed)]

    async with client:
        await client.login(loopback.token)
        await client.tree.sync()
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection


@pytest.fixture
def channel(client, guild):
    return client.get_channel(guild.channel.id)
