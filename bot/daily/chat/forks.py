"""The day's fork: the table at which its players split, and how each side fared."""

import asyncio

from bot.chat.replies import Reply, picture, text
from oddeven.forks import Fork, Side
from oddeven.wording import Phrase, Plural
from oddeven.wording.moments import name_of_table
from render import words
from render.board import draw_table
from render.frame import Frame
from render.language import Language


async def pictured(lang: Language, fork: Fork) -> Reply:
    frame = Frame(fork.game.table, language=lang)
    table = picture("fork.png", words.alt_text(frame))
    return Reply(
        [text(*_told(lang, fork)), table], {"fork.png": await asyncio.to_thread(draw_table, frame)}
    )


def in_words(lang: Language, fork: Fork) -> Reply:
    return Reply(
        [text(*_told(lang, fork)), text(words.text_board(Frame(fork.game.table, language=lang)))]
    )


def _told(lang: Language, fork: Fork) -> list[str]:
    """It counts what happened, and claims no cause."""
    return [
        lang.say("**The day's fork** ({table})", table=name_of_table(fork.game.table)),
        # Translators: both numbers are at least 2. Each result is one of the next three messages.
        lang.say(
            "{took} took {card}, and {their_result}. {left} left it, and {others_result}.",
            card=fork.game.table.waste_top,
            took=fork.took.players,
            their_result=_result(fork.took),
            left=fork.left.players,
            others_result=_result(fork.left),
        ),
    ]


def _result(side: Side) -> Phrase:
    if side.wins == side.players:
        return Phrase("all won")
    if not side.wins:
        return Phrase("none won")
    return Plural("{count} of them won", "{count} of them won")(count=side.wins)
