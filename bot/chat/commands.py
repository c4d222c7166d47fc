"""The two groups of slash commands."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.chat.interactions import serve
from bot.core.requests import Request


class CommandGroup(app_commands.Group):
    """Each feature adds its own commands, which turn their options into a `Request`."""

    def offer(self, name: str, description: locale_str, request: Request) -> None:
        """Adds a command that has no options."""

        @self.command(name=name, description=description)
        async def command(interaction: discord.Interaction) -> None:
            await serve(interaction, request)


solitaire = CommandGroup(
    name="solitaire", description=locale_str("Play Odd and Even, a two-deck solitaire")
)
solitaire_admin = CommandGroup(
    name="solitaire-admin",
    description=locale_str("Run Odd and Even in this server"),
    allowed_contexts=app_commands.AppCommandContext(guild=True),
    allowed_installs=app_commands.AppInstallationType(guild=True),
    # Only a default, which a server can override: every use case checks again.
    default_permissions=discord.Permissions(manage_guild=True),
)
