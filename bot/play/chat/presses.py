"""Requests about the player's game. Nearly all are answered with its board."""

import asyncio
from dataclasses import replace
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, describe, locale_str

from bot.chat import notices
from bot.chat.commands import solitaire
from bot.chat.interactions import Context, dispatcher_of, handle, reply_to, serve
from bot.chat.replies import Placement, Reply, holds
from bot.coach import ShowReview
from bot.core.app import App
from bot.core.refusals import CANCELLED, Refusal
from bot.core.requests import UNKNOWN_BUTTON, Request
from bot.play import (
    Act,
    Again,
    Back,
    BackUnchanged,
    Chosen,
    GiveUp,
    More,
    New,
    Play,
    PlayDaily,
    Resign,
    Retry,
    TakeOn,
    board,
    dealing,
    leaving,
    moves,
)
from bot.play.board import Board
from bot.play.chat import boards
from bot.play.moves import Action, Aid, Typed
from oddeven.grading import Difficulty
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Pile
from oddeven.notation import MOVES
from oddeven.typed import folded
from oddeven.wording import Phrase
from render.language import language_for
from render.words import card_name
from storage import games
from storage.database import UnavailableError
from storage.games import DamagedGameError, State

_ACTIONS: dict[str, moves.Action] = {**MOVES, **{aid.value: aid for aid in moves.Aid}}


class ActNow(Request, is_play=True):
    """On the game as it stands."""

    action: Action


class NewAsTyped(Request, is_play=True):
    difficulty: Difficulty
    deal: str | None


PATIENCE_SECONDS = 2
"""Autocompletion can't be deferred, so an empty list in time beats a full one too late."""


