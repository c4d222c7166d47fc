"""The picture of the table: which tile goes where."""

from oddeven.cards import DEAL_SIZE, DECK, Suit
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Move, Pile
from oddeven.table import FULL_PILE, fitting_pile
from render import png, tiles
from render.cards import Marks
from render.frame import Ending, Frame, waits_for
from render.palette import Ink, colours
from render.png import Band, Tile


def draw_table(frame: Frame) -> bytes:
    """The table as a PNG."""
    return png.encode(lay_out(frame), colours_of(frame))


def prepare() -> None:
    """Draws the common tiles ahead of the first press. Raises OSError if the font won't load."""
    for card in DECK:
        for playable in (False, True):
            tiles.slot(card, Marks(playable=playable))
        tiles.slot(card, Marks(moved=True), covers=True)
        tiles.fanned(card, covers=True)
    for count in range(DEAL_SIZE):
        tiles.score(count, None)
        tiles.labels(count)
        tiles.stock(count, 1, can_redeal=False, hinted=False)
    for suit in Suit:
        for pile in Pile:
            for height in range(FULL_PILE + 1):
                tiles.foundation(suit, pile, height, moved=False, wanted_ink=Ink.CHALK)


def colours_of(frame: Frame) -> bytes:
    """The palette that the frame's tiles are shown in."""
    return colours(frame.deck, slate=frame.ending in (Ending.LOST, Ending.EARLY))


def lay_out(frame: Frame) -> list[Band]:
    """The picture's bands from the top, each as its tiles from the left."""
    table, ending = frame.table, frame.ending
    if ending:  # Nothing is left to do, so nothing is marked.
        frame = Frame(table, highlights=False)

    left = [
        (tiles.score(table.score, ending),),
        *(_triumph() if ending is Ending.WON else _reserve(frame)),
        (tiles.labels(len(table.waste)),),
        (*_waste(frame), _stock(frame)),
    ]
    # The tray has no labels between its rows, so its last one begins beside those on the left.
    *suits, last = _foundations(frame)
    right = [
        (tiles.tray_head(),),
        *suits,
        tuple(last[pile][: tiles.LABEL_HEIGHT] for pile in Pile),
        tuple(last[pile][tiles.LABEL_HEIGHT :] + tiles.tray_foot(pile) for pile in Pile),
    ]
    bands = [_between_margins(*halves) for halves in zip(left, right, strict=True)]
    return [*bands, (tiles.felt(tiles.WIDTH, tiles.FOOT_HEIGHT),)]


def _between_margins(left: Band, right: Band) -> Band:
    margin = tiles.felt(tiles.MARGIN, len(left[0]))
    return (margin, *left, margin, *right, margin)


def _marks(frame: Frame, move: Move, *, moved: bool) -> Marks:
    table, card = frame.table, frame.table.card_for(move)
    if card is None:
        return Marks()
    hinted = frame.hint is not None and frame.hint.source == move.source
    if not frame.highlights:
        return Marks(moved=moved, hinted=hinted)
    waits = sorted((needed in table.reserve for needed in waits_for(table, card)), reverse=True)
    return Marks(table.fits(card), tuple(waits), moved, hinted)


def _reserve(frame: Frame) -> list[Band]:
    slots = tuple(
        tiles.slot(card, _marks(frame, PLAY_SLOT[slot], moved=slot in frame.change.refilled))
        for slot, card in enumerate(frame.table.reserve)
    )
    return [slots[:3], slots[3:6], slots[6:]]


def _triumph() -> list[Band]:
    height = tiles.ROW_HEIGHT
    return [(tiles.triumph()[row * height : (row + 1) * height],) for row in range(3)]


def _waste(frame: Frame) -> Band:
    *under, top = ((None,) * (tiles.FANNED + 1) + frame.table.waste)[-tiles.FANNED - 1 :]
    fan = (
        tiles.fanned(card, covers=place > 0 and under[place - 1] is not None)
        for place, card in enumerate(under)
    )
    marks = _marks(frame, PLAY_WASTE, moved=frame.change.turned > 0)
    indent = tiles.felt(tiles.CARD_X, tiles.ROW_HEIGHT)
    return (indent, *fan, tiles.slot(top, marks, covers=under[-1] is not None))


def _stock(frame: Frame) -> Tile:
    table = frame.table
    hinted = frame.hint in (FLIP, REDEAL)
    return tiles.stock(
        table.stock_size, table.pass_number, can_redeal=table.can_redeal, hinted=hinted
    )


def _foundations(frame: Frame) -> list[Band]:
    table, hint = frame.table, frame.hint
    # A wanted card takes the colour of the card that could go there now.
    inks: dict[tuple[Suit, Pile | None], Ink] = {}
    if frame.highlights:
        for card in filter(None, (*table.reserve, table.waste_top)):
            inks[card.suit, fitting_pile(table.heights, card)] = Ink.GOLD
    if hint and (hinted := table.card_for(hint)):
        inks[hinted.suit, fitting_pile(table.heights, hinted, hint.pile)] = Ink.HINT
    return [
        tuple(
            tiles.foundation(
                suit,
                pile,
                table.height(suit, pile),
                moved=(suit, pile) in frame.change.raised,
                wanted_ink=inks.get((suit, pile), Ink.CHALK),
            )
            for pile in Pile
        )
        for suit in Suit
    ]
