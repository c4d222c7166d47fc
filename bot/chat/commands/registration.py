"""Telling Discord about the commands, so that each is listed exactly once."""

import logging

import discord
from discord import app_commands

from bot.settings import SettingsError
from storage import servers
from storage.database import Database

log = logging.getLogger(__name__)


async def register_commands(
    tree: app_commands.CommandTree[discord.Client], db: Database, dev_guild_id: int | None
) -> None:
    """In the development server alone if there is one, and otherwise everywhere."""
    for server_id in await servers.holding_commands(db) - {dev_guild_id}:
        try:
            await tree.sync(guild=discord.Object(server_id))  # with none, which clears them
        except (discord.Forbidden, discord.NotFound):
            log.info("Server %d is out of reach, and its commands with it", server_id)
        await servers.set_holding_commands(db, server_id, False)
    if dev_guild_id:
        guild = discord.Object(dev_guild_id)
        await servers.set_holding_commands(db, dev_guild_id, True)
        tree.copy_global_to(guild=guild)
        try:
            await tree.sync(guild=guild)
        except (discord.Forbidden, discord.NotFound):
            raise SettingsError(
                "DEV_GUILD_ID names a server that the bot is not in: "
                "invite it with the link above, or remove the setting."
            ) from None
        # Discord forgets the global ones; the tree keeps them, for presses still on their way.
        commands = tree.get_commands()
        tree.clear_commands(guild=None)
        await tree.sync()
        for command in commands:
            tree.add_command(command)
    else:
        await tree.sync()
    log.info(
        "Registered the commands %s", f"in server {dev_guild_id}" if dev_guild_id else "globally"
    )
