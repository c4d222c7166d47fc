"""Draws the pictures of Help. This is not the course, whose lessons use the ordinary table."""

from enum import StrEnum
from functools import lru_cache

from oddeven.cards import Card, Suit
from oddeven.moves import Pile
from oddeven.table import RUNS
from render import cards, labels, legend, shapes
from render.canvas import Canvas
from render.cards import LARGE, SMALL, Marks
from render.frame import Deck
from render.language import ENGLISH, Language
from render.palette import Ink

_WIDTH = 880
_TOP = 84
"""The y at which the panels begin, below the title."""
_STEP = 192
"""The distance from one panel with an example to the next."""

_FROM_X, _TO_X = 566, 736
"""Where the two cards of an example lie."""
_CARD_TOP, _NAME_WIDTH = 46, 140


class Lesson(StrEnum):
    GOAL = "goal"
    TURN = "turn"
    HOLD = "hold"
    MARKS = "marks"


@lru_cache(maxsize=24)  # Lettering sentences is slow, and Help shows all four at once.
def draw_lesson(lesson: Lesson, deck: Deck = Deck.CLASSIC, lang: Language = ENGLISH) -> bytes:
    """The lesson as a PNG."""
    draw = {Lesson.GOAL: _goal, Lesson.TURN: _turn, Lesson.HOLD: _hold, Lesson.MARKS: _marks}
    return draw[lesson](lang).png(deck)


def _goal(lang: Language) -> Canvas:
    # Translators: a picture's title. About 45 letters.
    canvas, tops = _page(lang.say("Build two piles in every suit, by twos"), 2, 277)
    for pile, top in zip(Pile, tops, strict=True):
        run = [Card(rank, Suit.HEARTS) for rank in RUNS[pile]]
        wrap = next(place for place in range(1, len(run)) if run[place] < run[place - 1])
        canvas.write(labels.pile(pile, lang), 30, top + 86, 44, Ink.CHALK, Ink.TRAY, width=134)
        for place, card in enumerate(run):
            row, column = (0, place) if place < wrap else (1, place - wrap)
            x, y = 174 + 97 * column, top + 14 + 124 * row
            cards.face(canvas, x, y, card, SMALL, on=Ink.TRAY)
        # Translators: "after K comes 2", in a narrow box. Short words, about 24 letters.
        text = lang.say("after {last} comes {first}", last=run[wrap - 1].face, first=run[wrap].face)
        canvas.paragraph(text, 30, top + 152, 34, Ink.GOLD, Ink.TRAY, width=134, height=104)
    return canvas