_DIFFICULTIES = [
    Choice(name=locale_str("easy: playing whatever fits wins"), value="easy"),
    Choice(name=locale_str("normal: patience wins, carelessness doesn't"), value="normal"),
    Choice(name=locale_str("hard: it can be won, but seldom by rule of thumb"), value="hard"),
    Choice(name=locale_str("random: a plain shuffle"), value="random"),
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
async def _move_command(
    interaction: Interaction, card: str, pile: Literal["odd", "even"] | None = None
) -> None:
    await serve(interaction, ActNow(Typed(card, Pile[pile.upper()] if pile else None)))


solitaire.offer("flip", locale_str("Turn one card from the stock"), ActNow(FLIP))
solitaire.offer("redeal", locale_str("Turn the waste over for the second pass"), ActNow(REDEAL))
solitaire.offer("undo", locale_str("Take back your last press"), ActNow(Aid.UNDO))
solitaire.offer(
    "hint", locale_str("Ask the coach, who sees only what you have seen"), ActNow(Aid.HINT)
)
solitaire.offer("resign", locale_str("Give up your game; asks first"), Resign())
solitaire.offer(
    "daily", locale_str("Play today's deal: the same for everyone, one attempt"), PlayDaily()
)


@_move_command.autocomplete("card")
async def _cards(interaction: Interaction, typed: str) -> list[Choice[str]]:
    dispatcher = dispatcher_of(interaction)
    if not dispatcher.may_suggest(interaction.user.id):
        return []
    return await suggested_cards(dispatcher.app, interaction, typed)


async def show(context: Context, shown: Board, on_board_of: int | None = None) -> Reply:
    """The board, over the pressed message if that is safe. `on_board_of` is the button's game."""
    message, from_private = context.interaction.message, context.responder.pressed_in_private
    # Checked, so that a forged press can redraw no public message but its own board.
    from_board = bool(on_board_of and message and holds(message, More(on_board_of)))
    if shown.is_aside:
        placement = Placement.PRIVATE
    elif from_board and (from_private or shown.is_public):
        placement = Placement.EDIT
    elif not shown.is_public or shown.game_id == on_board_of:
        placement = Placement.EDIT_IF_PRIVATE
    elif shown.did_nothing and shown.notes:
        return notices.done(context.lang, *shown.notes)  # the channel already has this table
    else:
        placement = Placement.PUBLIC
        if from_private:
            await context.responder.send(
                notices.done(context.lang, Phrase("Your board is in the channel."))
            )
    for_all = placement is Placement.PUBLIC or (placement is Placement.EDIT and not from_private)
    reply = await boards.board(shown, context.visit.name if for_all else None)
    return replace(reply, placement=placement)


@handle.register
async def _act(request: Act, context: Context) -> Reply:
    if request.action not in _ACTIONS:
        raise Refusal(UNKNOWN_BUTTON)
    game_id, action = request.game_id, _ACTIONS[request.action]
    shown = await moves.press(context.app, context.visit, game_id, request.revision, action)
    return await show(context, shown, game_id)


@handle.register
async def _act_now(request: ActNow, context: Context) -> Reply:
    return await show(context, await moves.command(context.app, context.visit, request.action))


@handle.register
async def _play(request: Play, context: Context) -> Reply:
    return await show(context, await dealing.play(context.app, context.visit))


@handle.register
async def _back(request: Back, context: Context) -> Reply:
    return await show(context, await board.show(context.app, context.visit))


@handle.register
async def _back_unchanged(request: BackUnchanged, context: Context) -> Reply:
    shown = await board.show(context.app, context.visit, CANCELLED)
    return await show(context, replace(shown, did_nothing=True))


@handle.register
async def _again(request: Again, context: Context) -> Reply:
    shown = await dealing.again(context.app, context.visit, request.game_id, context.consent)
    return await show(context, shown, request.game_id)


@handle.register
async def _new(request: New, context: Context) -> Reply:
    shown = await dealing.new(context.app, context.visit, request.difficulty, context.consent)
    return await show(context, shown)


@handle.register
async def _new_as_typed(request: NewAsTyped, context: Context) -> Reply:
    """Becomes a request that a Confirm button can hold."""
    if request.deal is None:
        return await reply_to(New(request.difficulty), context)
    if request.difficulty is not Difficulty.RANDOM:
        raise Refusal(Phrase("Give a difficulty or a deal, not both: a deal is what it is."))
    return await reply_to(Chosen(await dealing.code_for(context.app, request.deal)), context)


@handle.register
async def _chosen(request: Chosen, context: Context) -> Reply:
    shown = await dealing.chosen(context.app, context.visit, request.code, context.consent)
    return await show(context, shown)


@handle.register
async def _take_on(request: TakeOn, context: Context) -> Reply:
    app, visit = context.app, context.visit
    shown = await dealing.chosen(app, visit, request.code, context.consent, lists_earlier=True)
    return await show(context, shown)


@handle.register
async def _retry(request: Retry, context: Context) -> Reply:
    place = request.game_id, request.revision, request.moves
    shown = await dealing.retry(context.app, context.visit, *place, context.consent)
    # The review stays, for its other retries.
    return await show(context, shown if context.consent else replace(shown, is_aside=True))


@handle.register
async def _daily(request: PlayDaily, context: Context) -> Reply:
    return await show(context, await dealing.daily(context.app, context.visit, context.consent))


@handle.register
async def _resign(request: Resign, context: Context) -> Reply:
    return await show(context, await leaving.resign(context.app, context.visit, context.consent))


@handle.register
async def _give_up(request: GiveUp, context: Context) -> Reply:
    shown = await leaving.give_up(context.app, context.visit, request.game_id, request.revision)
    reply = await show(context, shown, request.game_id)
    if shown.did_nothing:
        return reply
    await context.responder.send(reply)
    return await handle(ShowReview(request.game_id), context)


async def suggested_cards(
    app: App, interaction: discord.Interaction, typed: str
) -> list[Choice[str]]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            stored = await games.current(app.db, interaction.user.id)
    except (TimeoutError, UnavailableError, DamagedGameError):
        return []
    if stored is None or stored.state is not State.PLAYING:
        return []
    table, start = stored.game.table, folded(typed[:100])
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
            spellings = (
                label,
                card.code,
                f"{card.face}{card.suit.letter}",
                card.name,
                card_name(card, lang),
                place,
                said,
                move.source,
            )
            if any(folded(spelling).startswith(start) for spelling in spellings):
                # The value names the place too, so that the right one of two twins is played.
                choices.append(Choice(name=label, value=f"{card.code} ({place})"))
    return choices
