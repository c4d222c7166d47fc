"""How to play, in two pictures."""

import asyncio

from discord import ButtonStyle
from discord.app_commands import locale_str

from bot.account import ShowSettings
from bot.chat.commands import solitaire
from bot.chat.game_words import three_steps
from bot.chat.interactions import Context, handle
from bot.chat.markup import tell
from bot.chat.replies import Item, Placement, Reply, button, picture, row, text
from bot.core.requests import Play
from bot.core.tables import deck_of
from bot.games.finding import has_game
from bot.play import Help
from bot.play.chat.menus import back_button
from bot.practice import Learn
from oddeven.choices import STOPS
from oddeven.wording import Phrase
from render import words
from render.lessons import Lesson, draw_lesson
from storage import players

solitaire.offer("help", locale_str("The rules and the marks on the table, in a minute"), Help())


@handle.register
async def _help(request: Help, context: Context) -> Reply:
    lang, deck = (
        context.lang,
        deck_of(await players.preferences(context.app.db, context.visit.user_id)),
    )
    files = {
        f"{lesson}.png": await asyncio.to_thread(draw_lesson, lesson, deck, lang)
        for lesson in Lesson
    }
    goal = lang.say(
        "## Odd and Even\n**Put all 104 cards up.** Each suit has an odd pile and an even "
        "pile. Both build by twos, and both wrap round."
    )
    runs = lang.say(
        "The odd pile runs A 3 5 7 9 J K 2 4 6 8 10 Q. "
        "The even pile runs 2 4 6 8 10 Q A 3 5 7 9 J K."
    )
    choice = lang.say(
        "**Take or leave the card on offer.** A card that you take goes up, or waits in one of "
        "the nine reserve slots until it can. One that you leave is buried in the waste, which "
        "you get to redeal once."
    )
    example = lang.say(
        "Two examples. The five of hearts needs 2 cards, and there are 2 free slots: take it. "
        "The six of clubs needs 2 cards, and there is 1 free slot: leave it."
    )
    by_hand = lang.say(
        "The other buttons play by hand, one move a press. When a reserve card goes up, the "
        "waste's top card takes its slot."
    )
    daily = lang.say(
        "`/solitaire daily` is one deal for the whole server. Among winners, fewer cards turned "
        "ranks higher, and par is what the three steps turn. Each card that is still in the waste "
        "at the redeal must come round again, so the more you get up in the first pass, the fewer "
        "you turn."
    )
    buttons: list[Item] = [
        button(lang.say("Play"), Play(), ButtonStyle.primary),
        button(lang.say("Settings"), ShowSettings()),
    ]
    if await has_game(context.app, context.visit):
        buttons.append(back_button(lang))
    items = [
        text(goal),
        picture(f"{Lesson.GOAL}.png", runs),
        text(choice, *three_steps(lang)),
        picture(f"{Lesson.CHOICE}.png", example),
        text(*(f"-# {mark}" for mark in words.marks(lang))),
        text(
            tell(
                lang,
                STOPS,
                Phrase("In between, it plays the cards that fit and turns past the rest."),
            ),
            by_hand,
        ),
        text(daily),
        row(*buttons),
        row(
            button(lang.say("Learn in 2 minutes"), Learn()),
            button(lang.say("Learn steps 2 and 3"), Learn(course=1)),
        ),
    ]
    return Reply(items, files, Placement.EDIT_IF_PRIVATE)
