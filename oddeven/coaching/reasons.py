"""Why a move is advised, in one sentence of facts that the player can check on the table."""

from oddeven.cards import Card
from oddeven.moves import FLIP, Move
from oddeven.position import Position
from oddeven.table import Table

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
NUMBER_NAMES = tuple(_NUMBERS.split())


def reason(table: Table, move: Move) -> str:
    """The sentence for an advised `move`, without its full stop."""
    return _for_play(table, move) if move.is_play else _for_turn(table, move)


def _for_play(table: Table, move: Move) -> str:
    card, top = table.card_for(move), table.waste_top
    if top is None:
        return f"Play {card}: only the reserve is left"
    # While there is a waste, a play draws nothing from the stock, so any order will do for it.
    after = Position(table, table.seen_stock or table.unseen_cards()).play(move).table
    if move.slot is None:
        gain = "it goes up without taking a reserve slot"
    elif after.fits(top):
        gain = f"that pulls in {top}, which can go up next"
    else:
        gain = f"that pulls in {top}, which is {_distance(after, top)}"
        waiting = len(after.cards_before(top)) - after.missing_before(top)
        if waiting:
            gain += f" ({NUMBER_NAMES[waiting]} already in the reserve)"
    if after.fits(after.waste_top):
        gain += f", and uncovers {after.waste_top}, which fits"
    return f"Play {card}{' from the waste' if move.slot is None else ''}: {gain}"


def _for_turn(table: Table, move: Move) -> str:
    verb, top = "flip" if move == FLIP else "redeal", table.waste_top
    if top and table.fits(top):
        return f"Leave {top} and {verb}: it fits, but it can go up later"
    plays = table.reserve_plays()
    if not plays:
        return f"{verb.capitalize()}: nothing fits"
    hold = f"Hold {table.card_for(plays[0])} and {verb}"
    if top is None:
        return f"{hold}: the waste is empty, so there is no card to choose yet"
    if top in table.reserve:
        return f"{hold}: the waste's {top} already has its twin in the reserve"
    fact = f"the waste's {top} is {_distance(table, top)}"
    if top in table.seen_stock:
        return f"{hold}: {fact}, and its twin is still to come"
    if blocker := _buried_before(table, top):
        return f"{hold}: {fact}, and waits for {blocker}, which is buried under it"
    return f"{hold}: {fact}"


def _distance(table: Table, card: Card) -> str:
    count = len(table.cards_before(card))
    return f"{NUMBER_NAMES[count]} card{'' if count == 1 else 's'} from wanted"


def _buried_before(table: Table, card: Card) -> Card | None:
    """A card that must go up before `card`, with every remaining copy in the waste."""
    elsewhere = {*table.reserve, *table.seen_stock, *table.unseen_cards()}
    return next((needed for needed in table.cards_before(card) if needed not in elsewhere), None)
