"""``/solitaire-admin``."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, command, describe, locale_str

from bot.chat.commands.suggestions import suggested_zones
from bot.chat.custom_ids import (
    Admin,
    AdminRequest,
    Exclude,
    Reset,
    ResetDaily,
    SetLanguage,
    SetRole,
    SetThreads,
    Setup,
    ShowChannels,
    ShowStatus,
)
from bot.chat.interactions import Dispatcher
from render.language import available
from storage.role_grants import Purpose


class AdminCommands(app_commands.Group):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="solitaire-admin",
            description=locale_str("Run Odd and Even in this server"),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            # Only a default, which a server can override: every use case checks again.
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._app, self._serve = dispatcher.app, dispatcher.serve

    @command(description=locale_str("Choose the daily leaderboard's channel and time zone"))
    @describe(
        channel=locale_str("Where the daily leaderboard is posted"),
        timezone=locale_str(
            "Where midnight turns the day: a city, a country or an offset; UTC to begin with"
        ),
        off=locale_str("Stop posting"),
    )
    async def setup(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | discord.Thread | None = None,
        timezone: str | None = None,
        off: bool = False,
    ) -> None:
        await self._serve(interaction, Setup(channel, timezone, off))

    @setup.autocomplete("timezone")
    async def _zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggested_zones(self._app, interaction, typed)

    @command(
        description=locale_str(
            "Clear a member's game, if it began in this server; asks first if it is the daily"
        )
    )
    @describe(member=locale_str("Whose game to clear"))
    async def reset(self, interaction: Interaction, member: discord.User) -> None:
        await self._serve(interaction, Reset(member.id))

    @command(
        name="reset-daily",
        description=locale_str(
            "End a member's attempt at today's deal, and give them an unranked one"
        ),
    )
    @describe(member=locale_str("Who gets another attempt"))
    async def reset_daily(self, interaction: Interaction, member: discord.User) -> None:
        await self._serve(interaction, ResetDaily(member.id))

    @command(
        name="reset-all",
        description=locale_str(
            "Clear every game in progress that began in this server; asks first"
        ),
    )
    async def reset_all(self, interaction: Interaction) -> None:
        await self._serve(interaction, Admin(AdminRequest.RESET_ALL))

    @command(
        name="reset-leaderboard",
        description=locale_str("Clear this server's standings and streaks; asks first"),
    )
    async def reset_leaderboard(self, interaction: Interaction) -> None:
        await self._serve(interaction, Admin(AdminRequest.RESET_LEADERBOARD))

    @command(description=locale_str("Hide a member from the leaderboards"))
    @describe(member=locale_str("Whom to hide"))
    async def exclude(self, interaction: Interaction, member: discord.User) -> None:
        await self._serve(interaction, Exclude(member.id, excluded=True))

    @command(description=locale_str("Show a hidden member on the leaderboards again"))
    @describe(member=locale_str("Whom to show again"))
    async def include(self, interaction: Interaction, member: discord.User) -> None:
        await self._serve(interaction, Exclude(member.id, excluded=False))

    @command(description=locale_str("Limit play to chosen channels and their threads"))
    async def channels(self, interaction: Interaction) -> None:
        await self._serve(interaction, ShowChannels())

    @command(
        description=locale_str(
            "See the settings, missing permissions, the last post and recent admin actions"
        )
    )
    async def status(self, interaction: Interaction) -> None:
        await self._serve(interaction, ShowStatus())

    @command(
        description=locale_str("Start a thread on each final post, for talking about the deal")
    )
    @describe(enabled=locale_str("Whether to start them"))
    async def threads(self, interaction: Interaction, enabled: bool) -> None:
        await self._serve(interaction, SetThreads(enabled))

    @command(
        name="ping-role", description=locale_str("Choose a role that each day's post mentions once")
    )
    @describe(role=locale_str("A role without powers; leave it out to switch this off"))
    async def ping_role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        await self._serve(interaction, SetRole(Purpose.PING, role))

    @command(
        name="champion-role",
        description=locale_str("Choose a role that each week's champions hold for the next week"),
    )
    @describe(role=locale_str("A role without powers; leave it out to switch this off"))
    async def champion_role(
        self, interaction: Interaction, role: discord.Role | None = None
    ) -> None:
        await self._serve(interaction, SetRole(Purpose.CHAMPION, role))

    @command(description=locale_str("Choose the language of the daily post"))
    @describe(language=locale_str("English to begin with"))
    @app_commands.choices(
        language=[Choice(name=each.name, value=each.code) for each in available()[:25]]
    )
    async def language(self, interaction: Interaction, language: str) -> None:
        await self._serve(interaction, SetLanguage(language))
