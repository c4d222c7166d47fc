"""Advice in words: the move, and the one fact that decides it."""

from oddeven.cards import Card
from oddeven.coaching.advice import Advice
from oddeven.coaching.chances import FEW, LOST, as_known
from oddeven.coaching.jams import jam_after
from oddeven.moves import REDEAL, Move
from oddeven.table import Table
from oddeven.three_steps import Offer, steps_take
from oddeven.wording import Phrase, Plural


def reasons(table: Table, move: Move, advice: Advice) -> tuple[Phrase, Phrase]:
    """Words the `advice` that `move` carries out, in two sentences."""
    return _named(table, move), _deciding_fact(table, advice)


def by_the_steps(offer: Offer) -> Phrase:
    """Names the step that decides an offer, and its count."""
    count, slots = len(offer.needs), offer.free_slots
    if offer.left_by == 3:
        return Phrase("Step 3: its twin is to come.")
    if offer.left_by == 1:
        return Plural(
            "Step 1: it needs {count} card, more than your free slots ({slots}).",
            "Step 1: it needs {count} cards, more than your free slots ({slots}).",
        )(count=count, slots=slots)
    if offer.buried:
        phrase = (
            Phrase("Step 2: with {card} buried it needs {number}, over your free slots ({slots}).")
            if offer.left_by
            else Phrase(
                "Step 2: with {card} buried it needs {number}, within your free slots ({slots})."
            )
        )
        return phrase(card=offer.buried[0], number=offer.weight, slots=slots)
    if not count:
        return Phrase("Step 1: it needs no other card.")
    return Plural(
        "Step 1: it needs {count} card, no more than your free slots ({slots}).",
        "Step 1: it needs {count} cards, no more than your free slots ({slots}).",
    )(count=count, slots=slots)


def _named(table: Table, move: Move) -> Phrase:
    top, card = table.waste_top, table.card_for(move)
    if move == REDEAL:
        return Phrase("Leave {card} and redeal.")(card=top)
    if top:
        return (Phrase("Take {card}.") if card else Phrase("Leave {card}."))(card=top)
    return Phrase("Play {card}.")(card=card) if card else Phrase("Turn a card.")


def _deciding_fact(table: Table, advice: Advice) -> Phrase:
    state, takes = as_known(table), advice.decision
    if not state.can_turn:
        return Phrase("There is nothing left to turn.")
    if not table.waste:
        return Phrase("There is no card on offer yet.")
    if not state.can_take:
        return Phrase("You have no free slot for it.")
    is_searched = table.unturned <= FEW
    if is_searched and advice.chosen == advice.other == LOST:
        return Phrase("The game can no longer be won, so this plays for score.")
    if is_searched and not advice.chosen.low and advice.other != LOST:
        return Phrase("The coach can't tell whether the game can still be won.")
    if takes == steps_take(table):
        return by_the_steps(Offer.on(table))
    jam = jam_after(state, not takes) if is_searched and advice.other == LOST else None
    return jam or _danger(table, takes)


def _danger(table: Table, takes: bool) -> Phrase:
    """Names the card that following the three steps would put at risk, where nothing is proved."""
    offer = Offer.on(table)
    if not takes and offer.buried:
        phrase = Phrase("Despite the steps: it could get stuck behind {card}, which is buried.")
        return phrase(card=offer.buried[0])
    if not takes and offer.needs:
        phrase = Phrase("Despite the steps: it could get stuck behind {card}, which may come late.")
        return phrase(card=offer.needs[0])
    if not takes:
        return Phrase("Despite the steps: leaving it did better in the coach's trial games.")
    if waiting := _waiting_for(table):
        phrase = Phrase("Despite the steps: {card} in your reserve could get stuck behind it.")
        return phrase(card=waiting[0])
    return Plural(
        "Despite the steps: it could get stuck in the waste, behind {count} other card.",
        "Despite the steps: it could get stuck in the waste, behind {count} other cards.",
    )(count=len(table.waste) - 1 or table.stock_size)


def _waiting_for(table: Table) -> list[Card]:
    """The reserve cards that can't go up before the card on offer."""
    held = {
        card for slot, card in enumerate(table.reserve) if card and slot not in table.free_reserve
    }
    return sorted(card for card in held if table.waste_top in table.before(card))
