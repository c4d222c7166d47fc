"""The picture of the table: which tile goes where."""

from dataclasses import replace

from oddeven.cards import DEAL_SIZE, DECK, Suit
from oddeven.game import Change
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Move, Pile
from oddeven.table import FULL_PILE, fitting_pile
from render import png, tiles
from render.cards import Marks
from render.frame import Ending, Frame, needs
from render.language import ENGLISH
from render.palette import Ink, colours
from render.png import Band, Tile
from render.spread import spread


def draw_table(frame: Frame) -> bytes:
    """The table as a PNG."""
    return png.encode(lay_out(frame), colours_of(frame))


def prepare() -> None:
    """Draws the common tiles ahead of the first press. Raises OSError if the font won't load."""
    for card in DECK:
        for playable in (False, True):
            tiles.slot(card, Marks(playable=playable), covers=False)
        tiles.slot(card, Marks(moved=True), covers=True)
        tiles.fanned(card, covers=True)
    for count in range(DEAL_SIZE):
        tiles.score(count)
        tiles.waste_label(count, ENGLISH)
        tiles.stock(count, 1, ENGLISH, can_redeal=False, hinted=False)
    for suit in Suit:
        for pile in Pile:
            for height in range(FULL_PILE + 1):
                tiles.pile_top(suit, pile, height, moved=False)
                tiles.pile_wants(suit, pile, height, Ink.CHALK, ENGLISH, moved=False)


def colours_of(frame: Frame) -> bytes:
    """The palette that the frame's tiles are shown in."""
    return colours(frame.deck, slate=frame.ending in (Ending.LOST, Ending.EARLY))


def lay_out(frame: Frame) -> list[Band]:
    """The picture's bands from the top, each as its tiles from the left."""
    table, ending, lang = frame.table, frame.ending, frame.language
    if ending:  # Nothing is left to do, so nothing is marked.
        frame = replace(frame, highlights=False, change=Change(), hint=None, skip_stop=None)

    free_slots = table.free_slots if frame.highlights else None
    head = (tiles.score(table.score), tiles.standing(ending, free_slots, lang))
    reserve = (tiles.triumph(lang),) if ending is Ending.WON else _reserve(frame)
    bands = [
        _side_by_side(head, (tiles.tray_head(lang),)),
        _side_by_side(reserve, _piles(frame)),
        *(spread(frame, _top(frame, covers=False)) if frame.lays_out_all else _foot(frame)),
    ]
    return [*map(_between_margins, bands), (tiles.felt(tiles.WIDTH, tiles.FOOT_HEIGHT),)]


def _side_by_side(left: Band, right: Band) -> Band:
    return (*left, tiles.felt(tiles.MARGIN, len(left[0])), *right)


def _between_margins(band: Band) -> Band:
    margin = tiles.felt(tiles.MARGIN, len(band[0]))
    return (margin, *band, margin)


def _card(frame: Frame, move: Move, *, moved: bool, covers: bool = False) -> Tile:
    """The place that `move` plays from."""
    table, card = frame.table, frame.table.card_for(move)
    if card is None:
        return tiles.slot(None, Marks(), covers=False)
    if not frame.highlights:
        marks = Marks(moved=moved)
    elif (count := needs(table, card)) is None:
        marks = Marks(playable=table.fits(card), moved=moved)
    else:
        marks = Marks(False, count, len(table.cards_before(card)) > count, moved)
    if frame.hint and frame.hint.source == move.source:
        return tiles.hinted_slot(card, marks, frame.language, covers=covers)
    return tiles.slot(card, marks, covers=covers)


def _reserve(frame: Frame) -> Band:
    """The reserve's three columns."""
    slots = [_card(frame, move, moved=move.slot in frame.change.refilled) for move in PLAY_SLOT]
    return tuple(sum(slots[column::3], ()) for column in range(3))


def _top(frame: Frame, *, covers: bool) -> Tile:
    return _card(frame, PLAY_WASTE, moved=frame.change.turned > 0, covers=covers)


def _foot(frame: Frame) -> list[Band]:
    """The waste, the stock and its next cards, under their names."""
    table, lang = frame.table, frame.language
    *under, _ = ((None,) * (tiles.FANNED + 1) + table.waste)[-tiles.FANNED - 1 :]
    fan = (
        tiles.fanned(card, covers=place > 0 and under[place - 1] is not None)
        for place, card in enumerate(under)
    )
    indent = tiles.felt(tiles.CARD_X, tiles.ROW_HEIGHT)
    hinted = frame.hint in (FLIP, REDEAL)
    stock = tiles.stock(
        table.stock_size, table.pass_number, lang, can_redeal=table.can_redeal, hinted=hinted
    )
    return [
        (
            tiles.waste_label(len(table.waste), lang),
            tiles.other_labels(lang, twin=frame.shows_twin),
        ),
        _side_by_side(
            (indent, *fan, _top(frame, covers=under[-1] is not None), stock),
            (tiles.preview(frame.preview, table.unturned, frame.skip_stop, lang),),
        ),
    ]


def _piles(frame: Frame) -> Band:
    """Four columns: the odd piles' top cards and what they want, then the even piles'."""
    table, hint = frame.table, frame.hint
    # A wanted card takes the colour of the card that could go there now.
    inks: dict[tuple[Suit, Pile | None], Ink] = {}
    if frame.highlights:
        for card in filter(None, (*table.reserve, table.waste_top)):
            inks[card.suit, fitting_pile(table.heights, card)] = Ink.GOLD
    if hint and (hinted := table.card_for(hint)):
        inks[hinted.suit, fitting_pile(table.heights, hinted, hint.pile)] = Ink.HINT
    columns: list[Tile] = []
    for pile in Pile:
        tops: Tile = ()
        wants: Tile = ()
        for suit in Suit:
            height, moved = table.height(suit, pile), (suit, pile) in frame.change.raised
            ink = inks.get((suit, pile), Ink.CHALK)
            tops += tiles.pile_top(suit, pile, height, moved=moved)
            wants += tiles.pile_wants(suit, pile, height, ink, frame.language, moved=moved)
        columns += (tops, wants)
    return tuple(columns)
