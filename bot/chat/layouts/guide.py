"""What the bot says about itself: how to play, and what it stores."""

import asyncio

from discord import ButtonStyle

from bot.chat import requests as asks
from bot.chat.layouts.parts import button, download, picture, row, text
from bot.chat.replies import Item, Placement, Reply
from bot.upkeep import KEEP_DAYS
from render.frame import Deck
from render.lessons import Lesson, draw_lesson

_LESSONS = {
    Lesson.GOAL: (
        "## Odd and Even\n**Put all 104 cards up.** Each suit has an odd pile and an even pile. "
        "Both build by twos, and both wrap round.",
        "The odd pile runs A 3 5 7 9 J K 2 4 6 8 10 Q. "
        "The even pile runs 2 4 6 8 10 Q A 3 5 7 9 J K.",
    ),
    Lesson.TURN: (
        "**Play any of the nine reserve cards, or the top of the waste.** The waste refills a gap "
        "at once. **Flip** turns one card, and **Skip** turns to the next useful one. When the "
        "stock runs out you get one **Redeal**, in the same order. You never have to play.",
        "A reserve card goes up to a foundation, and the top of the waste takes its slot.",
    ),
    Lesson.HOLD: (
        "**The one idea: hold a playable reserve card.** Playing it pulls the waste's top card "
        "into the reserve, so wait until the waste shows a card that is wanted soon.",
        "A playable reserve card is held until the waste shows a card worth pulling in.",
    ),
}

_PRIVACY = f"""\
## What Oddeven stores
- Your Discord user ID and your settings.
- Your games: cards, moves, results, times, and the server where each began.
- Where you have played a daily in a server: your display name there, your results and your \
streak, which its members can see. Anyone can see your `/solitaire stats`.
- Admin actions that you took or that concerned you.

It reads no messages, and passes nothing on. A server's data goes {KEEP_DAYS} days after the bot \
leaves it. Your own stays until you delete it.

Deleting removes all of that at once. Your ID alone is kept if you have tried a daily that is \
still open (until it has closed), or if an admin has hidden you from a leaderboard. Messages \
already in Discord, and the host's backups, are not changed."""


async def lessons(deck: Deck) -> Reply:
    items: list[Item] = []
    files = {}
    for lesson, (teaching, description) in _LESSONS.items():
        name = f"lesson-{lesson}.png"
        files[name] = await asyncio.to_thread(draw_lesson, lesson, deck)
        items += [text(teaching), picture(name, description)]
    items += [
        text(
            "-# On the table, yellow can go up, dots count the cards that must go first, and a "
            "blue corner has just moved.",
            "-# For fewer presses, pick a faster pace in Settings. To compete: `/solitaire daily`",
        ),
        row(
            button("Play", asks.Play(), ButtonStyle.primary),
            button("Settings", asks.ShowSettings()),
        ),
    ]
    return Reply(items, files, Placement.EDIT_IF_PRIVATE)


def privacy() -> Reply:
    download = button("Download my data", asks.Download())
    return Reply(
        [text(_PRIVACY), row(download, button("Delete my data", asks.Erase(), ButtonStyle.danger))]
    )


def own_data(data: bytes) -> Reply:
    name = "oddeven-data.json"
    note = "Everything stored about you, but for the cards of a game in progress or an open daily."
    return Reply([text(note), download(name)], {name: data})
