"""How to play, in four pictures."""

import asyncio

from discord import ButtonStyle
from discord.app_commands import locale_str

from bot.account import ShowSettings, preferences
from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle
from bot.chat.markup import tell
from bot.chat.replies import Item, Placement, Reply, button, picture, row, text
from bot.core.tables import deck_of
from bot.play import Help, Play
from bot.play.chat.boards import course_button
from bot.play.chat.menus import back_button
from bot.play.games import has_game
from oddeven.wording.rule import RULE
from render import words
from render.frame import Deck
from render.language import Language
from render.lessons import Lesson, draw_lesson

solitaire.offer("help", locale_str("The rules and the marks on the table, in a minute"), Help())


@handle.register
async def _help(request: Help, context: Context) -> Reply:
    deck = deck_of(await preferences.current(context.app, context.visit))
    return await page(context.lang, deck, await has_game(context.app, context.visit))


async def page(lang: Language, deck: Deck, has_game: bool) -> Reply:
    items: list[Item] = []
    files = {}
    for lesson, (teaching, description) in _lessons(lang).items():
        name = f"lesson-{lesson}.png"
        files[name] = await asyncio.to_thread(draw_lesson, lesson, deck, lang)
        items += [text(teaching), picture(name, description)]
    daily = lang.say(
        "`/solitaire daily` is one deal for the whole server. Among winners, fewer cards turned "
        "ranks higher, and par is a typical winner's count. To lower it, take more cards in the "
        "first pass: each one saves a flip in the second."
    )
    faster = lang.say("For fewer presses, pick a faster pace in Settings.")
    buttons: list[Item] = [
        button(lang.say("Play"), Play(), ButtonStyle.primary),
        button(lang.say("Settings"), ShowSettings()),
    ]
    if has_game:
        buttons.append(back_button(lang))
    items += [text(daily, f"-# {faster}"), row(*buttons), row(course_button(lang))]
    return Reply(items, files, Placement.EDIT_IF_PRIVATE)


def _lessons(lang: Language) -> dict[Lesson, tuple[str, str]]:
    """Each picture's text, and its description."""
    marks = [f"-# {mark}" for mark in words.marks(lang)]
    return {
        Lesson.GOAL: (
            lang.say(
                "## Odd and Even\n**Put all 104 cards up.** Each suit has an odd pile and an even "
                "pile. Both build by twos, and both wrap round."
            ),
            lang.say(
                "The odd pile runs A 3 5 7 9 J K 2 4 6 8 10 Q. "
                "The even pile runs 2 4 6 8 10 Q A 3 5 7 9 J K."
            ),
        ),
        Lesson.TURN: (
            lang.say(
                "**Play any of the nine reserve cards, or the top of the waste.** The waste "
                "refills the slot at once. **Flip** turns one card, and **Skip** turns to the next "
                "useful one. When the stock runs out you get one **Redeal**, in the same order. "
                "You never have to play."
            ),
            lang.say(
                "A reserve card goes up to its pile, and the top of the waste takes its slot."
            ),
        ),
        Lesson.HOLD: (
            lang.say("**The one rule.** {rule}", rule=tell(lang, *RULE)),
            lang.say(
                "A reserve card that fits is saved until the waste shows a card worth its slot."
            ),
        ),
        Lesson.MARKS: (
            "\n".join([lang.say("**The marks on the table**"), *marks]),
            " ".join(words.marks(lang)),
        ),
    }
