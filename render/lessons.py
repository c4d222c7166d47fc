"""Draws the pictures of Help. This is not the course, whose lessons use the ordinary table."""

from enum import StrEnum
from functools import lru_cache

from oddeven.cards import Card, Suit
from oddeven.moves import FLIP, PLAY_SLOT, Pile
from oddeven.table import RUNS, Table
from render import cards, offer
from render.board import WIDTH, pile_name
from render.canvas import Canvas
from render.cards import Size
from render.frame import Deck, Frame
from render.language import ENGLISH, Language
from render.palette import Ink

_GAP = 12
_RUN_HEIGHT = 244
_CARD = Size(77, 84, rank=46, pip=34)


class Lesson(StrEnum):
    GOAL = "goal"
    CHOICE = "choice"


@lru_cache(maxsize=24)
def draw_lesson(lesson: Lesson, deck: Deck = Deck.CLASSIC, lang: Language = ENGLISH) -> bytes:
    """The lesson as a PNG."""
    return (_goal if lesson is Lesson.GOAL else _choice)(lang).png(deck)


def _goal(lang: Language) -> Canvas:
    """Both piles of one suit from the bottom up, with a new row where each wraps."""
    canvas = Canvas(WIDTH, 2 * _RUN_HEIGHT + 3 * _GAP)
    for pile in Pile:
        top = _GAP + (_RUN_HEIGHT + _GAP) * pile
        canvas.tray(top, _RUN_HEIGHT)
        run = [Card(rank, Suit.HEARTS) for rank in RUNS[pile]]
        wrap = next(place for place in range(1, len(run)) if run[place] < run[place - 1])
        canvas.write(pile_name(pile, lang), 26, top + 42, 40, Ink.CHALK, Ink.TRAY, width=200)
        # Translators: "after K comes 2", in a picture. About 24 letters.
        text = lang.say("after {last} comes {first}", last=run[wrap - 1].face, first=run[wrap].face)
        canvas.write(text, WIDTH - 26, top + 42, 34, Ink.GOLD, Ink.TRAY, "right", width=370)
        for place, card in enumerate(run):
            row, column = (0, place) if place < wrap else (1, place - wrap)
            face = cards.face(card, _CARD, Ink.PAPER, Ink.TRAY)
            canvas.paste(face, 26 + 85 * column, top + 55 + 92 * row)
    return canvas


def _choice(lang: Language) -> Canvas:
    """A card that the taught rule takes and one that it leaves."""
    canvas = Canvas(WIDTH, 2 * offer.HEIGHT + 3 * _GAP)
    fits, waits = (Card(1, Suit.SPADES), Card(2, Suit.DIAMONDS)), Card(4, Suit.CLUBS)
    take = fits, (Card(5, Suit.HEARTS),), PLAY_SLOT[0]
    leave = fits[:1], (waits, waits, Card(6, Suit.CLUBS)), FLIP
    for place, (reserve, waste, hint) in enumerate((take, leave)):
        table = Table(reserve, waste, (0,) * 8, stock_size=90, redeals_left=1)
        top = _GAP + (offer.HEIGHT + _GAP) * place
        offer.draw_offer(canvas, top, Frame(table, hint=hint, language=lang))
    return canvas
