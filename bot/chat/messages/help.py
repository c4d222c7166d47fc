"""How to play, in four pictures."""

import asyncio

from discord import ButtonStyle

from bot.chat.custom_ids import Play, ShowSettings, button
from bot.chat.messages.boards import course_button
from bot.chat.messages.markup import tell
from bot.chat.messages.menus import back_button
from bot.chat.responses import Item, Placement, Reply, picture, row, text
from oddeven.wording.rule import RULE
from render import words
from render.frame import Deck
from render.language import Language
from render.lessons import Lesson, draw_lesson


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
