"""The order in which the ways of finding a win are tried: cheapest first, the proof last."""

from contextlib import suppress

from oddeven.cards import DEAL_SIZE
from oddeven.engine import Budget, UndecidedError
from oddeven.engine.beam import beam_search
from oddeven.engine.bitmasks import RAISED, RAISED_GENEROUSLY
from oddeven.engine.exhaustive import generous, search_all
from oddeven.engine.free_cells import FreeCells, Plan
from oddeven.engine.rollouts import improve

_SECOND_PASS_POSITIONS = 100_000
"""What one candidate for the first pass may spend on its second."""
_BEAM_WIDTHS = (4, 6, 10, 16, 30, 60, 200, 1_500)
"""A narrow beam often finds what a wide one crowds out, so several are tried."""
_FEWEST_FOR_A_BEAM = 20
"""Cards in the stock. With fewer, the exhaustive search has a fair chance of finishing."""


class NoPlanError(UndecidedError):
    """No plan wins, which proves a loss unless a card could be kept back for another foundation."""


def find_win(state: FreeCells, budget: Budget, *, thorough: bool = True) -> Plan | None:
    """A winning plan, or None if it is proved that there is none. Raises `UndecidedError`.

    Unless `thorough`, it goes straight from the cheapest search to the proof, which suits a small
    budget near the end of the first pass.
    """
    explore = thorough and state.redeals_left and state.stock
    for level in (1, 2) if explore else (1,):
        score, plan = improve(state, level, budget)
        if score == DEAL_SIZE:
            return plan
        if explore and (mended := _mend_second_pass(state, plan, budget)):
            return mended
    if explore and len(state.stock) >= _FEWEST_FOR_A_BEAM and (won := _widely(state, budget)):
        return won
    found = search_all(generous(state), RAISED_GENEROUSLY, budget)
    if found is None or _wins(state, found):
        return found
    found = search_all(state, RAISED, budget)
    if found is None:
        # Only a win that keeps a card back from the taller foundation could be left, and a plan
        # can't express that. Neither answer is certain.
        raise NoPlanError
    return found


def _widely(state: FreeCells, budget: Budget) -> Plan | None:
    """Looks for a win with one beam after another, and by mending the best of their plans."""
    for width in _BEAM_WIDTHS:
        plans = beam_search(state, width, budget)
        for score, plan in plans[: max(5, width // 10)]:
            if won := plan if score == DEAL_SIZE else _mend_second_pass(state, plan, budget):
                return won
        if len(plans) < width:
            break  # It had room for every position, so a wider one would find the same.
    return None


def _mend_second_pass(state: FreeCells, plan: Plan, budget: Budget) -> Plan | None:
    """A win that keeps to `plan` until the redeal, if one is soon found."""
    kept = 0
    while state.redeals_left:
        state = state.after(plan[kept])
        kept += 1
    with budget.share(_SECOND_PASS_POSITIONS) as share, suppress(UndecidedError):
        if (rest := search_all(state, RAISED, share)) is not None:
            return plan[:kept] + rest
    return None


def _wins(state: FreeCells, plan: Plan) -> bool:
    """Whether a plan that wins the generous game wins the real one."""
    for decision in plan:
        if decision and not state.can_take:
            return False
        state = state.after(decision)
    return True
