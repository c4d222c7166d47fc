"""The slash commands that play a game, and the cards that one of them suggests."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.app_commands import describe, locale_str

from bot.chat.commands import solitaire
from bot.chat.interactions import Context, dispatcher_of, handle, reply_to, serve
from bot.chat.replies import Reply
from bot.core.app import App
from bot.core.refusals import Refusal
from bot.core.requests import Play, Request
from bot.core.tables import Action, Aid
from bot.games.finding import required_game
from bot.play import Chosen, New, Resign, board, dealing, moves
from bot.play.chat.presses import show
from bot.play.moves import Typed
from oddeven.choices import Choice
from oddeven.grading import Difficulty
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Pile
from oddeven.typed import suggests
from oddeven.wording import Phrase
from render.language import language_for
from render.vocabulary import vocabulary
from render.words import card_name
from storage import games
from storage.database import UnavailableError
from storage.games import DamagedGameError, State


class ActNow(Request, is_play=True):
    """Acts on the game as it stands."""

    action: Action | Typed


class ResignNow(Request, is_play=True): ...


class NewAsTyped(Request, is_play=True):
    difficulty: Difficulty
    deal: str | None


PATIENCE_SECONDS = 2
"""Autocompletion can't be deferred, so an empty list in time beats a full one too late."""


_DIFFICULTIES = [
    app_commands.Choice(name=locale_str("easy: step 1 is enough to win"), value="easy"),
    app_commands.Choice(
        name=locale_str("normal: the three steps win, and always Take loses"), value="normal"
    ),
    app_commands.Choice(
        name=locale_str("hard: it can be won, but the three steps lose"), value="hard"
    ),
    app_commands.Choice(name=locale_str("random: a plain shuffle"), value="random"),
]
solitaire.offer("play", locale_str("Show your game, or deal one"), Play())


@solitaire.command(name="new", description=locale_str("Deal a new game"))
@describe(
    difficulty=locale_str("How hard a deal; a plain shuffle if you leave it out"),
    deal=locale_str("A deal code from a friend, or 104 cards"),
)
@app_commands.choices(difficulty=_DIFFICULTIES)
async def _new_command(
    interaction: Interaction, difficulty: str = "random", deal: str | None = None
) -> None:
    await serve(interaction, NewAsTyped(Difficulty(difficulty), deal))


@solitaire.command(name="move", description=locale_str("Play a card up to its pile"))
@describe(
    card=locale_str("Like 7s, 10♥, seven of spades, slot 3 or waste. A bare number is a slot"),
    pile=locale_str("Only matters when the card fits both; the shorter is never worse"),
)
@app_commands.choices(
    pile=[
        app_commands.Choice(name=locale_str("odd pile"), value="odd"),
        app_commands.Choice(name=locale_str("even pile"), value="even"),
    ]
)
async def _move_command(interaction: Interaction, card: str, pile: str | None = None) -> None:
    await serve(interaction, ActNow(Typed(card, Pile[pile.upper()] if pile else None)))


solitaire.offer(
    "take",
    locale_str("Take the card on offer, and play on to your next choice"),
    ActNow(Choice.TAKE),
)
solitaire.offer(
    "leave",
    locale_str(
        "Leave the card on offer, and play on to your next choice; redeals if the stock is empty"
    ),
    ActNow(Choice.LEAVE),
)
solitaire.offer("flip", locale_str("Turn one card from the stock"), ActNow(FLIP))
solitaire.offer("redeal", locale_str("Turn the waste over for the second pass"), ActNow(REDEAL))
solitaire.offer("undo", locale_str("Take back your last press"), ActNow(Aid.UNDO))
solitaire.offer(
    "hint", locale_str("Ask the coach, who sees only what you have seen"), ActNow(Aid.HINT)
)
solitaire.offer("resign", locale_str("Give up your game; asks first"), ResignNow())


@_move_command.autocomplete("card")
async def _cards(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    dispatcher = dispatcher_of(interaction)
    if not dispatcher.may_suggest(interaction.user.id):
        return []
    return await _suggested_cards(dispatcher.app, interaction, typed)


@handle.register
async def _act_now(request: ActNow, context: Context) -> Reply:
    return await show(context, await moves.command(context.app, context.visit, request.action))


@handle.register
async def _resign_now(request: ResignNow, context: Context) -> Reply:
    """Becomes a request that names its game, so that a late Confirm resigns no other."""
    app, visit = context.app, context.visit
    if visit.is_at_other_table:
        return await show(context, await board.show(app, visit, moves.MEANT_ANOTHER_TABLE))
    return await reply_to(Resign((await required_game(app, visit)).id), context)


@handle.register
async def _new_as_typed(request: NewAsTyped, context: Context) -> Reply:
    """Becomes a request that a Confirm button can hold."""
    if request.deal is None:
        return await reply_to(New(request.difficulty), context)
    if request.difficulty is not Difficulty.RANDOM:
        raise Refusal(Phrase("Give a difficulty or a deal, not both: a deal is what it is."))
    return await reply_to(Chosen(await dealing.code_for(context.app, request.deal)), context)


async def _suggested_cards(
    app: App, interaction: discord.Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            stored = await games.current(app.db, interaction.user.id)
    except (TimeoutError, UnavailableError, DamagedGameError):
        return []
    if stored is None or stored.state is not State.PLAYING:
        return []
    table = stored.game.table
    lang = language_for(stored.preferences.language or interaction.locale.value)
    choices = []
    # With highlights off, the player has asked not to be told which cards fit.
    for move in table.legal_moves() if stored.preferences.highlights else (*PLAY_SLOT, PLAY_WASTE):
        if card := table.card_for(move):
            place = "waste" if move.slot is None else f"slot {move.source}"
            said = (
                lang.say("waste")
                if move.slot is None
                else lang.say("slot {number}", number=move.source)
            )
            label = f"{card} ({said})"
            names = (label, card.name, card_name(card, lang), place, said, move.source)
            if suggests(typed, card, names, vocabulary(lang)):
                # The value names the place too, so that the right one of two twins is played.
                choices.append(app_commands.Choice(name=label, value=f"{card} ({place})"))
    return choices