def _turn(lang: Language) -> Canvas:
    # Translators: a picture's title. About 45 letters.
    canvas, tops = _page(lang.say("Play, flip, and go through the stock twice"), 3, _STEP)
    play, refill, flip = tops

    _caption(
        canvas,
        play,
        # Translators: a heading in a picture. About 30 letters.
        lang.say("Play a card that fits"),
        # Translators: in a picture. About 80 letters.
        lang.say("From the reserve, or the top of the waste."),
    )
    # Translators: over a card in a picture. Capitals, about 10 letters.
    _example(canvas, play, labels.reserve(lang), lang.say_as("picture", "PILE"), arrow=True)
    _card(canvas, _FROM_X, play, Card(7, Suit.SPADES), Marks(playable=True))
    _card(canvas, _TO_X, play, Card(5, Suit.SPADES), Marks())

    _caption(
        canvas,
        refill,
        # Translators: a heading in a picture. About 30 letters.
        lang.say("The slot fills itself"),
        # Translators: in a picture. About 80 letters.
        lang.say("From the waste, or from the stock if the waste is empty."),
    )
    _into_a_slot(canvas, refill, Card(9, Suit.DIAMONDS), Marks(), lang)

    _caption(
        canvas,
        flip,
        # Translators: a heading in a picture. About 30 letters.
        lang.say("Flip whenever you like"),
        # Translators: in a picture. About 80 letters.
        lang.say("When the stock runs out, redeal for a second pass."),
    )
    _example(canvas, flip, labels.stock(lang), labels.waste(lang), arrow=True)
    cards.back(canvas, _FROM_X, flip + _CARD_TOP, Ink.TRAY)
    canvas.write("95", _FROM_X + LARGE.width // 2, flip + 126, 58, Ink.PAPER, Ink.BACK, "centre")
    _card(canvas, _TO_X, flip, Card(4, Suit.CLUBS), Marks(moved=True))
    return canvas


def _hold(lang: Language) -> Canvas:
    # Translators: a picture's title. About 45 letters.
    canvas, tops = _page(lang.say("Save your free slots for the right cards"), 4, _STEP)
    save, spend, twin, later = tops
    waste, reserve, near = labels.waste(lang), labels.reserve(lang), Card(3, Suit.HEARTS)

    _caption(
        canvas,
        save,
        # Translators: a heading in a picture. About 30 letters.
        lang.say("The 7 fits: it is a free slot"),
        # Translators: in a picture. About 80 letters.
        lang.say("Save it, and flip. Playing it would take in a Q with no dots."),
    )
    _example(canvas, save, waste, reserve)
    _card(canvas, _FROM_X, save, Card(12, Suit.DIAMONDS), Marks())
    _card(canvas, _TO_X, save, Card(7, Suit.SPADES), Marks(playable=True))

    _caption(
        canvas,
        spend,
        # Translators: a heading in a picture. About 30 letters.
        lang.say("Take a card with 1 dot"),
        # Translators: in a picture. About 80 letters.
        lang.say("Play the 7 to its pile, and the 3 moves into the empty slot."),
    )
    _into_a_slot(canvas, spend, near, Marks(needs=1), lang)

    _caption(
        canvas,
        twin,
        # Translators: a heading in a picture. About 30 letters.
        lang.say("Flip past a twin"),
        # Translators: in a picture. About 80 letters.
        lang.say("The reserve already holds this card, and one is enough."),
    )
    _example(canvas, twin, "", reserve)
    labels.tag(canvas, labels.twin(lang), _FROM_X, twin + 9, LARGE.width, Ink.TRAY)
    for x in (_FROM_X, _TO_X):
        _card(canvas, x, twin, near, Marks(needs=1))

    _caption(
        canvas,
        later,
        # Translators: a heading in a picture. About 30 letters.
        lang.say("Second pass: take more"),
        # Translators: in a picture. About 80 letters.
        lang.say("Allow 1 dot for each free slot you have, up to 3."),
    )
    _example(canvas, later, waste, "")
    _card(canvas, _FROM_X, later, Card(9, Suit.CLUBS), Marks(needs=3))
    text, x = labels.free_slots(3, lang), _TO_X + LARGE.width // 2 - 14
    canvas.paragraph(text, x, later + 64, 34, Ink.GOLD, Ink.TRAY, "centre", width=160, height=96)
    return canvas


def _marks(lang: Language) -> Canvas:
    # Translators: a picture's title. About 45 letters.
    canvas, (top,) = _page(lang.say("What the marks mean"), 1, legend.HEIGHT + 10)
    legend.draw(canvas, top, lang)
    return canvas


def _page(title: str, count: int, step: int) -> tuple[Canvas, range]:
    """A titled picture with `count` trays down it, and their tops."""
    tops = range(_TOP, _TOP + count * step, step)
    canvas = Canvas(_WIDTH, tops.stop + 2)
    canvas.write(title, _WIDTH // 2, 58, 46, Ink.CHALK, Ink.FELT, "centre", width=_WIDTH - 48)
    for top in tops:
        canvas.tray(top, step - 10)
    return canvas, tops


def _caption(canvas: Canvas, top: int, heading: str, text: str) -> None:
    width = _FROM_X - 36 - 28
    canvas.write(heading, 36, top + 56, 44, Ink.GOLD, Ink.TRAY, width=width)
    canvas.paragraph(text, 36, top + 72, 36, Ink.CHALK, Ink.TRAY, width=width, height=104)


def _example(canvas: Canvas, top: int, left: str, right: str, *, arrow: bool = False) -> None:
    """The names of an example's two places, and the way that a card goes between them."""
    for x, name in ((_FROM_X, left), (_TO_X, right)):
        middle = x + LARGE.width // 2
        canvas.write(name, middle, top + 32, 25, Ink.MUTED, Ink.TRAY, "centre", width=_NAME_WIDTH)
    if arrow:
        x = (_FROM_X + LARGE.width + _TO_X) // 2 - 18
        canvas.paint(shapes.arrow_right(40), x, top + 86, Ink.CHALK, Ink.TRAY)


def _into_a_slot(canvas: Canvas, top: int, card: Card, marks: Marks, lang: Language) -> None:
    # Translators: over an empty place of the reserve in a picture. Capitals, about 10 letters.
    _example(canvas, top, labels.waste(lang), lang.say_as("picture", "SLOT"), arrow=True)
    _card(canvas, _FROM_X, top, card, marks)
    cards.space(canvas, _TO_X, top + _CARD_TOP, on=Ink.TRAY)


def _card(canvas: Canvas, x: int, top: int, card: Card, marks: Marks) -> None:
    cards.face(canvas, x, top + _CARD_TOP, card, LARGE, marks, Ink.TRAY)
