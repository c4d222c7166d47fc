"""``/solitaire``. Each docstring is the description that Discord shows."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot import stats
from bot.app import Refusal
from bot.chat import requests as asks
from bot.chat import routing
from bot.chat.desk import Desk, Exchange
from bot.chat.layouts import guide, statistics
from bot.chat.replies import Reply
from bot.chat.suggestions import suggested_cards
from bot.daily.periods import Period
from bot.play import dealing, moves
from bot.play.moves import Aid
from oddeven.grading import Difficulty
from oddeven.moves import FLIP, REDEAL, Pile

_DIFFICULTIES = [
    Choice(name="easy: playing whatever fits wins", value="easy"),
    Choice(name="normal: patience wins, carelessness doesn't", value="normal"),
    Choice(name="hard: it can be won, but not by rule of thumb", value="hard"),
    Choice(name="random: a plain shuffle", value="random"),
]


class PlayerCommands(app_commands.Group):
    def __init__(self, desk: Desk, user_installs: bool) -> None:
        super().__init__(
            name="solitaire",
            description="Play Odd and Even, a two-deck solitaire",
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=user_installs
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=user_installs),
        )
        self._desk = desk

    @app_commands.command()
    async def play(self, interaction: Interaction) -> None:
        """Show your game, or deal one"""
        await routing.serve(self._desk, interaction, asks.Play())

    @app_commands.command()
    @app_commands.describe(
        difficulty="How hard a deal; a plain shuffle if you leave it out",
        deal="A deal code from a friend, or 104 cards",
    )
    @app_commands.choices(difficulty=_DIFFICULTIES)
    async def new(
        self, interaction: Interaction, difficulty: str | None = None, deal: str | None = None
    ) -> None:
        """Deal a new game"""

        async def handler(exchange: Exchange) -> Reply:
            request: asks.Request = asks.New(Difficulty(difficulty or Difficulty.RANDOM))
            if deal is not None:
                if difficulty not in (None, Difficulty.RANDOM):
                    raise Refusal("Give a difficulty or a deal, not both: a deal is what it is.")
                request = asks.Chosen(await dealing.code_for(exchange.app, deal))
            return await routing.handle(request, None, exchange)

        await self._desk.serve(interaction, handler, is_play=True)

    @app_commands.command()
    @app_commands.describe(
        card="Like 7s, 10♥, seven of spades, slot 3 or waste",
        pile="Only matters when the card fits both; the shorter is never worse",
    )
    async def move(
        self, interaction: Interaction, card: str, pile: Literal["odd", "even"] | None = None
    ) -> None:
        """Play a card to a foundation"""
        await routing.serve_move(
            self._desk, interaction, moves.Typed(card, Pile[pile.upper()] if pile else None)
        )

    @move.autocomplete("card")
    async def _cards(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        if not self._desk.may_suggest(interaction.user.id):
            return []
        return await suggested_cards(self._desk.app, interaction, typed)

    @app_commands.command()
    async def flip(self, interaction: Interaction) -> None:
        """Turn one card from the stock"""
        await routing.serve_move(self._desk, interaction, FLIP)

    @app_commands.command()
    async def redeal(self, interaction: Interaction) -> None:
        """Turn the waste over for the second pass"""
        await routing.serve_move(self._desk, interaction, REDEAL)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last press"""
        await routing.serve_move(self._desk, interaction, Aid.UNDO)

    @app_commands.command()
    async def hint(self, interaction: Interaction) -> None:
        """Ask the coach, who sees only what you have seen"""
        await routing.serve_move(self._desk, interaction, Aid.HINT)

    @app_commands.command()
    async def resign(self, interaction: Interaction) -> None:
        """Give up your game; asks first"""
        await routing.serve(self._desk, interaction, asks.Resign())

    @app_commands.command()
    async def daily(self, interaction: Interaction) -> None:
        """Play today's deal: the same for everyone, one attempt"""
        await routing.serve(self._desk, interaction, asks.Daily())

    @app_commands.command()
    @app_commands.describe(
        period="A day, if you leave it out", date="Like 2026-03-14, 14 March or yesterday"
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        period: Literal["day", "week", "month", "all"] = "day",
        date: str = "",
    ) -> None:
        """See the standings in the daily"""
        await routing.serve(self._desk, interaction, asks.Standings(Period(period), date))

    @app_commands.command()
    @app_commands.describe(member="Yourself, if you leave it out")
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """See a player's record"""
        player = member or interaction.user

        async def handler(exchange: Exchange) -> Reply:
            record = await stats.of_player(exchange.app, exchange.visit, player.id)
            return await statistics.statistics(record, player.display_name)

        await self._desk.serve(interaction, handler)

    @app_commands.command()
    async def review(self, interaction: Interaction) -> None:
        """Have the coach go through your last finished game"""
        await routing.serve(self._desk, interaction, asks.Review())

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get your last finished game as a file"""
        await routing.serve(self._desk, interaction, asks.Export())

    @app_commands.command()
    async def settings(self, interaction: Interaction) -> None:
        """Choose your pace, deck, highlights and kind of board"""
        await routing.serve(self._desk, interaction, asks.ShowSettings())

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Learn the game in a minute"""
        await routing.serve(self._desk, interaction, asks.Help())

    @app_commands.command()
    async def privacy(self, interaction: Interaction) -> None:
        """See what is stored about you, download it or delete it"""

        async def handler(exchange: Exchange) -> Reply:
            return guide.privacy()

        await self._desk.serve(interaction, handler)
