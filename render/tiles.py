"""The rectangles that the table is put together from.

Each is a function of a few small values, so it is drawn once and kept. There is a fixed
number of them, and they share most of their rows, so the caches need no limit.
"""

from functools import cache

from oddeven.cards import DEAL_SIZE, Card, Suit
from oddeven.moves import Pile
from oddeven.table import FULL_PILE, RUNS
from render import cards, shapes
from render.canvas import Canvas
from render.cards import LARGE, SMALL, Marks
from render.frame import Ending
from render.palette import SUIT_INKS, Ink
from render.png import Tile

MARGIN = 12
CELL_WIDTH, ROW_HEIGHT = 132, 136
PLAY_WIDTH = 3 * CELL_WIDTH
PILE_WIDTH = 224
WIDTH = PLAY_WIDTH + 2 * PILE_WIDTH + 3 * MARGIN
HEAD_HEIGHT, LABEL_HEIGHT, FOOT_HEIGHT = 64, 40, 6
FANNED = 3
"""How many waste cards show under the top one."""

CARD_X, _CARD_Y = (CELL_WIDTH - LARGE.width) // 2, (ROW_HEIGHT - LARGE.height) // 2
_FAN_STEP = (CELL_WIDTH - CARD_X) // FANNED
_FAN_SIZE = LARGE._replace(height=LARGE.height - 16)

_rows: dict[bytes, bytes] = {}


def _kept(canvas: Canvas) -> Tile:
    """The finished tile, holding no second copy of a row that another tile has."""
    return tuple([_rows.setdefault(row, row) for row in canvas.tile()])


@cache
def felt(width: int, height: int) -> Tile:
    return _kept(Canvas(width, height))


