"""Why a choice loses when every card is known: the card that gets stuck, and behind what."""

from functools import reduce

from oddeven.engine import Budget
from oddeven.engine.bitmasks import BEFORE, BITS, CARDS, SUITS, WANTED
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.rollouts import improve
from oddeven.wording import Phrase

_POSITIONS = 200_000
"""Far more than one level of nested play-outs uses."""


def jam_after(state: FreeCells, takes: bool) -> Phrase | None:
    """Plays on well after a decision, and describes the dead end. None if that play wins.

    At a dead end the reserve is full, and every card that a pile wants is covered in the waste.
    """
    if takes and not state.waste:
        state = state.turn()  # the slot is refilled from the stock
    after = state.after(takes)
    end = reduce(FreeCells.after, improve(after, 1, Budget(_POSITIONS))[1], after)
    if end.won or not state.waste:
        return None
    waste, offered = end.waste, state.waste[-1]
    wanted = [at for at, card in enumerate(waste) if WANTED[end.stages[SUITS[card]]] & BITS[card]]
    if takes and end.held & BITS[offered]:
        before = BEFORE[end.stages[SUITS[offered]]][offered]
        at = max(at for at in wanted if before & BITS[waste[at]])
        phrase = Phrase("If taken, {offered} gets stuck behind {card}, which {cover} buries.")
    elif takes:
        at = wanted[-1]
        phrase = Phrase("If {offered} is taken, {card} gets stuck under {cover} with no slot free.")
    elif offered in waste[:-1]:
        at = waste.rindex(offered, 0, -1)
        phrase = Phrase("If left, {offered} gets stuck under {cover} with no slot free.")
    else:
        at = wanted[-1]
        phrase = Phrase("If {offered} is left, {card} gets stuck under {cover} with no slot free.")
    return phrase(offered=CARDS[offered], card=CARDS[waste[at]], cover=CARDS[waste[at + 1]])
