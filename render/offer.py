"""The question in the picture: the card on offer, the cards that it needs, and the free slots.

It shows facts, and says Take or Leave only for a hint. Once the game is over, it says how.
"""

from collections.abc import Sequence
from functools import lru_cache

from oddeven.cards import DEAL_SIZE, Card
from oddeven.moves import REDEAL, Move
from oddeven.three_steps import Offer, Place
from render import cards, shapes
from render.canvas import Canvas
from render.cards import Size
from render.frame import Ending, Frame
from render.language import Language
from render.palette import Ink
from render.words import introduction

HEIGHT = 270

_OFFER = Size(150, 216, rank=110, pip=86)
_LOW_OFFER = Size(150, 146, rank=84, pip=62)
"""A shorter card, which leaves room to say where its twin is."""
_UNDER = Size(39, 76, rank=34, pip=24)
_OFFER_X, _OFFER_Y = 65, 43
_LEFT, _WIDTH = 226, 392
"""The place of the facts, beside the card on offer."""
_ROW_LEFT, _ROW_WIDTH, _CAPTION_WIDTH = _LEFT + 7, _WIDTH - 14, 126


def draw_offer(canvas: Canvas, top: int, frame: Frame) -> None:
    """Draws a tray across the canvas, from `top` down."""
    table, lang = frame.table, frame.language
    canvas.tray(top, HEIGHT)
    if frame.ending is Ending.WON:
        middle = canvas.image.width // 2
        canvas.paint(shapes.crown(170, 124), middle - 85, top + 30, Ink.GOLD, Ink.TRAY)
        # Translators: large, under a crown. Capitals, about 10 letters.
        text = lang.say_as("picture", "YOU WON")
        canvas.write(text, middle, top + 236, 80, Ink.GOLD, Ink.TRAY, "centre", width=560)
        return

    if frame.is_finishing:
        score, middle = f"{table.score}/{DEAL_SIZE}", canvas.image.width // 2
        canvas.write(score, middle, top + 150, 100, Ink.GOLD, Ink.TRAY, "centre")
        canvas.fill(middle - 260, top + 190, 5 * DEAL_SIZE, 24, Ink.SHADOW)
        canvas.fill(middle - 260, top + 190, 5 * table.score, 24, Ink.GOLD)
        return
    if frame.is_unstarted:
        canvas.paste(_introduction(lang), 28, top + 8)
        return

    _waste(canvas, top, frame)
    if frame.ending:
        # Translators: large, under the score in a picture. Capitals, about 16 letters.
        lost = lang.say_as("picture", "NO MOVES LEFT")
        # Translators: large, under the score in a picture. Capitals, about 16 letters.
        text = lost if frame.ending is Ending.LOST else lang.say_as("picture", "ENDED EARLY")
        _centred(canvas, f"{table.score}/{DEAL_SIZE}", top + 146, 100, Ink.CHALK, Ink.TRAY)
        _centred(canvas, text, top + 206, 46, Ink.MUTED, Ink.TRAY)
    elif frame.highlights:
        _needs(canvas, top + 10, frame)
        canvas.paste(_free_slots(table.free_slots, lang), _LEFT, top + 191)
    else:  # More of the waste takes the place of the facts.
        _row(canvas, top + 90, (), frame.under_top[1:6], lang, Ink.TRAY)


def waste_name(lang: Language) -> str:
    # Translators: over a card in a picture. Capitals, about 8 letters.
    return lang.say_as("picture", "WASTE")


def redeal_name(lang: Language) -> str:
    # Translators: the Redeal button, named in a picture. Capitals, about 9 letters.
    return lang.say_as("picture", "REDEAL")


def _waste(canvas: Canvas, top: int, frame: Frame) -> None:
    """Draws the top card large, and the one that it covers at its side."""
    waste, lang, x, y = frame.table.waste, frame.language, _OFFER_X, top + _OFFER_Y
    end = canvas.write(waste_name(lang), 23, top + 33, 25, Ink.MUTED, Ink.TRAY, width=150)
    canvas.write(str(len(waste)), end + 8, top + 33, 32, Ink.CHALK, Ink.TRAY)
    if not waste:
        cards.space(canvas, x, y, _OFFER, Ink.TRAY)
        return
    if frame.under_top:
        canvas.paste(cards.face(frame.under_top[0], _UNDER, Ink.PAPER_DIM, Ink.TRAY), 23, y + 12)
        if (own := frame.change.own_card) and own.depth == 1:
            cards.ring(canvas, 23, y + 12, _UNDER, Ink.MOVED)
    # No card of a puzzle has a twin left.
    twin = Offer.on(frame.table).twin if frame.highlights and not frame.lays_out_all else None
    whole = _LOW_OFFER if twin else _OFFER
    size = whole._replace(height=whole.height - 40, pip=whole.pip - 18) if frame.hint else whole
    canvas.paste(cards.face(waste[-1], size, Ink.PAPER, Ink.TRAY), x, y)
    if twin:
        canvas.paste(_twin(twin, lang), 20, y + whole.height + 5)
    if frame.hint is None:
        return
    cards.ring(canvas, x, y, whole, Ink.HINT)
    canvas.fill(x, y + whole.height - 46, whole.width, 44, Ink.HINT)
    middle, baseline = x + whole.width // 2, y + whole.height - 9
    advice = _advice(frame.hint, lang)
    canvas.write(advice, middle, baseline, 38, Ink.SHADOW, Ink.HINT, "centre", width=144)


