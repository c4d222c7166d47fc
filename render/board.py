"""The picture of the table: the reserve, the piles and the stock, above the card on offer."""

from dataclasses import replace
from functools import cache

from oddeven.cards import DEAL_SIZE, DECK, Card, Suit
from oddeven.changes import Change
from oddeven.moves import PLAY_SLOT, Pile
from oddeven.table import FULL_PILE, RUNS, Table
from render import cards, offer, shapes
from render.canvas import Canvas
from render.cards import Size
from render.frame import PREVIEW, Ending, Frame
from render.language import Language
from render.palette import Ink, colours

WIDTH, HEIGHT = 640, 610

_LEFT, _MIDDLE, _RIGHT = 12, 324, 628
"""The reserve begins at the left. The piles and the stock lie between the middle and the right."""
_TOP, _STOCK_Y, _OFFER_Y = 38, 250, 328
_SLOT = Size(93, 87, rank=50, pip=38)
_LOW_SLOT = Size(93, 52, rank=42, pip=30)
"""A shorter slot, which leaves room for the stock's next cards."""
_PILE = Size(70, 62, rank=36, pip=26)
_STOCK = Size(78, 66, rank=42, pip=0)
_BACK_STEP = 20
_GAP = 44
"""The room between a puzzle's waste and its stock."""


def draw_table(frame: Frame) -> bytes:
    """The table as a PNG."""
    return lay_out(frame).encode(colours_of(frame))


def prepare() -> None:
    """Draws a table ahead of the first press. Raises OSError if the font won't load."""
    lay_out(Frame(Table(DECK[:9], DECK[-2:], (0,) * 8, stock_size=93, redeals_left=1)))


def colours_of(frame: Frame) -> bytes:
    """The palette that the frame is shown in."""
    return colours(frame.deck, slate=frame.ending in (Ending.LOST, Ending.EARLY))


def lay_out(frame: Frame) -> Canvas:
    """The picture, in inks that have no colours yet."""
    canvas = Canvas(WIDTH, HEIGHT)
    if frame.ending:  # Nothing is left to do, so nothing is marked.
        frame = replace(frame, highlights=False, change=Change(), hint=None)
    offer.draw_offer(canvas, _OFFER_Y, frame)
    _reserve(canvas, frame)
    _piles(canvas, frame)
    _stock(canvas, frame)
    return canvas


def pile_name(pile: Pile, lang: Language) -> str:
    # Translators: over the piles that start with an ace. Capitals, about 7 letters.
    odd = lang.say_as("picture", "ODD")
    # Translators: over the piles that start with a two. Capitals, about 7 letters.
    return odd if pile is Pile.ODD else lang.say_as("picture", "EVEN")


def _label(canvas: Canvas, text: str, x: int, y: int, width: int) -> int:
    """Names the cards whose top is at `y`, and returns the x at which the name ends."""
    return canvas.write(text, x, y - 9, 25, Ink.MUTED, Ink.FELT, width=width)


def _reserve(canvas: Canvas, frame: Frame) -> None:
    table = frame.table
    # Translators: over a card in a picture. Capitals, about 10 letters.
    _label(canvas, frame.language.say_as("picture", "RESERVE"), _LEFT, _TOP, 290)
    size = _LOW_SLOT if frame.preview or frame.lays_out_all else _SLOT
    free = table.free_reserve if frame.highlights else ()
    own, refilled = frame.change.own_card, frame.change.refilled
    for slot, card in enumerate(table.reserve):
        x, y = _LEFT + slot % 3 * (size.width + 7), _TOP + slot // 3 * (size.height + 8)
        if card is None:
            cards.space(canvas, x, y, size, Ink.FELT)
        elif slot in free:
            canvas.paste(cards.free_slot(card, size), x, y)
        else:
            canvas.paste(cards.face(card, size, Ink.PAPER_DIM, Ink.FELT), x, y)
        if own and own.slot == slot:
            cards.ring(canvas, x, y, size, Ink.MOVED)
        elif card and slot in refilled:
            cards.mark_moved(canvas, x, y, size)
        if frame.hint == PLAY_SLOT[slot]:
            cards.ring(canvas, x, y, size, Ink.HINT)


def _piles(canvas: Canvas, frame: Frame) -> None:
    """Draws the odd piles over the even ones, and the score."""
    table, change = frame.table, frame.change
    own, raised = change.own_card, change.raised
    for pile in Pile:
        y = _TOP + 105 * pile
        _label(canvas, pile_name(pile, frame.language), _MIDDLE, y, 140)
        for suit in Suit:
            x = _MIDDLE + suit * (_PILE.width + 8)
            canvas.paste(_pile(suit, pile, table.height(suit, pile)), x, y)
            if own and own.foundation == (suit, pile):
                cards.ring(canvas, x, y, _PILE, Ink.MOVED)
            elif (suit, pile) in raised:
                cards.mark_moved(canvas, x, y, _PILE)

    y = _TOP - 9
    canvas.write(f"/{DEAL_SIZE}", _RIGHT, y, 25, Ink.MUTED, Ink.FELT, "right")
    canvas.write(str(table.score), _RIGHT - 48, y, 32, Ink.CHALK, Ink.FELT, "right")
    if change.played:
        canvas.write(f"+{len(change.played)}", _RIGHT - 100, y, 32, Ink.MOVED, Ink.FELT, "right")


