"""Why a move is advised, in facts that the player can check on the table, and the rule's words."""

from oddeven.cards import Card
from oddeven.moves import FLIP, PLAY_WASTE, Move
from oddeven.strategies import rule_takes
from oddeven.table import Table
from oddeven.wording import Phrase, Plural
from oddeven.wording.rule import RULE

_SAVE_SLOTS, _WHAT_TO_TAKE, _IN_SECOND_PASS = RULE
_SLOTS_TO_SPARE = 3


def reasons(table: Table, move: Move) -> tuple[Phrase, ...]:
    """The move, the fact that decides it, and then the rule or why the coach departs from it."""
    named, top = _named(table, move), table.waste_top
    if table.legal_moves()[-1].is_play or len(table.legal_moves()) == 1:
        return (named,)
    if top is None:
        rule = Phrase("The rule: {rule}")(rule=_SAVE_SLOTS)
        return (
            (named,)
            if move.is_play
            else (named, Phrase("The waste is empty, so there is no card to choose yet."), rule)
        )
    is_twin, needs = top in table.reserve, table.missing_before(top)
    facts: tuple[Phrase, ...] = ()
    if is_twin:
        facts = (Phrase("{top} has its twin in the reserve.")(top=top),)
    elif needs:
        facts = (
            Plural(
                "{top} needs {count} other card first.", "{top} needs {count} other cards first."
            )(top=top, count=needs),
        )
    elif move.slot is not None:
        facts = (Phrase("{top} needs no other card first, so the slot stays free.")(top=top),)
    if move.is_play != rule_takes(table):
        return named, *facts, (_why_take if move.is_play else _why_leave)(table, top)
    if not (is_twin or needs):
        return named, *facts
    sentence = _WHAT_TO_TAKE if is_twin or table.pass_number == 1 else _IN_SECOND_PASS
    return named, *facts, Phrase("The rule: {rule}")(rule=sentence)


def _named(table: Table, move: Move) -> Phrase:
    card, top, slots = table.card_for(move), table.waste_top, table.free_slots
    if not move.is_play:
        flip = move == FLIP
        if table.fits(top):
            return (
                Phrase("Flip, and leave {card} in the waste for now.")
                if flip
                else Phrase("Redeal, and leave {card} for the second pass.")
            )(card=top)
        if slots:
            return (
                Plural("Flip, and save your free slot.", "Flip, and save your {count} free slots.")
                if flip
                else Plural(
                    "Redeal, and save your free slot.", "Redeal, and save your {count} free slots."
                )
            )(count=slots)
        return Phrase("Flip: nothing fits.") if flip else Phrase("Redeal: nothing fits.")
    if move.source == PLAY_WASTE.source:
        return Phrase("Play {card} from the waste: it fits.")(card=card)
    if table.legal_moves()[-1].is_play:
        return Phrase("Play {card}: there is nothing left to turn.")(card=card)
    return (
        Plural(
            "Play {card}, to take {top} into your free slot.",
            "Play {card}, to take {top} into one of your {count} free slots.",
        )(card=card, top=top, count=slots)
        if top
        else Phrase("Play {card}, to take the stock's top card into its slot.")(card=card)
    )


def _why_take(table: Table, top: Card) -> Phrase:
    if table.fits(top):
        return Phrase("The rule would leave it, but it can go up at once, which clears the way.")
    under = table.waste[-2] if len(table.waste) > 1 else None
    if under and under not in table.reserve and not table.missing_before(under):
        return Phrase("The rule would leave it, but taking it uncovers {card}, which you need.")(
            card=under
        )
    needed = set(table.cards_before(top)) - set(table.reserve)
    if needed and top not in table.reserve and needed <= _in_stock(table):
        return Phrase("The rule would leave it, but all that it needs is still in the stock.")
    if table.free_slots >= _SLOTS_TO_SPARE:
        return Phrase("The rule would leave it, but you have free slots to spare.")
    return (
        Phrase("The rule would leave it, but then it would have to be dug out later.")
        if table.pass_number == 2
        else Phrase("The rule would leave it, but playing ahead favours taking it.")
    )


def _why_leave(table: Table, top: Card) -> Phrase:
    within_reach = {*table.reserve, *_in_stock(table)}
    if blocker := next((c for c in table.cards_before(top) if c not in within_reach), None):
        return Phrase("The rule would take it, but it needs {card}, which is buried in the waste.")(
            card=blocker
        )
    if top in _in_stock(table):
        return Phrase("The rule would take it, but its twin is still in the stock.")
    if table.free_slots == 1 and table.missing_before(top):
        return Phrase("The rule would take it, but that would spend your last free slot.")
    return Phrase("The rule would take it, but playing ahead favours leaving it.")


def _in_stock(table: Table) -> set[Card]:
    return {*table.seen_stock, *table.unseen_cards()}
