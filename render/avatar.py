"""The bot's avatar: an odd card and an even one."""

from oddeven.cards import Card, Suit
from render import shapes
from render.canvas import Canvas
from render.frame import Deck
from render.palette import SUIT_INKS, Ink

_SIDE = 512
_WIDTH, _HEIGHT, _RADIUS = 184, 264, 22


def draw_avatar() -> bytes:
    """A square PNG, with nothing outside the circle to which Discord crops it."""
    canvas = Canvas(_SIDE, _SIDE)
    for card, x, y in ((Card(1, Suit.SPADES), 66, 140), (Card(2, Suit.HEARTS), 262, 108)):
        ink, middle = SUIT_INKS[card.suit], x + _WIDTH // 2
        shadow = shapes.box(_WIDTH + 6, _HEIGHT + 12, _RADIUS + 3)
        canvas.paint(shadow, x - 3, y - 3, Ink.SHADOW, Ink.FELT)
        canvas.paint(shapes.box(_WIDTH, _HEIGHT, _RADIUS), x, y, Ink.PAPER, Ink.SHADOW)
        canvas.write(card.face, middle, y + 126, 148, ink, Ink.PAPER, "centre")
        canvas.paint(shapes.pip(card.suit, 104), middle - 52, y + 142, ink, Ink.PAPER)
    return canvas.png(Deck.CLASSIC)
