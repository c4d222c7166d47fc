"""The rectangles that the table is put together from.

Each is a function of a few small values, so it is drawn once and kept. There is a fixed
number of them, and they share most of their rows, so the caches need no limit. Words lie in small
tiles of their own, so that all languages share the rest. What a hint marks is rare, and not kept.
"""

from functools import cache

from oddeven.cards import DEAL_SIZE, Card, Suit
from oddeven.moves import Pile
from oddeven.pacing import PREVIEW
from oddeven.table import FULL_PILE, RUNS
from render import cards, labels, shapes
from render.canvas import Canvas
from render.cards import LARGE, PILE, Marks, Size
from render.frame import Ending
from render.language import Language
from render.palette import SUIT_INKS, Ink
from render.png import Tile

MARGIN = 12
CELL_WIDTH, ROW_HEIGHT = 132, 136
PLAY_WIDTH = 3 * CELL_WIDTH
PILE_WIDTH, PILE_HEIGHT = 224, 102
TRAY_WIDTH = 2 * PILE_WIDTH
WIDTH = PLAY_WIDTH + TRAY_WIDTH + 3 * MARGIN
HEAD_HEIGHT, LABEL_HEIGHT, FOOT_HEIGHT = 64, 42, 4
FANNED = 3
"""How many waste cards show under the top one."""

CARD_X, CARD_Y = (CELL_WIDTH - LARGE.width) // 2, (ROW_HEIGHT - LARGE.height) // 2
LABEL_BASELINE = 36
SKIP_HEIGHT = 40
"""The height of the strip under the stock's cards that says where Skip stops."""

_FAN_STEP = (CELL_WIDTH - CARD_X) // FANNED
_FAN_SIZE = LARGE._replace(height=LARGE.height - 16)
_SCORE_WIDTH = 152
_PASS_TOP = 86
"""Where the stock's tile passes from its count to its words."""
_PILE_CARD_WIDTH, _CAPTION_HEIGHT = 102, 32
_NEXT_STEP = TRAY_WIDTH // PREVIEW
_NEXT_INDENT = TRAY_WIDTH - PREVIEW * _NEXT_STEP
_NEXT_SIZE = Size(_NEXT_STEP - 8, 86, rank=46, pip=32)

_rows: dict[bytes, bytes] = {}


def _kept(canvas: Canvas) -> Tile:
    """The finished tile, holding no second copy of a row that another tile has."""
    return tuple([_rows.setdefault(row, row) for row in canvas.tile()])


@cache
def felt(width: int, height: int) -> Tile:
    return _kept(Canvas(width, height))


