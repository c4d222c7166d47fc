"""The order in which the ways of finding a win are tried: cheapest first, the proof last."""

from contextlib import suppress

from oddeven.budget import Budget, UndecidedError
from oddeven.cards import DEAL_SIZE
from oddeven.exhaustive import generous, search_all
from oddeven.layout import Layout, Plan
from oddeven.nested import improve
from oddeven.suits import RAISED, RAISED_GENEROUSLY

_SECOND_PASS_POSITIONS = 100_000
"""What one candidate for the first pass may spend on its second."""


def find_win(layout: Layout, budget: Budget) -> Plan | None:
    """A winning plan, or None if it is proved that there is none. Raises `UndecidedError`."""
    in_first_pass = layout.redeals_left and layout.stock
    for level in (1, 2) if in_first_pass else (1,):
        score, plan = improve(layout, level, budget)
        if score == DEAL_SIZE:
            return plan
        if in_first_pass and (mended := _mend_second_pass(layout, plan, budget)):
            return mended
    found = search_all(generous(layout), RAISED_GENEROUSLY, budget)
    if found is None or _wins(layout, found):
        return found
    found = search_all(layout, RAISED, budget)
    if found is None:
        # Only a win that keeps a card back from the taller foundation could be left, and a layout
        # can't express that. Neither answer is certain.
        raise UndecidedError
    return found


def _mend_second_pass(layout: Layout, plan: Plan, budget: Budget) -> Plan | None:
    """A win that keeps to `plan` until the redeal, if one is soon found."""
    kept = 0
    while layout.redeals_left:
        layout = layout.after(plan[kept])
        kept += 1
    share, rest = Budget(min(_SECOND_PASS_POSITIONS, budget.limit - budget.spent)), None
    with suppress(UndecidedError):
        rest = search_all(layout, RAISED, share)
    budget.spend(share.spent)
    return None if rest is None else plan[:kept] + rest


def _wins(layout: Layout, plan: Plan) -> bool:
    """Whether a plan that wins the generous game wins the real one."""
    for decision in plan:
        if decision and not layout.can_take:
            return False
        layout = layout.after(decision)
    return True
