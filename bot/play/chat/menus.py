"""The More menu, and its list of seen cards."""

from discord import ButtonStyle

from bot.account import ShowSettings
from bot.chat.interactions import Context, handle
from bot.chat.replies import Item, Placement, Reply, button, row, text
from bot.play import Again, Back, Help, More, Resign, Seen, board
from bot.play.board import Board
from bot.play.chat.boards import how_it_ended
from render import words
from render.language import Language
from storage.games import State


@handle.register
async def _more(request: More, context: Context) -> Reply:
    return more(context.lang, await board.by_id(context.app, context.visit, request.game_id))


@handle.register
async def _seen(request: Seen, context: Context) -> Reply:
    return seen(context.lang, await board.by_id(context.app, context.visit, request.game_id))


def more(lang: Language, shown: Board) -> Reply:
    return menu(
        lang,
        text(
            "**" + lang.say("More") + f"** · {shown.table.score}/104",
            *_which(lang, shown),
        ),
        row(
            button(lang.say("Seen cards"), Seen(shown.game_id)),
            button(lang.say("Settings"), ShowSettings()),
            button(lang.say("Help"), Help()),
        ),
        row(
            button(
                lang.say("Resign"),
                Resign(shown.game_id),
                ButtonStyle.danger,
                shown.state is State.PLAYING,
            ),
            button(lang.say("New game"), Again(shown.game_id)),
        ),
    )


def seen(lang: Language, shown: Board) -> Reply:
    cards = words.seen_cards(shown.table, lang)
    return menu(lang, text(*_which(lang, shown), cards))


def _which(lang: Language, shown: Board) -> list[str]:
    if shown.is_current:
        return [how_it_ended(lang, shown)]
    other = lang.say("This is game {number}, and not your current one.", number=shown.number)
    return [other, how_it_ended(lang, shown)]


def back_button(lang: Language) -> Item:
    return button(lang.say("Back to game"), Back(), ButtonStyle.primary)


def menu(lang: Language, *items: Item) -> Reply:
    return Reply([*items, row(back_button(lang))], placement=Placement.EDIT_IF_PRIVATE)
