"""Trying everything that could matter, which is the only way to prove that a game is lost.

Three rules keep that small. None of them discards the last win:

- **A buried waste** (`is_buried`) can't be dug out whatever is done with the stock.
- **A card that fits goes up**, in the second pass, unless its twin is still in the stock. Only
  then can it be better to leave it for the other foundation, and give this one the twin.
- **Having turned fewer cards is never worse**, when the same cards are left in the same order.
"""

from oddeven.budget import Budget
from oddeven.layout import TAKE, TURN, Layout, Plan, settle
from oddeven.moves import RESERVE_SIZE
from oddeven.suits import BITS, OVERTAKEN, RAISED_GENEROUSLY, SUITS, WANTED, Raising


def search_all(start: Layout, raising: Raising, budget: Budget) -> Plan | None:
    """A plan that wins when cards go up by `raising`, or None if there is none."""
    least_turned: dict[tuple[bytes, tuple[int, ...], int], int] = {}

    def search(layout: Layout) -> Plan | None:
        """Tries each card that could be the next one taken."""
        if layout.won:
            return ()
        key = layout.waste + layout.stock, layout.stages, layout.redeals_left
        tried_from = least_turned.get(key, len(key[0]) + 1)
        if len(layout.waste) >= tried_from:
            return None
        least_turned[key] = len(layout.waste)
        turns: Plan = ()
        while len(layout.waste) < tried_from:
            budget.spend(1)
            if layout.can_take:
                # Only turning a card can bury the waste.
                if turns and not layout.redeals_left and is_buried(layout, budget):
                    return None
                if (plan := search(layout.take(raising))) is not None:
                    return (*turns, TAKE, *plan)
            if not layout.can_turn or _must_take(layout):
                return None
            turns += (TURN,)
            if not layout.stock:
                plan = search(layout.turn())
                return None if plan is None else turns + plan
            layout = layout.turn()
        return None

    return search(start)


def generous(layout: Layout) -> Layout:
    """`layout` as the start of a game played by `RAISED_GENEROUSLY`."""
    return layout._replace(stages=tuple(OVERTAKEN[stage] for stage in layout.stages))


def is_buried(layout: Layout, budget: Budget) -> bool:
    """Whether the waste of a second pass can never be cleared.

    A waste card is uncovered only when every card turned after it has been taken. So dig as far as
    the cells allow, and when they are full take the next stock card, as though there were room for
    it. If the stock runs out before the waste, even that was not enough.
    """
    stages, held, pairs = [OVERTAKEN[stage] for stage in layout.stages], layout.held, layout.pairs
    waste, stock = list(layout.waste), list(layout.stock[::-1])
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
            stages[suit], held, pairs = settle(stages[suit], held, pairs, RAISED_GENEROUSLY)
    budget.spend(len(layout.waste) + len(layout.stock) - len(waste) - len(stock))
    return bool(waste)


def _must_take(layout: Layout) -> bool:
    return not layout.redeals_left and layout.top_fits and layout.waste[-1] not in layout.stock