@cache
def _pile(suit: Suit, pile: Pile, height: int) -> Canvas:
    """A pile's top card over a bar of its height, or else the outline of its first card."""
    tile, card = Canvas(_PILE.width, _PILE.height + 8), Card(RUNS[pile][max(0, height - 1)], suit)
    if height:
        tile.paste(cards.face(card, _PILE, Ink.PAPER_DIM, Ink.FELT), 0, 0)
        tile.fill(2, 66, 5 * FULL_PILE, 4, Ink.TRAY)
        tile.fill(2, 66, 5 * height, 4, Ink.GOLD if height == FULL_PILE else Ink.MUTED)
    else:
        cards.space(tile, 0, 0, _PILE, Ink.FELT)
        tile.write(card.face, 6, 31, _PILE.rank, Ink.LINE, Ink.FELT)
        tile.paint(shapes.pip(suit, _PILE.pip), 38, 30, Ink.LINE, Ink.FELT)
    return tile


def _stock(canvas: Canvas, frame: Frame) -> None:
    """Draws the stock: spread out face down in the first pass, and behind its next cards after."""
    table, lang, y = frame.table, frame.language, _STOCK_Y
    if frame.lays_out_all:
        _spread(canvas, frame)
        return

    # Translators: over the stock. About 10 letters in all.
    which = lang.say_as("picture", "pass {number}/2", number=table.pass_number)
    canvas.write(which, _RIGHT, y - 9, 25, Ink.MUTED, Ink.FELT, "right", width=116)
    if frame.preview:
        left = x = _RIGHT - _STOCK.width
        # Translators: over the stock's next cards in a picture. Capitals, about 30 letters.
        end = _label(canvas, lang.say_as("picture", "NEXT IN THE STOCK"), _LEFT, y, 420)
        _next_cards(canvas, frame, _LEFT, (x - 2 - _LEFT) // PREVIEW)
    else:
        end = _label(canvas, _stock_name(lang), _MIDDLE, y, 124)
        left, x = _MIDDLE, _MIDDLE + _BACK_STEP * (table.stock_size // 8)
    if frame.change.turned:
        canvas.write(f"\u2212{frame.change.turned}", end + 8, y - 9, 32, Ink.MOVED, Ink.FELT)

    if table.stock_size:
        canvas.paste(cards.backs(_STOCK, x - left + _STOCK.width, _BACK_STEP), left, y)
        middle = x + _STOCK.width // 2
        canvas.write(str(table.stock_size), middle, y + 48, 42, Ink.PAPER, Ink.BACK, "centre")
    else:
        cards.space(canvas, x, y, _STOCK, Ink.FELT)
        if table.can_redeal:
            canvas.paint(shapes.arrow_round(42), x + 18, y + 12, Ink.CHALK, Ink.FELT)
            text = offer.redeal_name(lang)
            canvas.write(text, x + 90, y + 46, 36, Ink.CHALK, Ink.FELT, width=_RIGHT - x - 90)
    if frame.hint and not frame.hint.is_play:
        cards.ring(canvas, x, y, _STOCK, Ink.HINT)


def _stock_name(lang: Language) -> str:
    # Translators: over a card in a picture. Capitals, about 9 letters.
    return lang.say_as("picture", "STOCK")


def _next_cards(canvas: Canvas, frame: Frame, x: int, step: int) -> None:
    """Draws the preview from the left. The cards that the one on offer needs stand out."""
    table, size = frame.table, cards.fitted(step - 5, _STOCK.height)
    needs = table.needs(table.waste_top) if frame.highlights and table.waste_top else ()
    for place, card in enumerate(frame.preview):
        paper = Ink.PAPER if card in needs else Ink.PAPER_DIM
        canvas.paste(cards.face(card, size, paper, Ink.FELT), x + step * place, _STOCK_Y)
        if card in needs:
            canvas.fill(x + step * place, _STOCK_Y + size.height + 3, size.width, 5, Ink.CHALK)


def _spread(canvas: Canvas, frame: Frame) -> None:
    """Draws a puzzle's waste from under its top card downwards, and then its whole stock."""
    under, lang, x = frame.under_top, frame.language, _LEFT
    step = min(54, (_RIGHT - _LEFT - _GAP) // max(1, len(under) + len(frame.preview)))
    if under:
        _label(canvas, offer.waste_name(lang), x, _STOCK_Y, _GAP + step - 12)
        size = cards.fitted(step - 5, _STOCK.height)
        for place, card in enumerate(under):
            face = cards.face(card, size, Ink.PAPER_DIM, Ink.FELT)
            canvas.paste(face, x + step * place, _STOCK_Y)
        if (own := frame.change.own_card) and own.depth:
            cards.ring(canvas, x + step * (own.depth - 1), _STOCK_Y, size, Ink.MOVED)
        x += step * len(under) + _GAP
    if frame.preview:
        _label(canvas, _stock_name(lang), min(x, _RIGHT - 90), _STOCK_Y, 90)
        _next_cards(canvas, frame, x, step)
