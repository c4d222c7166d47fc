"""Trying everything that could matter, which is the only way to prove that a game is lost.

Three rules keep that small. None of them discards the last win:

- **A buried waste** (`is_buried`) can't be dug out whatever is done with the stock.
- **A card that fits goes up**, in the second pass, unless its twin is still in the stock. Only
  then can it be better to leave it for the other foundation, and give this one the twin.
- **Having turned fewer cards is never worse**, when the same cards are left in the same order.
"""

from oddeven.engine import Budget
from oddeven.engine.bitmasks import BITS, OVERTAKEN, RAISED_GENEROUSLY, SUITS, WANTED, Raising
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, Plan, put_up_held
from oddeven.moves import RESERVE_SIZE


def search_all(start: FreeCells, raising: Raising, budget: Budget) -> Plan | None:
    """A plan that wins when cards go up by `raising`, or None if there is none."""
    least_turned: dict[tuple[bytes, tuple[int, ...], int], int] = {}

    def search(state: FreeCells) -> Plan | None:
        """Tries each card that could be the next one taken, and the far ones last."""
        if state.won:
            return ()
        key = state.waste + state.stock, state.stages, state.redeals_left
        tried_from = least_turned.get(key, len(key[0]) + 1)
        if len(state.waste) >= tried_from:
            return None
        least_turned[key] = len(state.waste)
        turns: Plan = ()
        far = []
        while len(state.waste) < tried_from:
            budget.spend(1)
            if state.can_take:
                # Only turning a card can bury the waste.
                if turns and not state.redeals_left and is_buried(state, budget):
                    break
                if (needs := state.top_needs) > 1:
                    far.append((needs, turns, state))
                elif (plan := search(state.take(raising))) is not None:
                    return (*turns, TAKE, *plan)
            if not state.can_turn or _must_take(state):
                break
            turns += (TURN,)
            if not state.stock:
                if (plan := search(state.turn())) is not None:
                    return turns + plan
                break
            state = state.turn()
        for _, turns, state in sorted(far):
            if (plan := search(state.take(raising))) is not None:
                return (*turns, TAKE, *plan)
        return None

    return search(start)


def generous(state: FreeCells) -> FreeCells:
    """Makes `state` the start of a game that is played by `RAISED_GENEROUSLY`."""
    return state._replace(stages=tuple(OVERTAKEN[stage] for stage in state.stages))


def is_buried(state: FreeCells, budget: Budget) -> bool:
    """Whether the waste of a second pass can never be cleared.

    A waste card is uncovered only when every card turned after it has been taken. So dig as far as
    the cells allow, and when they are full take the next stock card, as though there were room for
    it. If the stock runs out before the waste, even that was not enough.
    """
    stages, held, pairs = [OVERTAKEN[stage] for stage in state.stages], state.held, state.pairs
    waste, stock = list(state.waste), list(state.stock[::-1])
    while waste:
        card = waste[-1]
        room = RESERVE_SIZE - held.bit_count() - pairs.bit_count()
        if room > 0 or (room == 0 and WANTED[stages[SUITS[card]]] & BITS[card]):
            waste.pop()
        elif stock:
            card = stock.pop()
        else:
            break
        bit, suit = BITS[card], SUITS[card]
        pairs |= held & bit
        held |= bit
        if WANTED[stages[suit]] & bit:
            stages[suit], held, pairs = put_up_held(stages[suit], held, pairs, RAISED_GENEROUSLY)
    budget.spend(len(state.waste) + len(state.stock) - len(waste) - len(stock))
    return bool(waste)


def _must_take(state: FreeCells) -> bool:
    return not state.redeals_left and state.top_fits and state.waste[-1] not in state.stock
