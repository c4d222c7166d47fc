"""Advice in words: the move, and the one fact that decides it."""

from oddeven.cards import Card
from oddeven.coaching.advice import Advice
from oddeven.coaching.chances import FEW, LOST, WON
from oddeven.moves import REDEAL, Move
from oddeven.strategies import rule_takes
from oddeven.table import Table
from oddeven.wording import Phrase, Plural

_EARLY, _REDEAL_FAR_OFF = 64, 32
"""Numbers of unturned cards."""


def reasons(table: Table, move: Move, advice: Advice) -> tuple[Phrase, Phrase]:
    """Words the `advice` that `move` carries out, in two sentences."""
    fact = _proved(table, advice) if table.unturned <= FEW and _has_a_choice(table) else None
    return _named(table, move), fact or _seen(table, advice)


def _named(table: Table, move: Move) -> Phrase:
    top, card = table.waste_top, table.card_for(move)
    if move == REDEAL:
        return Phrase("Leave {card} and redeal.")(card=top)
    if top:
        return (Phrase("Take {card}.") if card else Phrase("Leave {card}."))(card=top)
    return Phrase("Play {card}.")(card=card) if card else Phrase("Turn a card.")


def _proved(table: Table, advice: Advice) -> Phrase | None:
    """Says what a search of every order found, if that decides it."""
    if advice.chosen == advice.other == LOST:
        return Phrase("The game can no longer be won, so this plays for score.")
    if advice.other == LOST:
        return (
            Phrase("Leaving it loses the game.")
            if advice.decision
            else Phrase("Taking it loses the game.")
        )
    if advice.chosen == WON and advice.decision != rule_takes(table):
        return Phrase("That way, the game can be won.")
    if not advice.chosen.low:
        return Phrase("The coach can't tell whether the game can still be won.")
    return None


def _seen(table: Table, advice: Advice) -> Phrase:
    """Gives the rule's count if the advice follows it, and else says what overruled it."""
    top, takes = table.waste_top, advice.decision
    if not table.stock_size and not table.can_redeal:
        return Phrase("There is nothing left to turn.")
    if top is None:
        return Phrase("There is no card on offer yet.")
    if takes and table.fits(top):
        return Phrase("It fits.")
    if not _has_a_choice(table):
        return Phrase("You have no free slot for it.")
    if advice.other == LOST != advice.chosen:
        if takes:
            return Phrase("Leaving it lost in all of the coach's trial games.")
        return Phrase("Taking it lost in all of the coach's trial games.")
    if takes != rule_takes(table):
        return _against_the_rule(table, top, takes)
    if not (needs := len(table.needs(top))):
        return Phrase("It needs no other card.")
    if takes:
        counted = Plural(
            "It needs {count} card, no more than you have free slots ({slots}).",
            "It needs {count} cards, no more than you have free slots ({slots}).",
        )
    else:
        counted = Plural(
            "It needs {count} card, more than you have free slots ({slots}).",
            "It needs {count} cards, more than you have free slots ({slots}).",
        )
    return counted(count=needs, slots=table.free_slots)


def _against_the_rule(table: Table, top: Card, takes: bool) -> Phrase:
    """Names a fact only at a stage of the game where the coach leaves most cards like this one."""
    if takes:
        return Phrase(
            "The rule would leave it, but taking it did better in the coach's trial games."
        )
    needs = table.needs(top)
    buried = [card for card in needs if not table.is_to_come(card)]
    if buried and table.unturned >= _REDEAL_FAR_OFF:
        return Phrase("It needs {card}, which is buried, and the redeal is far off.")(
            card=buried[0]
        )
    if len(needs) > 1 and table.unturned >= _EARLY:
        return Phrase("This early in the game, you can wait for a card that needs fewer others.")
    return Phrase("The rule would take it, but leaving it did better in the coach's trial games.")


def _has_a_choice(table: Table) -> bool:
    first, last = table.legal_moves()[0], table.legal_moves()[-1]
    return bool(table.waste) and first.is_play and not last.is_play
