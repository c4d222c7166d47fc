"""A table in a message: its picture or its words, and the buttons that play on it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from discord import ButtonStyle

from bot.chat.replies import Item, Reply, button, picture, text
from bot.core.requests import Request
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, Move
from render import words
from render.board import draw_table
from render.frame import Frame

# Threads of their own, so that a table never waits behind a chart or a name look-up.
_DRAWING = ThreadPoolExecutor(2, "drawing")


async def with_table(heading: Item, frame: Frame, rows: list[Item], *, as_text: bool) -> Reply:
    if as_text:
        return Reply([heading, text(words.text_board(frame)), *rows])
    png = await asyncio.get_running_loop().run_in_executor(_DRAWING, draw_table, frame)
    table = picture("table.png", words.alt_text(frame), lambda: words.text_board(frame))
    return Reply([heading, table, *rows], {"table.png": png})


def card_buttons(frame: Frame, request_for: Callable[[Move], Request]) -> list[list[Item]]:
    """The reserve's three rows, and a row that begins with the waste and Flip."""
    table, lang = frame.table, frame.language

    def card(move: Move) -> Item:
        face = table.card_for(move)
        label = f"{face}\ufe0e" if face else "–"
        lit = frame.highlights and table.fits(face)
        return button(
            lang.say("Waste {card}", card=label) if move == PLAY_WASTE else label,
            request_for(move),
            style_of(frame, move, stands_out=lit),
            enabled=lit or (face is not None and not frame.highlights),
        )

    flip = button(lang.say("Flip"), request_for(FLIP), style_of(frame, FLIP), table.stock_size > 0)
    rows = [[card(move) for move in PLAY_SLOT[first : first + 3]] for first in (0, 3, 6)]
    return [*rows, [card(PLAY_WASTE), flip]]


def style_of(frame: Frame, move: Move, *, stands_out: bool = False) -> ButtonStyle:
    if move == frame.hint:
        return ButtonStyle.success
    return ButtonStyle.primary if stands_out else ButtonStyle.secondary
