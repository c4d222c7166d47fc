"""``/solitaire-admin``. Each docstring is the description that Discord shows."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot import admin
from bot.app import App, Refusal, Visit
from bot.chat import requests as asks
from bot.chat import routing
from bot.chat.desk import Desk, Exchange
from bot.chat.layouts import administration, notices
from bot.chat.permissions import OUT_OF_SIGHT, obstacle_to_posting
from bot.chat.replies import Reply
from bot.chat.requests import AdminRequest
from bot.daily.zones import suggest_zones


class AdminCommands(app_commands.Group):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            name="solitaire-admin",
            description="Run Odd and Even in this server",
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            # Only a default, which a server can override: every use case checks again.
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._desk = desk

    @app_commands.command()
    @app_commands.describe(
        channel="Where the daily leaderboard is posted",
        timezone="Where midnight turns the day, like Europe/Berlin; UTC to begin with",
        off="Stop posting",
    )
    async def setup(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | discord.Thread | None = None,
        timezone: str | None = None,
        off: bool = False,
    ) -> None:
        """Choose the daily leaderboard's channel and time zone"""

        async def handler(exchange: Exchange) -> Reply:
            admin.require_admin(exchange.visit)
            if off == bool(channel or timezone):
                raise Refusal("Give a `channel`, a `timezone` or both; or `off` by itself.")
            if off:
                return await routing.handle(asks.Admin(AdminRequest.SWITCH_OFF), None, exchange)
            if channel and (obstacle := obstacle_to_posting(channel)):
                raise Refusal(f"Nothing has changed. {obstacle}")
            channel_id = channel.id if channel else None
            state = await admin.setup(exchange.app, exchange.visit, channel_id, timezone)
            return administration.set_up(state)

        await self._desk.serve(interaction, handler)

    @setup.autocomplete("timezone")
    async def _zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=zone, value=zone) for zone in suggest_zones(typed)]

    @app_commands.command()
    @app_commands.describe(member="Whose game to clear")
    async def reset(self, interaction: Interaction, member: discord.User) -> None:
        """Clear a member's game, if it began in this server; no loss is counted"""
        done = f"The game of {member.mention} has been cleared. No loss is counted."
        await self._on_member(interaction, admin.reset, member, done)

    @app_commands.command(name="reset-daily")
    @app_commands.describe(member="Who gets another attempt")
    async def reset_daily(self, interaction: Interaction, member: discord.User) -> None:
        """Give a member another, unranked attempt at today's deal"""
        done = f"{member.mention} can try today's deal again. The retry is listed, without a rank."
        await self._on_member(interaction, admin.reset_daily, member, done)

    @app_commands.command(name="reset-all")
    async def reset_all(self, interaction: Interaction) -> None:
        """Clear every game in progress that began in this server; asks first"""
        await routing.serve(self._desk, interaction, asks.Admin(AdminRequest.RESET_ALL))

    @app_commands.command(name="reset-leaderboard")
    async def reset_leaderboard(self, interaction: Interaction) -> None:
        """Clear this server's standings and streaks; asks first"""
        await routing.serve(self._desk, interaction, asks.Admin(AdminRequest.RESET_LEADERBOARD))

    @app_commands.command()
    @app_commands.describe(member="Whom to hide")
    async def exclude(self, interaction: Interaction, member: discord.User) -> None:
        """Hide a member from the leaderboards"""
        done = f"{member.mention} is hidden from the leaderboards, and can still play."
        await self._on_member(interaction, partial(admin.set_excluded, excluded=True), member, done)

    @app_commands.command()
    @app_commands.describe(member="Whom to show again")
    async def include(self, interaction: Interaction, member: discord.User) -> None:
        """Show a hidden member on the leaderboards again"""
        done = f"{member.mention} is on the leaderboards again."
        await self._on_member(
            interaction, partial(admin.set_excluded, excluded=False), member, done
        )

    @app_commands.command()
    async def channels(self, interaction: Interaction) -> None:
        """Limit play to chosen channels and their threads"""

        async def handler(exchange: Exchange) -> Reply:
            state = await admin.status(exchange.app, exchange.visit)
            return administration.channels(state.server.play_channels)

        await self._desk.serve(interaction, handler)

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """See the settings, missing permissions, the last post and recent admin actions"""

        async def handler(exchange: Exchange) -> Reply:
            state = await admin.status(exchange.app, exchange.visit)
            obstacle = None
            if state.server.post_channel_id and interaction.guild:
                channel = interaction.guild.get_channel_or_thread(state.server.post_channel_id)
                obstacle = obstacle_to_posting(channel) if channel else OUT_OF_SIGHT
            return administration.status(state, obstacle)

        await self._desk.serve(interaction, handler)

    async def _on_member(
        self,
        interaction: Interaction,
        action: Callable[[App, Visit, int], Awaitable[None]],
        member: discord.User,
        done: str,
    ) -> None:
        async def handler(exchange: Exchange) -> Reply:
            await action(exchange.app, exchange.visit, member.id)
            return notices.notice(done)

        await self._desk.serve(interaction, handler)
