"""Where a board goes: over the message that was pressed, wherever that is safe."""

from dataclasses import replace

from bot.chat import requests as asks
from bot.chat.desk import Exchange
from bot.chat.layouts import boards, notices
from bot.chat.replies import Placement, Reply
from bot.play.board import Board


async def show_board(
    exchange: Exchange, shown: Board, on_board_of: int | None = None, stay_private: bool = False
) -> Reply:
    """`on_board_of` is the game that the pressed button belongs to."""
    message, from_private = exchange.interaction.message, exchange.answer.pressed_in_private
    # Checked, so that a forged press can redraw no public message but its own board.
    from_board = bool(on_board_of and message and asks.holds(message, asks.More(on_board_of)))
    if shown.is_aside or (shown.daily and not from_private):
        placement = Placement.PRIVATE
    elif from_board and (from_private or shown.is_public or shown.game_id == on_board_of):
        placement = Placement.EDIT
    elif shown.is_public and not stay_private and shown.game_id != on_board_of:
        placement = Placement.PUBLIC
        if from_private:
            await exchange.answer.send(notices.done("Your board is in the channel."))
    else:
        placement = Placement.EDIT_IF_PRIVATE
    for_all = placement is Placement.PUBLIC or (placement is Placement.EDIT and not from_private)
    reply = await boards.board(shown, exchange.visit.name if for_all else None, exchange.easel)
    return replace(reply, placement=placement)
