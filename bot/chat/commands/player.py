"""``/solitaire``."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, command, describe, locale_str

from bot.chat.commands.suggestions import suggested_cards
from bot.chat.custom_ids import (
    ActNow,
    Export,
    Help,
    History,
    Learn,
    NewAsTyped,
    Play,
    PlayDaily,
    Privacy,
    Puzzle,
    Resign,
    Review,
    ShowSettings,
    Standings,
    Stats,
)
from bot.chat.interactions import Dispatcher
from bot.daily.periods import Period
from bot.play.moves import Aid, Typed
from oddeven.grading import Difficulty
from oddeven.moves import FLIP, REDEAL, Pile

_DIFFICULTIES = [
    Choice(name=locale_str("easy: playing whatever fits wins"), value="easy"),
    Choice(name=locale_str("normal: patience wins, carelessness doesn't"), value="normal"),
    Choice(name=locale_str("hard: it can be won, but seldom by rule of thumb"), value="hard"),
    Choice(name=locale_str("random: a plain shuffle"), value="random"),
]


class PlayerCommands(app_commands.Group):
    def __init__(self, dispatcher: Dispatcher, user_installs: bool) -> None:
        super().__init__(
            name="solitaire",
            description=locale_str("Play Odd and Even, a two-deck solitaire"),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=user_installs
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=user_installs),
        )
        self._dispatcher, self._serve = dispatcher, dispatcher.serve

    @command(description=locale_str("Show your game, or deal one"))
    async def play(self, interaction: Interaction) -> None:
        await self._serve(interaction, Play())

    @command(description=locale_str("Deal a new game"))
    @describe(
        difficulty=locale_str("How hard a deal; a plain shuffle if you leave it out"),
        deal=locale_str("A deal code from a friend, or 104 cards"),
    )
    @app_commands.choices(difficulty=_DIFFICULTIES)
    async def new(
        self, interaction: Interaction, difficulty: str = "random", deal: str | None = None
    ) -> None:
        await self._serve(interaction, NewAsTyped(Difficulty(difficulty), deal))

    @command(description=locale_str("Play a card up to its pile"))
    @describe(
        card=locale_str("Like 7s, 10♥, seven of spades, slot 3 or waste. A bare number is a slot"),
        pile=locale_str("Only matters when the card fits both; the shorter is never worse"),
    )
    async def move(
        self, interaction: Interaction, card: str, pile: Literal["odd", "even"] | None = None
    ) -> None:
        await self._serve(interaction, ActNow(Typed(card, Pile[pile.upper()] if pile else None)))

    @move.autocomplete("card")
    async def _cards(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        if not self._dispatcher.may_suggest(interaction.user.id):
            return []
        return await suggested_cards(self._dispatcher.app, interaction, typed)

    @command(description=locale_str("Turn one card from the stock"))
    async def flip(self, interaction: Interaction) -> None:
        await self._serve(interaction, ActNow(FLIP))

    @command(description=locale_str("Turn the waste over for the second pass"))
    async def redeal(self, interaction: Interaction) -> None:
        await self._serve(interaction, ActNow(REDEAL))

    @command(description=locale_str("Take back your last press"))
    async def undo(self, interaction: Interaction) -> None:
        await self._serve(interaction, ActNow(Aid.UNDO))

    @command(description=locale_str("Ask the coach, who sees only what you have seen"))
    async def hint(self, interaction: Interaction) -> None:
        await self._serve(interaction, ActNow(Aid.HINT))

    @command(description=locale_str("Give up your game; asks first"))
    async def resign(self, interaction: Interaction) -> None:
        await self._serve(interaction, Resign())

    @command(description=locale_str("Play today's deal: the same for everyone, one attempt"))
    async def daily(self, interaction: Interaction) -> None:
        await self._serve(interaction, PlayDaily())

    @command(description=locale_str("See the standings in the daily"))
    @describe(
        period=locale_str("A day, if you leave it out"),
        date=locale_str("Like 2026-03-14, 14 March, March 2026 or yesterday"),
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        period: Literal["day", "week", "month", "all"] = "day",
        date: str = "",
    ) -> None:
        await self._serve(interaction, Standings(Period(period), date))

    @command(description=locale_str("See a player's record"))
    @describe(member=locale_str("Yourself, if you leave it out"))
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        player = member or interaction.user
        await self._serve(interaction, Stats(player.id, player.display_name))

    @command(description=locale_str("Learn the game by playing, in three minutes"))
    async def learn(self, interaction: Interaction) -> None:
        await self._serve(interaction, Learn())

    @command(description=locale_str("Win from here: a rated puzzle, about a minute long"))
    async def puzzle(self, interaction: Interaction) -> None:
        await self._serve(interaction, Puzzle())

    @command(description=locale_str("See your finished games, to review, replay or play again"))
    async def history(self, interaction: Interaction) -> None:
        await self._serve(interaction, History())

    @command(
        description=locale_str(
            "Have the coach go through your latest finished game that isn't secret"
        )
    )
    async def review(self, interaction: Interaction) -> None:
        await self._serve(interaction, Review())

    @command(description=locale_str("Get your latest finished game that isn't secret, as a file"))
    async def export(self, interaction: Interaction) -> None:
        await self._serve(interaction, Export())

    @command(description=locale_str("Choose your pace, deck, language and kind of board"))
    async def settings(self, interaction: Interaction) -> None:
        await self._serve(interaction, ShowSettings())

    @command(description=locale_str("The rules and the marks on the table, in a minute"))
    async def help(self, interaction: Interaction) -> None:
        await self._serve(interaction, Help())

    @command(description=locale_str("See what is stored about you, download it or delete it"))
    async def privacy(self, interaction: Interaction) -> None:
        await self._serve(interaction, Privacy())
