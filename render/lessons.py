"""The three pictures that teach the game."""

from enum import StrEnum

from oddeven.cards import Card, Suit
from oddeven.moves import Pile
from oddeven.table import RUNS
from render import cards, shapes
from render.canvas import Canvas
from render.cards import LARGE, SMALL, Marks
from render.frame import Deck
from render.language import ENGLISH, Language
from render.palette import Ink

_WIDTH, _HEIGHT = 880, 640
_TOP = 84
"""Of the panels, below the title."""

_FROM_X, _TO_X = 548, 732
"""Where the two cards of an example lie."""


class Lesson(StrEnum):
    GOAL = "goal"
    TURN = "turn"
    HOLD = "hold"


def draw_lesson(lesson: Lesson, deck: Deck = Deck.CLASSIC, lang: Language = ENGLISH) -> bytes:
    """The lesson as a PNG."""
    title, draw = {
        Lesson.GOAL: ("Build two piles in every suit, by twos", _goal),
        Lesson.TURN: ("Play, flip, and go through the stock twice", _turn),
        Lesson.HOLD: ("A playable card can wait for its moment", _hold),
    }[lesson]
    canvas = Canvas(_WIDTH, _HEIGHT)
    canvas.write(title, _WIDTH // 2, 58, 46, Ink.CHALK, Ink.FELT, "centre")
    draw(canvas)
    return canvas.png(deck)


def _goal(canvas: Canvas) -> None:
    for pile, top in zip(Pile, _panels(canvas, 2), strict=True):
        run = [Card(rank, Suit.HEARTS) for rank in RUNS[pile]]
        wrap = next(place for place in range(1, len(run)) if run[place] < run[place - 1])
        canvas.write(pile.name, 32, top + 86, 44, Ink.CHALK, Ink.TRAY)
        for place, card in enumerate(run):
            row, column = (0, place) if place < wrap else (1, place - wrap)
            x, y = 174 + 97 * column, top + 14 + 124 * row
            cards.face(canvas, x, y, card, SMALL, on=Ink.TRAY)
        canvas.write(f"after {run[wrap - 1].face}", 32, top + 188, 34, Ink.GOLD, Ink.TRAY)
        canvas.write(f"comes {run[wrap].face}", 32, top + 224, 34, Ink.GOLD, Ink.TRAY)


def _turn(canvas: Canvas) -> None:
    play, refill, flip = _panels(canvas, 3)
    nine = Card(9, Suit.DIAMONDS)

    _caption(canvas, play, "Play what is wanted", "From the reserve, or the top", "of the waste.")
    _example(canvas, play, "RESERVE", "FOUNDATION")
    _card(canvas, _FROM_X, play, Card(7, Suit.SPADES), Marks(playable=True))
    _card(canvas, _TO_X, play, Card(5, Suit.SPADES), Marks())

    _caption(
        canvas,
        refill,
        "The gap fills itself",
        "From the waste, or from the",
        "stock if that is empty.",
    )
    _example(canvas, refill, "WASTE", "RESERVE")
    _card(canvas, _FROM_X, refill, nine, Marks())
    cards.space(canvas, _TO_X, refill + 40, on=Ink.TRAY)

    _caption(
        canvas, flip, "Flip whenever you like", "When the stock runs out,", "you may redeal once."
    )
    _example(canvas, flip, "STOCK", "WASTE")
    cards.back(canvas, _FROM_X, flip + 40, Ink.TRAY)
    canvas.write("95", _FROM_X + LARGE.width // 2, flip + 120, 58, Ink.PAPER, Ink.BACK, "centre")
    _card(canvas, _TO_X, flip, Card(4, Suit.CLUBS), Marks(moved=True))


def _hold(canvas: Canvas) -> None:
    hold, play, gain = _panels(canvas, 3)
    seven, close = Card(7, Suit.SPADES), Card(3, Suit.HEARTS)

    _caption(
        canvas,
        hold,
        "Hold the 7, and flip",
        "Playing it now would pull in a",
        "queen that is far from wanted.",
    )
    _example(canvas, hold, "WASTE", "RESERVE", arrow=False)
    _card(canvas, _FROM_X, hold, Card(12, Suit.DIAMONDS), Marks())
    _card(canvas, _TO_X, hold, seven, Marks(playable=True))

    _caption(canvas, play, "Now play the 7", "One dot: this 3 has only one", "card to wait for.")
    _example(canvas, play, "WASTE", "RESERVE")
    _card(canvas, _FROM_X, play, close, Marks(waits=(False,)))
    _card(canvas, _TO_X, play, seven, Marks(playable=True))

    _caption(
        canvas,
        gain,
        "The 3 takes its place",
        "It can’t be buried there, and",
        "will soon free the slot again.",
    )
    _example(canvas, gain, "WASTE", "RESERVE", arrow=False)
    _card(canvas, _FROM_X, gain, Card(12, Suit.DIAMONDS), Marks())
    _card(canvas, _TO_X, gain, close, Marks(waits=(False,), moved=True))


def _panels(canvas: Canvas, count: int) -> range:
    """Lays `count` trays down the picture, and returns their tops."""
    step = (_HEIGHT - _TOP - 2) // count
    tops = range(_TOP, _TOP + count * step, step)
    for top in tops:
        canvas.paint(shapes.box(_WIDTH - 24, step - 10, 18), 12, top, Ink.TRAY, Ink.FELT)
    return tops


def _caption(canvas: Canvas, top: int, heading: str, *lines: str) -> None:
    canvas.write(heading, 36, top + 58, 44, Ink.GOLD, Ink.TRAY)
    for place, line in enumerate(lines):
        canvas.write(line, 36, top + 104 + 42 * place, 36, Ink.CHALK, Ink.TRAY)


def _example(canvas: Canvas, top: int, left: str, right: str, *, arrow: bool = True) -> None:
    """The names of an example's two places, and the way that a card goes between them."""
    for x, name in ((_FROM_X, left), (_TO_X, right)):
        canvas.write(name, x + LARGE.width // 2, top + 27, 24, Ink.MUTED, Ink.TRAY, "centre")
    if arrow:
        x = (_FROM_X + LARGE.width + _TO_X) // 2 - 22
        canvas.paint(shapes.arrow_right(44), x, top + 78, Ink.CHALK, Ink.TRAY)


def _card(canvas: Canvas, x: int, top: int, card: Card, marks: Marks) -> None:
    cards.face(canvas, x, top + 40, card, LARGE, marks, Ink.TRAY)