@cache
def score(count: int, ending: Ending | None) -> Tile:
    """The score, and beside it a bar or the reason that the game stopped short."""
    canvas = Canvas(PLAY_WIDTH, HEAD_HEIGHT)
    ink = Ink.GOLD if ending is Ending.WON else Ink.CHALK
    end = canvas.write(str(count), CARD_X, 52, 50, ink, Ink.FELT)
    canvas.write(f"/{DEAL_SIZE}", end + 2, 52, 30, Ink.MUTED, Ink.FELT)
    left, right = CELL_WIDTH + 20, PLAY_WIDTH - CARD_X
    if ending in (Ending.LOST, Ending.EARLY):
        canvas.paint(shapes.box(right - left, 42, 21), left, 12, Ink.CHALK, Ink.FELT)
        words = "NO MOVES LEFT" if ending is Ending.LOST else "ENDED EARLY"
        canvas.write(words, (left + right) // 2, 43, 28, Ink.FELT, Ink.CHALK, "centre")
    else:
        canvas.paint(shapes.box(right - left, 20, 10), left, 27, Ink.TRAY, Ink.FELT)
        if count:
            length = 12 + (right - left - 20) * count // DEAL_SIZE
            canvas.paint(shapes.box(length, 12, 6), left + 4, 31, ink, Ink.TRAY)
    return _kept(canvas)


@cache
def slot(card: Card | None, marks: Marks, *, covers: bool = False) -> Tile:
    """A reserve slot, or the top of the waste, which `covers` the card fanned out to its left."""
    canvas = Canvas(CELL_WIDTH, ROW_HEIGHT)
    if covers:
        cards.blank(canvas, -_FAN_STEP, _CARD_Y + 8, _FAN_SIZE, Ink.PAPER_DIM, Ink.FELT)
    if card:
        cards.face(canvas, CARD_X, _CARD_Y, card, LARGE, marks)
    else:
        cards.space(canvas, CARD_X, _CARD_Y)
    return _kept(canvas)


@cache
def fanned(card: Card | None, *, covers: bool) -> Tile:
    """The strip that shows of a card under the top of the waste."""
    canvas = Canvas(_FAN_STEP, ROW_HEIGHT)
    top, paper = _CARD_Y + 8, Ink.PAPER_DIM
    if covers:
        cards.blank(canvas, -_FAN_STEP, top, _FAN_SIZE, paper, Ink.FELT)
    if card:
        ink, middle = SUIT_INKS[card.suit], _FAN_STEP // 2 + 1
        cards.blank(canvas, 1, top, _FAN_SIZE, paper, Ink.FELT)
        canvas.write(card.face, middle, top + 40, 39, ink, paper, "centre")
        canvas.paint(shapes.pip(card.suit, 30), middle - 15, top + 56, ink, paper)
    return _kept(canvas)


@cache
def stock(count: int, pass_number: int, *, can_redeal: bool, hinted: bool) -> Tile:
    """The stock with its count and pass; once it is empty, the redeal if that is on offer."""
    canvas = Canvas(CELL_WIDTH, ROW_HEIGHT)
    middle, passes = CELL_WIDTH // 2, f"pass {pass_number}/2"
    if count:
        cards.back(canvas, CARD_X, _CARD_Y, ring=Ink.HINT if hinted else None)
        canvas.write(str(count), middle, 85 if hinted else 76, 58, Ink.PAPER, Ink.BACK, "centre")
        canvas.write(passes, middle, 108, 22, Ink.PAPER, Ink.BACK, "centre")
        if hinted:
            canvas.fill(CARD_X - 1, _CARD_Y - 1, LARGE.width + 2, 31, Ink.HINT)
            canvas.write("FLIP", middle, 30, 28, Ink.SHADOW, Ink.HINT, "centre")
        return _kept(canvas)

    if hinted:
        cards.blank(canvas, CARD_X, _CARD_Y, LARGE, Ink.FELT, Ink.FELT, ring=Ink.HINT)
    else:
        cards.space(canvas, CARD_X, _CARD_Y)
    if can_redeal:
        ink = Ink.HINT if hinted else Ink.CHALK
        canvas.paint(shapes.arrow_round(42), middle - 21, 17, ink, Ink.FELT)
        canvas.write("REDEAL", middle, 84, 26, ink, Ink.FELT, "centre")
    else:
        canvas.write("0", middle, 76, 58, Ink.MUTED, Ink.FELT, "centre")
    canvas.write(passes, middle, 108, 22, Ink.MUTED, Ink.FELT, "centre")
    return _kept(canvas)


@cache
def labels(waste_size: int) -> Tile:
    """The line that parts the reserve from the waste and the stock, and names those two."""
    canvas = Canvas(PLAY_WIDTH, LABEL_HEIGHT)
    canvas.fill(CARD_X, 5, PLAY_WIDTH - 2 * CARD_X, 2, Ink.LINE)
    end = canvas.write("WASTE", CELL_WIDTH + CARD_X + 4, 36, 25, Ink.MUTED, Ink.FELT)
    canvas.write(str(waste_size), end + 6, 36, 25, Ink.CHALK, Ink.FELT)
    canvas.write("STOCK", PLAY_WIDTH - CELL_WIDTH // 2, 36, 25, Ink.MUTED, Ink.FELT, "centre")
    return _kept(canvas)


@cache
def tray_head() -> Tile:
    canvas = Canvas(2 * PILE_WIDTH, HEAD_HEIGHT)
    canvas.paint(shapes.box(2 * PILE_WIDTH, 80, 18), 0, MARGIN, Ink.TRAY, Ink.FELT)
    for pile, run in ((Pile.ODD, "A, 3, 5…"), (Pile.EVEN, "2, 4, 6…")):
        left = pile * PILE_WIDTH
        canvas.write(pile.name, left + 57, 54, 32, Ink.CHALK, Ink.TRAY, "centre")
        canvas.write(run, left + 111, 54, 24, Ink.MUTED, Ink.TRAY)
    return _kept(canvas)


@cache
def tray_foot(pile: Pile) -> Tile:
    """One half of the tray's lower edge."""
    canvas = Canvas(PILE_WIDTH, LABEL_HEIGHT)
    top = LABEL_HEIGHT + FOOT_HEIGHT - MARGIN - 80
    canvas.paint(shapes.box(2 * PILE_WIDTH, 80, 18), -pile * PILE_WIDTH, top, Ink.TRAY, Ink.FELT)
    return _kept(canvas)


@cache
def foundation(suit: Suit, pile: Pile, height: int, *, moved: bool, wanted_ink: Ink) -> Tile:
    """The top card, and beside it, in chalk so that it can't pass for a card, the next one."""
    canvas = Canvas(PILE_WIDTH, ROW_HEIGHT, Ink.TRAY)
    run, x, y = RUNS[pile], 14, 16
    if height:
        cards.face(canvas, x, y, Card(run[height - 1], suit), SMALL, Marks(moved=moved), Ink.TRAY)
    else:
        cards.space(canvas, x, y, SMALL, Ink.TRAY)
        canvas.paint(shapes.pip(suit, 46), x + 20, y + 33, Ink.LINE, Ink.TRAY)

    x = 111
    if height == FULL_PILE:
        canvas.write("done", x, y + 22, 25, Ink.MUTED, Ink.TRAY)
        canvas.paint(shapes.tick(44), x, y + 37, Ink.CHALK, Ink.TRAY)
    else:
        wraps = height and run[height] < run[height - 1]
        canvas.write("wraps to" if wraps else "next", x, y + 22, 25, Ink.MUTED, Ink.TRAY)
        end = canvas.write(Card(run[height], suit).face, x, y + 80, 58, wanted_ink, Ink.TRAY)
        canvas.paint(shapes.pip(suit, 36), end + 2, y + 42, wanted_ink, Ink.TRAY)
    for place in range(FULL_PILE):
        newest = moved and place == height - 1
        ink = Ink.MOVED if newest else Ink.CHALK if place < height else Ink.LINE
        tall = 14 if place < height else 5
        canvas.fill(x + 8 * place, y + SMALL.height - tall, 6, tall, ink)
    return _kept(canvas)


@cache
def triumph() -> Tile:
    """Takes the place of the reserve, which is empty once the game is won."""
    canvas = Canvas(PLAY_WIDTH, 3 * ROW_HEIGHT)
    middle = PLAY_WIDTH // 2
    canvas.paint(shapes.crown(190, 140), middle - 95, 44, Ink.GOLD, Ink.FELT)
    canvas.write("YOU WON", middle, 276, 88, Ink.GOLD, Ink.FELT, "centre")
    for suit in Suit:
        canvas.paint(shapes.pip(suit, 48), middle - 126 + 68 * suit, 310, Ink.CHALK, Ink.FELT)
    return _kept(canvas)
