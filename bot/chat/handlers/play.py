"""Requests about the player's game. Nearly all are answered with its board."""

from dataclasses import replace

from bot.chat.custom_ids import (
    Act,
    ActNow,
    Again,
    Back,
    BackUnchanged,
    Chosen,
    Export,
    GiveUp,
    More,
    New,
    NewAsTyped,
    Play,
    PlayDaily,
    Resign,
    Results,
    Retry,
    Review,
    Seen,
    Share,
    TakeOn,
    holds,
)
from bot.chat.interactions import Context, handle, reply_to
from bot.chat.messages import boards, menus, notices, shares
from bot.chat.responses import Placement, Reply
from bot.phrases import play, questions, trouble
from bot.play import board, dealing, leaving, moves, sharing
from bot.play.board import Board
from bot.play.games import revealed_game
from bot.refusals import Refusal
from oddeven.grading import Difficulty
from oddeven.notation import MOVES

_ACTIONS: dict[str, moves.Action] = {**MOVES, **{aid.value: aid for aid in moves.Aid}}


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
            await context.responder.send(notices.done(context.lang, play.IN_THE_CHANNEL))
    for_all = placement is Placement.PUBLIC or (placement is Placement.EDIT and not from_private)
    reply = await boards.board(shown, context.visit.name if for_all else None)
    return replace(reply, placement=placement)


@handle.register
async def _act(request: Act, context: Context) -> Reply:
    if request.action not in _ACTIONS:
        raise Refusal(trouble.UNKNOWN_BUTTON)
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
    shown = await board.show(context.app, context.visit, questions.CANCELLED)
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
        raise Refusal(play.DIFFICULTY_OR_DEAL)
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
    return await handle(Review(request.game_id), context)


@handle.register
async def _more(request: More, context: Context) -> Reply:
    return menus.more(context.lang, await board.by_id(context.app, context.visit, request.game_id))


@handle.register
async def _seen(request: Seen, context: Context) -> Reply:
    return menus.seen(context.lang, await board.by_id(context.app, context.visit, request.game_id))


@handle.register
async def _share(request: Share, context: Context) -> Reply:
    shared = await sharing.share(context.app, context.visit, request.game_id)
    return shares.result(context.lang, shared, context.visit.name)


@handle.register
async def _results(request: Results, context: Context) -> Reply:
    return shares.results(
        context.lang, await sharing.results(context.app, context.visit, request.code)
    )


@handle.register
async def _export(request: Export, context: Context) -> Reply:
    stored = await revealed_game(context.app, context.visit, request.game_id or None)
    return shares.record(context.lang, stored)