@lru_cache(maxsize=32)
def _twin(place: Place, lang: Language) -> Canvas:
    # Translators: where the other copy of the large card is. Capitals, at most 13 letters.
    in_reserve = lang.say_as("picture", "IN RESERVE")
    # Translators: the other copy of the large card is on a pile. Capitals, at most 13 letters.
    up = lang.say_as("picture", "ALREADY UP")
    to_come, buried = _captions(lang)
    places = {Place.TO_COME: to_come, Place.BURIED: buried, Place.IN_RESERVE: in_reserve}
    tile = Canvas(200, 70, Ink.TRAY)
    # Translators: the other copy of the large card, over where it is. Capitals, at most 13 letters.
    heading = lang.say_as("picture", "ITS TWIN")
    tile.write(heading, 100, 28, 32, Ink.MUTED, Ink.TRAY, "centre", width=196)
    tile.write(places.get(place, up), 100, 62, 32, Ink.CHALK, Ink.TRAY, "centre", width=196)
    return tile


@lru_cache(maxsize=8)
def _introduction(lang: Language) -> Canvas:
    goal, take, leave = introduction(lang)
    tile = Canvas(584, HEIGHT - 16, Ink.TRAY)
    tile.write(goal, 0, 46, 40, Ink.GOLD, Ink.TRAY, width=584)
    for text, y in (take, 72), (leave, 166):
        tile.paragraph(text, 0, y, 34, Ink.CHALK, Ink.TRAY, width=584, height=84)
    return tile


def _advice(hint: Move, lang: Language) -> str:
    if hint == REDEAL:
        return redeal_name(lang)
    # Translators: a hint, across the foot of a card. The Take button in capitals.
    take = lang.say_as("picture", "TAKE")
    # Translators: a hint, across the foot of a card. The Leave button in capitals.
    return take if hint.is_play else lang.say_as("picture", "LEAVE")


def _needs(canvas: Canvas, top: int, frame: Frame) -> None:
    table, lang = frame.table, frame.language
    canvas.box(_LEFT, top, _WIDTH, 172, 9, Ink.FELT, Ink.TRAY)
    if table.waste_top is None:
        # Translators: in a picture, beside the empty waste. About 25 letters.
        _centred(canvas, lang.say("No card on offer"), top + 98, 36, Ink.MUTED, Ink.FELT)
        return
    needs = table.needs(table.waste_top)
    canvas.paste(_needs_heading(len(needs), lang), _LEFT, top)
    to_come = [card for card in needs if table.is_to_come(card)]
    _row(canvas, top + 68, to_come, [card for card in needs if card not in to_come], lang, Ink.FELT)
    if not needs:
        # Translators: in a picture, of a card that needs no other. About 25 letters.
        _centred(canvas, lang.say("Ready to go up"), top + 124, 36, Ink.MUTED, Ink.FELT)


@lru_cache(maxsize=32)
def _needs_heading(count: int, lang: Language) -> Canvas:
    tile = Canvas(_WIDTH, 64)
    tile.box(0, 0, _WIDTH, 172, 9, Ink.FELT, Ink.TRAY)
    # Translators: after a large card, and before the count of cards that must go up first.
    # Capitals, about 14 letters.
    return _counted(tile, lang.say_as("picture", "NEEDS"), count, Ink.CHALK, Ink.FELT)


@lru_cache(maxsize=32)
def _free_slots(count: int, lang: Language) -> Canvas:
    ink = Ink.GOLD if count else Ink.MUTED
    # Translators: before their count, in a picture. Capitals, about 16 letters.
    name = lang.say_as("picture", "FREE SLOTS")
    return _counted(cards.room(_WIDTH, 69, ink, Ink.TRAY), name, count, ink, Ink.SHADOW)


def _counted(tile: Canvas, name: str, count: int, ink: Ink, on: Ink) -> Canvas:
    """Adds a name and its count. The two counts stand in line, so that they can be compared."""
    x = _WIDTH - 82
    tile.write(name, 14, 49, 41, ink, on, width=x - 24)
    tile.box(x, 7, 72, 55, 27, ink, on)
    tile.write(str(count), x + 36, 53, 53, Ink.SHADOW, ink, "centre")
    return tile


def _centred(canvas: Canvas, text: str, baseline: int, size: int, ink: Ink, on: Ink) -> None:
    canvas.write(text, _LEFT + _WIDTH // 2, baseline, size, ink, on, "centre", width=_ROW_WIDTH)


def _row(
    canvas: Canvas, y: int, to_come: Sequence[Card], buried: Sequence[Card], lang: Language, on: Ink
) -> None:
    """Draws cards side by side, with a caption under each of the two kinds."""
    step = min(_CAPTION_WIDTH, _ROW_WIDTH // max(1, len(to_come) + len(buried)))
    size = cards.fitted(min(100, step - 2 - step // 20), 66)
    coming, covered = _captions(lang)
    x, half = _ROW_LEFT, _CAPTION_WIDTH // 2
    for group, caption, ink, paper in (
        (to_come, coming, Ink.CHALK, Ink.PAPER),
        (buried, covered, Ink.BURIED, Ink.PAPER_BURIED),
    ):
        if group:
            middle = min(x + max(half, step * len(group) // 2), _ROW_LEFT + _ROW_WIDTH - half)
            canvas.write(caption, middle, y + 96, 32, ink, on, "centre", width=_CAPTION_WIDTH - 8)
        for card in group:
            canvas.paste(cards.face(card, size, paper, on), x + (step - size.width) // 2, y)
            x += step


def _captions(lang: Language) -> tuple[str, str]:
    # Translators: under cards that are still in the stock. Capitals, at most 9 letters.
    to_come = lang.say_as("picture", "TO COME")
    # Translators: under cards that lie in the waste, under others. Capitals, at most 9 letters.
    return to_come, lang.say_as("picture", "BURIED")
