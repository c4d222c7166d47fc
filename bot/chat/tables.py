"""A table in a message: its picture or its words, its news, and the buttons that play on it."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from discord import ButtonStyle

from bot.chat.markup import tell
from bot.chat.replies import Item, Reply, button, picture, row, text
from bot.core.requests import Request
from bot.core.tables import Action, Aid, TableView
from oddeven.cards import Card
from oddeven.choices import Choice, allows, choice_made
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Move
from render import words
from render.board import draw_table
from render.frame import Ending
from render.news import news as news_of
from render.replay import draw_win

RequestFor = Callable[[Action], Request]

_NEWS_LINES = 3

# Threads of their own, so that a table never waits behind a chart or a name look-up.
_DRAWING = ThreadPoolExecutor(2, "drawing")


async def with_table(lines: Sequence[str], view: TableView, rows: Sequence[Item]) -> Reply:
    """Whatever varies in height stands above the table, so that the buttons keep their places."""
    heading, frame = text(*lines), view.frame
    if view.preferences.text_board:
        return Reply([heading, text(words.text_board(frame)), *rows])
    is_finished = frame.ending is Ending.WON and len(frame.change.played) > 1
    name, draw = ("table.gif", draw_win) if is_finished else ("table.png", draw_table)
    drawn = await asyncio.get_running_loop().run_in_executor(_DRAWING, draw, frame)
    table = picture(name, words.alt_text(frame), lambda: words.text_board(frame))
    return Reply([heading, table, *rows], {name: drawn})


def news(view: TableView) -> str:
    """What the press did, and then its notes. It is empty if there is neither."""
    frame, lang = view.frame, view.frame.language
    notes = tell(lang, *view.news.notes)
    if notes and view.news.hint:
        notes = lang.say("**Hint:** {reasons}", reasons=notes)
    name = partial(words.card_name, lang=lang) if view.preferences.text_board else str
    return "\n".join(filter(None, (*news_of(frame, name), notes)))


def steady_news(view: TableView) -> str:
    """The news of a table in play, filled out so that the buttons below it don't move."""
    lines = news(view).splitlines()
    return "\n".join(lines + ["\u200b"] * (_NEWS_LINES - len(lines)))


def choice_row(view: TableView, request_for: RequestFor, finish_label: str = "") -> Item:
    """Take and Leave, alike in colour so that neither looks like the answer, and then Finish.

    With no card on offer there is no choice, and one button plays on to the next.
    """
    frame, table, lang = view.frame, view.frame.table, view.frame.language
    if table.waste_top:
        leave = lang.say("Leave it and redeal") if table.can_redeal else lang.say("Leave it")
        labels = {
            Choice.TAKE: lang.say("Take {card}", card=_label(table.waste_top)),
            Choice.LEAVE: leave,
        }
    elif table.stock_size:
        start = lang.say_as("button", "Start") if frame.is_unstarted else lang.say("Next card")
        labels = {Choice.LEAVE: start}
    else:
        labels = {} if view.finish else {Choice.TAKE: lang.say("Play on")}
    hinted = choice_made(table, frame.hint) if frame.hint else None
    buttons = [
        button(
            label,
            request_for(choice),
            ButtonStyle.success if choice is hinted else ButtonStyle.primary,
            # With highlights off, a dead button would tell the player what fits.
            allows(table, choice) or (choice is Choice.TAKE and not frame.highlights),
        )
        for choice, label in labels.items()
    ]
    if view.finish:
        label = finish_label or lang.say("Finish")
        buttons.append(button(label, request_for(Aid.FINISH), ButtonStyle.success))
    return row(*buttons)


def hand_rows(view: TableView, request_for: RequestFor) -> list[Item]:
    """The buttons that make one move each, unless the player has folded them away."""
    frame, table, lang = view.frame, view.frame.table, view.frame.language

    def key(label: str, move: Move, enabled: bool) -> Item:
        style = ButtonStyle.success if move == frame.hint else ButtonStyle.secondary
        return button(label, request_for(move), style, enabled)

    def card(move: Move) -> Item:
        face = table.card_for(move)
        label = lang.say("Waste {card}", card=_label(face)) if move == PLAY_WASTE else _label(face)
        return key(label, move, table.fits(face) if frame.highlights else face is not None)

    if not view.preferences.by_hand:
        return []
    flip = key(lang.say("Flip"), FLIP, table.stock_size > 0)
    return [
        *(row(*map(card, PLAY_SLOT[first : first + 3])) for first in (0, 3, 6)),
        row(card(PLAY_WASTE), flip, key(lang.say("Redeal"), REDEAL, table.can_redeal)),
    ]


def _label(card: Card | None) -> str:
    """U+FE0E asks for the suit as text, since dark emoji all but vanish on a button."""
    return f"{card}\ufe0e" if card else "–"
