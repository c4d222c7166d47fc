"""Which decisions are put to the player, and which the bot makes unasked.

Of the stock, only its size counts here, so nothing depends on an unturned card.
"""

from collections.abc import Callable

from oddeven.engine.bitmasks import BEFORE_TWIN, SUITS
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, Plan
from oddeven.engine.rollouts import taking_wins

MOST_NEEDED = 2
"""While cards are secret, the bot turns past a card that needs more than this many others.

Once every card is known, a far card is often the only way to win, so none is passed.
"""


def unasked(state: FreeCells) -> bool | None:
    """The decision that the bot makes by itself, or None at a stop and at the end of the game."""
    stages, _, _, waste, stock, redeals_left = state
    if not waste:
        return TURN if stock else None
    if not stock and not redeals_left:
        return TAKE if state.can_take else None
    is_secret = redeals_left and len(stock) > 1  # The last card can be worked out.
    if state.top_fits:
        # Once every card is known, it can pay to leave this foundation to the card's twin.
        twin_is_out = BEFORE_TWIN[stages[SUITS[waste[-1]]]][waste[-1]]
        return None if twin_is_out and not is_secret else TAKE
    if stock and (not state.free or (is_secret and state.top_needs > MOST_NEEDED)):
        return TURN
    return None


def winning_plan(state: FreeCells, takes: Callable[[FreeCells], bool]) -> Plan:
    """Every decision of a game in which `takes` is asked at the stops; empty if it is lost.

    The player presses Finish once it is on offer.
    """
    plan: list[bool] = []
    finishes = False
    while True:
        decision = unasked(state)
        if decision is None:
            if not state.can_turn:
                return tuple(plan) if state.won else ()
            is_known = not (state.redeals_left and state.stock)
            finishes = finishes or (is_known and taking_wins(state))
            decision = state.can_take and (finishes or takes(state))
        plan.append(decision)
        state = state.after(decision)


def by_steps(state: FreeCells, steps: int) -> bool:
    """`oddeven.three_steps.steps_take` on bitmasks. The tests check that the two agree."""
    needs, weight = state.top_lacks, 0
    if needs and steps > 2 and not state.redeals_left and state.waste[-1] in state.stock:
        return False
    while needs:
        card = needs.bit_length() - 1
        weight += 2 if steps > 1 and card not in state.stock else 1
        needs ^= 1 << card
    return weight <= state.free
