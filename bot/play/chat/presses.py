"""Requests about the player's game. Nearly all are answered with its board."""

from dataclasses import replace

from bot.chat import notices
from bot.chat.interactions import Context, handle
from bot.chat.replies import Placement, Reply, button, requests_in, row, text
from bot.coach import ShowReview
from bot.core import admission
from bot.core.refusals import CANCELLED
from bot.core.requests import BackUnchanged, Play
from bot.core.tables import declining
from bot.play import (
    Act,
    Again,
    Back,
    Chosen,
    GiveUp,
    More,
    New,
    Resign,
    Retry,
    TakeOn,
    board,
    dealing,
    moves,
    resigning,
)
from bot.play.board import Board
from bot.play.chat import boards
from oddeven.wording import Phrase
from storage import visits


async def show(context: Context, shown: Board, on_board_of: int | None = None) -> Reply:
    """The board, over the pressed message if that is safe. `on_board_of` is the button's game."""
    message, from_private = context.interaction.message, context.responder.pressed_in_private
    # Checked, so that a forged press can redraw no public message but its own board.
    from_board = bool(on_board_of and More(on_board_of) in requests_in(message))
    app, visit, news = context.app, context.visit, shown.view.news
    await admission.note_table(app, visit, is_other=False)
    if shown.result and shown.result.retry_waits:  # the board says so, and no notice need follow
        await visits.mark_retry_told(app.db, visit.server_id, visit.user_id, app.now())
    if shown.is_aside:
        placement = Placement.PRIVATE
    elif from_board and (from_private or shown.is_public):
        placement = Placement.EDIT
    elif not shown.is_public or shown.game_id == on_board_of:
        placement = Placement.EDIT_IF_PRIVATE
    elif news.did_nothing and news.notes:
        return notices.done(context.lang, *news.notes)  # the channel already has this table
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
    game_id, action = request.game_id, request.action
    shown = await moves.press(context.app, context.visit, game_id, request.revision, action)
    return await show(context, shown, game_id)


@handle.register
async def _play(request: Play, context: Context) -> Reply:
    return await show(context, await dealing.play(context.app, context.visit))


@handle.register
async def _back(request: Back, context: Context) -> Reply:
    """A public board was never replaced by the menu, so it isn't posted again unasked."""
    shown, lang = await board.show(context.app, context.visit), context.lang
    if not shown.is_public:
        return await show(context, shown)
    note = text(lang.say("Your board is public, so it isn't shown here."))
    post = row(button(lang.say("Post my board"), Play()))
    return Reply([note, post], placement=Placement.EDIT_IF_PRIVATE)


@handle.register
async def _back_unchanged(request: BackUnchanged, context: Context) -> Reply:
    return await show(context, await board.show(context.app, context.visit, declining(CANCELLED)))


@handle.register
async def _again(request: Again, context: Context) -> Reply:
    shown = await dealing.again(context.app, context.visit, request.game_id, context.consent)
    return await show(context, shown, request.game_id)


@handle.register
async def _new(request: New, context: Context) -> Reply:
    shown = await dealing.new(context.app, context.visit, request.difficulty, context.consent)
    return await show(context, shown)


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
async def _resign(request: Resign, context: Context) -> Reply:
    shown = await resigning.resign(context.app, context.visit, request.game_id, context.consent)
    return await show(context, shown)


@handle.register
async def _give_up(request: GiveUp, context: Context) -> Reply:
    shown = await resigning.give_up(context.app, context.visit, request.game_id, request.revision)
    reply = await show(context, shown, request.game_id)
    if shown.view.news.did_nothing:
        return reply
    await context.responder.send(reply)
    return await handle(ShowReview(request.game_id), context)
