"""Telling Discord about the commands, so that each is listed exactly once."""

import logging

import discord
from discord import app_commands

from bot.chat.commands import solitaire, solitaire_admin
from bot.core.settings import SettingsError
from oddeven.wording import Phrase
from render.language import ENGLISH, language_for
from storage import servers
from storage.database import Database

log = logging.getLogger(__name__)

_PLACE = app_commands.TranslationContextLocation
_TRANSLATED = (
    _PLACE.command_description,
    _PLACE.group_description,
    _PLACE.parameter_description,
    _PLACE.choice_name,
)


class _Translator(app_commands.Translator):
    """Names stay as they are, so that instructions carry from one language to another."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED or (lang := language_for(locale.value)) == ENGLISH:
            return None
        translated = lang.tell(Phrase(string.message))
        return None if translated == string.message else translated


def add_commands(tree: app_commands.CommandTree[discord.Client], user_installs: bool) -> None:
    solitaire.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=user_installs
    )
    solitaire.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_installs)
    tree.add_command(solitaire)
    tree.add_command(solitaire_admin)


async def register_commands(
    tree: app_commands.CommandTree[discord.Client], db: Database, dev_guild_id: int | None
) -> None:
    """Registers the commands in the development server if there is one, or else globally."""
    await tree.set_translator(_Translator())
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
