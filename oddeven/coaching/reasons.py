"""Why a move is advised, in facts that the player can check on the table, and the rule's words."""

from oddeven.cards import Card
from oddeven.moves import FLIP, PLAY_WASTE, Move
from oddeven.strategies import rule_takes
from oddeven.table import Table
from oddeven.wording import Phrase
from oddeven.wording import hints as words
from oddeven.wording.rule import RULE

_SAVE_SLOTS, _WHAT_TO_TAKE, _IN_SECOND_PASS = RULE
_SLOTS_TO_SPARE = 3


def reasons(table: Table, move: Move) -> tuple[Phrase, ...]:
    """The move, the fact that decides it, and then the rule or why the coach departs from it."""
    named, top = _named(table, move), table.waste_top
    if table.legal_moves()[-1].is_play or len(table.legal_moves()) == 1:
        return (named,)
    if top is None:
        rule = words.THE_RULE(rule=_SAVE_SLOTS)
        return (named,) if move.is_play else (named, words.WASTE_EMPTY, rule)
    is_twin, needs = top in table.reserve, table.missing_before(top)
    facts: tuple[Phrase, ...] = ()
    if is_twin:
        facts = (words.HAS_TWIN(top=top),)
    elif needs:
        facts = (words.NEEDS(top=top, count=needs),)
    elif move.slot is not None:
        facts = (words.NEEDS_NONE(top=top),)
    if move.is_play != rule_takes(table):
        return named, *facts, (_why_take if move.is_play else _why_leave)(table, top)
    if not (is_twin or needs):
        return named, *facts
    sentence = _WHAT_TO_TAKE if is_twin or table.pass_number == 1 else _IN_SECOND_PASS
    return named, *facts, words.THE_RULE(rule=sentence)


def _named(table: Table, move: Move) -> Phrase:
    card, top, slots = table.card_for(move), table.waste_top, table.free_slots
    if not move.is_play:
        flip = move == FLIP
        if table.fits(top):
            return (words.FLIP_PAST if flip else words.REDEAL_PAST)(card=top)
        if slots:
            return (words.FLIP_AND_SAVE if flip else words.REDEAL_AND_SAVE)(count=slots)
        return words.FLIP_NOTHING_FITS if flip else words.REDEAL_NOTHING_FITS
    if move.source == PLAY_WASTE.source:
        return words.PLAY_WASTE(card=card)
    if table.legal_moves()[-1].is_play:
        return words.PLAY_LAST(card=card)
    return words.PLAY_FOR(card=card, top=top, count=slots) if top else words.PLAY_BLIND(card=card)


def _why_take(table: Table, top: Card) -> Phrase:
    if table.fits(top):
        return words.TAKE_NO_COST
    under = table.waste[-2] if len(table.waste) > 1 else None
    if under and under not in table.reserve and not table.missing_before(under):
        return words.TAKE_UNCOVERS(card=under)
    needed = set(table.cards_before(top)) - set(table.reserve)
    if needed and top not in table.reserve and needed <= _in_stock(table):
        return words.TAKE_NEEDS_COMING
    if table.free_slots >= _SLOTS_TO_SPARE:
        return words.TAKE_SLOTS_TO_SPARE
    return words.TAKE_OR_DIG if table.pass_number == 2 else words.TAKE_LOOKING_AHEAD


def _why_leave(table: Table, top: Card) -> Phrase:
    within_reach = {*table.reserve, *_in_stock(table)}
    if blocker := next((c for c in table.cards_before(top) if c not in within_reach), None):
        return words.LEAVE_BLOCKED(card=blocker)
    if top in _in_stock(table):
        return words.LEAVE_TWIN_COMING
    if table.free_slots == 1 and table.missing_before(top):
        return words.LEAVE_LAST_SLOT
    return words.LEAVE_LOOKING_AHEAD


def _in_stock(table: Table) -> set[Card]:
    return {*table.seen_stock, *table.unseen_cards()}