@cache
def score(count: int) -> Tile:
    canvas = Canvas(_SCORE_WIDTH, HEAD_HEIGHT)
    ink, length = Ink.GOLD if count == DEAL_SIZE else Ink.CHALK, _SCORE_WIDTH - CARD_X - 8
    end = canvas.write(str(count), CARD_X, 45, 50, ink, Ink.FELT)
    canvas.write(f"/{DEAL_SIZE}", end + 2, 45, 30, Ink.MUTED, Ink.FELT)
    canvas.fill(CARD_X, 54, length, 5, Ink.TRAY)
    canvas.fill(CARD_X, 54, length * count // DEAL_SIZE, 5, ink)
    return _kept(canvas)


@cache
def standing(ending: Ending | None, free_slots: int | None, lang: Language) -> Tile:
    """The tile beside the score, which says why the game stopped short, or counts free slots."""
    canvas = Canvas(PLAY_WIDTH - _SCORE_WIDTH, HEAD_HEIGHT)
    room = PLAY_WIDTH - _SCORE_WIDTH - CARD_X
    if ending in (Ending.LOST, Ending.EARLY):
        # Translators: beside the score in a picture. Capitals, about 16 letters.
        lost = lang.say_as("picture", "NO MOVES LEFT")
        # Translators: beside the score in a picture. Capitals, about 16 letters.
        text = lost if ending is Ending.LOST else lang.say_as("picture", "ENDED EARLY")
        canvas.paint(shapes.box(room, 42, 21), 0, 12, Ink.CHALK, Ink.FELT)
        canvas.write(text, room // 2, 43, 28, Ink.FELT, Ink.CHALK, "centre", width=room - 24)
    elif free_slots is not None:
        text, ink = labels.free_slots(free_slots, lang), Ink.GOLD if free_slots else Ink.MUTED
        canvas.write(text, room, 45, 34, ink, Ink.FELT, "right", width=room - 4)
    return _kept(canvas)


@cache
def slot(card: Card | None, marks: Marks, *, covers: bool) -> Tile:
    """A reserve slot, or the top of the waste, which `covers` the card fanned out to its left."""
    canvas = _under_slot(covers=covers)
    if card:
        cards.face(canvas, CARD_X, CARD_Y, card, LARGE, marks)
    else:
        cards.space(canvas, CARD_X, CARD_Y)
    return _kept(canvas)


def hinted_slot(card: Card, marks: Marks, lang: Language, *, covers: bool) -> Tile:
    canvas = _under_slot(covers=covers)
    cards.hinted_face(canvas, CARD_X, CARD_Y, card, LARGE, marks, lang)
    return canvas.tile()


def _under_slot(*, covers: bool) -> Canvas:
    canvas = Canvas(CELL_WIDTH, ROW_HEIGHT)
    if covers:
        cards.blank(canvas, -_FAN_STEP, CARD_Y + 8, _FAN_SIZE, Ink.PAPER_DIM, Ink.FELT)
    return canvas


@cache
def fanned(card: Card | None, *, covers: bool) -> Tile:
    """The strip that shows of a card under the top of the waste."""
    canvas = Canvas(_FAN_STEP, ROW_HEIGHT)
    top, paper = CARD_Y + 8, Ink.PAPER_DIM
    if covers:
        cards.blank(canvas, -_FAN_STEP, top, _FAN_SIZE, paper, Ink.FELT)
    if card:
        ink, middle = SUIT_INKS[card.suit], _FAN_STEP // 2 + 1
        cards.blank(canvas, 1, top, _FAN_SIZE, paper, Ink.FELT)
        canvas.write(card.face, middle, top + 40, 39, ink, paper, "centre")
        canvas.paint(shapes.pip(card.suit, 30), middle - 15, top + 56, ink, paper)
    return _kept(canvas)


def stock(count: int, pass_number: int, lang: Language, *, can_redeal: bool, hinted: bool) -> Tile:
    """The stock with its count and pass; once it is empty, the redeal if that is on offer."""
    if not count:
        return _empty_stock(pass_number, lang, can_redeal=can_redeal, hinted=hinted)
    if not hinted:
        return _stock_count(count) + _stock_pass(pass_number, lang)
    canvas, middle = Canvas(CELL_WIDTH, ROW_HEIGHT), CELL_WIDTH // 2
    cards.back(canvas, CARD_X, CARD_Y, ring=Ink.HINT)
    canvas.write(str(count), middle, 85, 58, Ink.PAPER, Ink.BACK, "centre")
    _write_pass(canvas, pass_number, lang, Ink.PAPER, Ink.BACK)
    canvas.fill(CARD_X - 1, CARD_Y - 1, LARGE.width + 2, 31, Ink.HINT)
    canvas.write(labels.flip(lang), middle, 31, 28, Ink.SHADOW, Ink.HINT, "centre", width=106)
    return canvas.tile()


@cache
def _stock_count(count: int) -> Tile:
    canvas = Canvas(CELL_WIDTH, _PASS_TOP)
    cards.back(canvas, CARD_X, CARD_Y)
    canvas.write(str(count), CELL_WIDTH // 2, 76, 58, Ink.PAPER, Ink.BACK, "centre")
    return _kept(canvas)


@cache
def _stock_pass(pass_number: int, lang: Language) -> Tile:
    canvas = Canvas(CELL_WIDTH, ROW_HEIGHT)
    cards.back(canvas, CARD_X, CARD_Y)
    _write_pass(canvas, pass_number, lang, Ink.PAPER, Ink.BACK)
    return _kept(canvas)[_PASS_TOP:]


@cache
def _empty_stock(pass_number: int, lang: Language, *, can_redeal: bool, hinted: bool) -> Tile:
    canvas, middle = Canvas(CELL_WIDTH, ROW_HEIGHT), CELL_WIDTH // 2
    if hinted:
        cards.blank(canvas, CARD_X, CARD_Y, LARGE, Ink.FELT, Ink.FELT, ring=Ink.HINT)
    else:
        cards.space(canvas, CARD_X, CARD_Y)
    if can_redeal:
        ink = Ink.HINT if hinted else Ink.CHALK
        canvas.paint(shapes.arrow_round(42), middle - 21, 17, ink, Ink.FELT)
        # Translators: the Redeal button, named on the empty stock. Capitals, about 8 letters.
        text = lang.say_as("picture", "REDEAL")
        canvas.write(text, middle, 84, 26, ink, Ink.FELT, "centre", width=98)
    else:
        canvas.write("0", middle, 76, 58, Ink.MUTED, Ink.FELT, "centre")
    _write_pass(canvas, pass_number, lang, Ink.MUTED, Ink.FELT)
    return _kept(canvas)


def _write_pass(canvas: Canvas, number: int, lang: Language, ink: Ink, on: Ink) -> None:
    # Translators: on the back of the stock. About 10 letters in all.
    text = lang.say_as("picture", "pass {number}/2", number=number)
    canvas.write(text, CELL_WIDTH // 2, 108, 22, ink, on, "centre", width=88)


@cache
def waste_label(size: int, lang: Language) -> Tile:
    canvas = Canvas(CELL_WIDTH + CARD_X, LABEL_HEIGHT)
    canvas.fill(CARD_X, 5, CELL_WIDTH, 2, Ink.LINE)
    labels.counted(canvas, labels.waste(lang), size, CARD_X, LABEL_BASELINE, CELL_WIDTH - 4)
    return _kept(canvas)


@cache
def other_labels(lang: Language, *, twin: bool) -> Tile:
    """The rest of the waste's line of labels, under the reserve and the tray's lower edge."""
    start = CELL_WIDTH + CARD_X
    canvas, tray = Canvas(WIDTH - 2 * MARGIN - start, LABEL_HEIGHT), PLAY_WIDTH + MARGIN - start
    canvas.fill(0, 5, PLAY_WIDTH - CARD_X - start, 2, Ink.LINE)
    canvas.paint(shapes.box(TRAY_WIDTH, 80, 12), tray, 12 - 80, Ink.TRAY, Ink.FELT)
    if twin:
        labels.tag(canvas, labels.twin(lang), 0, LABEL_HEIGHT - labels.TAG_HEIGHT, LARGE.width)
    middle, y = CELL_WIDTH + LARGE.width // 2, LABEL_BASELINE
    canvas.write(labels.stock(lang), middle, y, 25, Ink.MUTED, Ink.FELT, "centre", width=CELL_WIDTH)
    # Translators: over the stock's next cards in a picture. Capitals, about 30 letters.
    text = lang.say_as("picture", "NEXT IN THE STOCK")
    canvas.write(text, tray + 8, y, 25, Ink.MUTED, Ink.FELT, width=TRAY_WIDTH - 16)
    return _kept(canvas)


@cache
def tray_foot() -> Tile:
    """The tray's lower edge alone, across the whole table."""
    canvas = Canvas(WIDTH - 2 * MARGIN, 12)
    canvas.fill(CARD_X, 5, PLAY_WIDTH - 2 * CARD_X, 2, Ink.LINE)
    canvas.paint(shapes.box(TRAY_WIDTH, 80, 12), PLAY_WIDTH + MARGIN, 12 - 80, Ink.TRAY, Ink.FELT)
    return _kept(canvas)


def preview(shown: tuple[Card, ...], unturned: int, stop: int | None, lang: Language) -> Tile:
    """The stock's next cards, or the places where they will show, and where Skip stops."""
    if not shown:
        return _next_places(min(unturned, PREVIEW)) + _skip_mark(0, lang)
    places = [_next_card(card, stops=place == stop) for place, card in enumerate(shown, 1)]
    places += [_next_place(secret=False)] * (PREVIEW - len(shown))
    return _in_a_row(places) + _skip_mark(min(stop or 0, PREVIEW + 1), lang)


def _in_a_row(places: list[Tile]) -> Tile:
    indent = felt(_NEXT_INDENT, ROW_HEIGHT - SKIP_HEIGHT)
    return tuple(map(b"".join, zip(indent, *places, strict=True)))


@cache
def _next_places(secret: int) -> Tile:
    return _in_a_row([_next_place(secret=place < secret) for place in range(PREVIEW)])


@cache
def _next_card(card: Card, *, stops: bool) -> Tile:
    canvas = Canvas(_NEXT_STEP, ROW_HEIGHT - SKIP_HEIGHT)
    cards.narrow_face(canvas, 4, 6, card, _NEXT_SIZE, Ink.PAPER if stops else Ink.PAPER_DIM)
    return _kept(canvas)


@cache
def _next_place(*, secret: bool) -> Tile:
    canvas = Canvas(_NEXT_STEP, ROW_HEIGHT - SKIP_HEIGHT)
    cards.space(canvas, 4, 6, _NEXT_SIZE)
    if secret:
        canvas.write("?", _NEXT_STEP // 2, 65, 46, Ink.LINE, Ink.FELT, "centre")
    return _kept(canvas)


@cache
def _skip_mark(stop: int, lang: Language) -> Tile:
    canvas, right = Canvas(TRAY_WIDTH, SKIP_HEIGHT), TRAY_WIDTH - 4
    if stop > PREVIEW:
        # Translators: the Skip button goes past the cards shown. Capitals, about 28 letters.
        text = lang.say_as("picture", "SKIP STOPS FURTHER ON")
        canvas.write(text, right - 34, 32, 25, Ink.CHALK, Ink.FELT, "right", width=right - 42)
        canvas.paint(shapes.arrow_right(26), right - 26, 10, Ink.CHALK, Ink.FELT)
    elif stop:
        at = _NEXT_INDENT + _NEXT_STEP * stop - _NEXT_STEP // 2
        labels.skip_mark(canvas, at, 0, (_NEXT_INDENT + 4, right), lang)
    return _kept(canvas)


@cache
def tray_head(lang: Language) -> Tile:
    canvas = Canvas(TRAY_WIDTH, HEAD_HEIGHT)
    canvas.paint(shapes.box(TRAY_WIDTH, 80, 12), 0, MARGIN, Ink.TRAY, Ink.FELT)
    for pile, run in ((Pile.ODD, "A, 3, 5…"), (Pile.EVEN, "2, 4, 6…")):
        left = pile * PILE_WIDTH + 14
        end = canvas.write(labels.pile(pile, lang), left, 52, 32, Ink.CHALK, Ink.TRAY, width=112)
        x = max(end + 8, left - 14 + _PILE_CARD_WIDTH)
        canvas.write(run, x, 52, 24, Ink.MUTED, Ink.TRAY)
    return _kept(canvas)


@cache
def pile_top(suit: Suit, pile: Pile, height: int, *, moved: bool) -> Tile:
    canvas, x, y = Canvas(_PILE_CARD_WIDTH, PILE_HEIGHT, Ink.TRAY), 14, 6
    if height:
        top = Card(RUNS[pile][height - 1], suit)
        cards.face(canvas, x, y, top, PILE, Marks(moved=moved), Ink.TRAY)
    else:
        cards.space(canvas, x, y, PILE, Ink.TRAY)
        canvas.paint(shapes.pip(suit, 42), x + 17, y + 24, Ink.LINE, Ink.TRAY)
    return _kept(canvas)


def pile_wants(
    suit: Suit, pile: Pile, height: int, ink: Ink, lang: Language, *, moved: bool
) -> Tile:
    """The next card, in chalk so that it can't pass for one that is there, and a row of ticks."""
    run = RUNS[pile]
    card = Card(run[height], suit) if height < FULL_PILE else None
    wraps = card is not None and height > 0 and card.rank < run[height - 1]
    caption = _caption(lang, done=card is None, wraps=wraps)
    return caption + _wanted(card, ink) + _ticks(height, moved=moved)


@cache
def _caption(lang: Language, *, done: bool, wraps: bool) -> Tile:
    canvas, text = _beside_pile(_CAPTION_HEIGHT), labels.wanted(lang)
    if done:
        # Translators: beside a complete pile. About 9 letters.
        text = lang.say_as("picture", "done")
    elif wraps:
        # Translators: over a pile's next card, when 2 follows K or A follows Q. About 9 letters.
        text = lang.say_as("picture", "wraps to")
    canvas.write(text, 0, 25, 25, Ink.MUTED, Ink.TRAY, width=PILE_WIDTH - _PILE_CARD_WIDTH - 8)
    return _kept(canvas)


@cache
def _wanted(card: Card | None, ink: Ink) -> Tile:
    canvas = _beside_pile(52)
    if card:
        end = canvas.write(card.face, 0, 43, 58, ink, Ink.TRAY)
        canvas.paint(shapes.pip(card.suit, 36), end + 2, 5, ink, Ink.TRAY)
    else:
        canvas.paint(shapes.tick(44), 0, 1, Ink.CHALK, Ink.TRAY)
    return _kept(canvas)


@cache
def _ticks(height: int, *, moved: bool) -> Tile:
    canvas = _beside_pile(PILE_HEIGHT - _CAPTION_HEIGHT - 52)
    cards.ticks(canvas, 0, 11, height, moved=moved)
    return _kept(canvas)


def _beside_pile(height: int) -> Canvas:
    return Canvas(PILE_WIDTH - _PILE_CARD_WIDTH, height, Ink.TRAY)


@cache
def triumph(lang: Language) -> Tile:
    """Takes the place of the reserve, which is empty once the game is won."""
    canvas = Canvas(PLAY_WIDTH, 3 * ROW_HEIGHT)
    middle = PLAY_WIDTH // 2
    canvas.paint(shapes.crown(190, 140), middle - 95, 44, Ink.GOLD, Ink.FELT)
    # Translators: large, under a crown. Capitals, about 10 letters.
    text = lang.say_as("picture", "YOU WON")
    canvas.write(text, middle, 276, 88, Ink.GOLD, Ink.FELT, "centre", width=PLAY_WIDTH - 2 * CARD_X)
    for suit in Suit:
        canvas.paint(shapes.pip(suit, 48), middle - 126 + 68 * suit, 310, Ink.CHALK, Ink.FELT)
    return _kept(canvas)
