"""Playing a layout to its end by a rule of thumb: the inner loop of every search.

The rule takes a card that fits, and gives a cell to one that lacks few enough cards before it. It
asks which cards are still in the stock, as a player can, but never in what order. Its weights were
tuned by self-play.

Nearly all of the coach's time is spent here, so `Layout.take` and `Layout.turn` are written out on
local variables.
"""

from itertools import accumulate
from operator import or_

from oddeven.layout import TAKE, TURN, Layout, Plan
from oddeven.suits import BEFORE, BEFORE_TWIN, BITS, CARDS_UP, FIRST_WANTED, RAISED, SUITS, WANTED


def rollout(layout: Layout) -> tuple[int, Plan]:
    """The score that the rule of thumb ends on, and its decisions."""
    stages, held, pairs = list(layout.stages), layout.held, layout.pairs
    free, first_pass = layout.free_cells, layout.redeals_left
    waste, stock = list(layout.waste), list(layout.stock[::-1])
    coming = _masks_by_size(stock)
    plan = []
    while True:
        while waste:
            card = waste[-1]
            bit, suit = BITS[card], SUITS[card]
            stage = stages[suit]
            if WANTED[stage] & bit:
                stage = RAISED[stage][bit]
                while ready := WANTED[stage] & held:
                    bit = ready & FIRST_WANTED[stage] or ready
                    stage = RAISED[stage][bit]
                    if pairs & bit:
                        pairs ^= bit
                    else:
                        held ^= bit
                    free += 1
                stages[suit] = stage
            elif not free:
                break
            else:
                lacking = (BEFORE_TWIN if held & bit else BEFORE)[stage][card] & ~held
                left = len(stock)
                if first_pass:
                    # Be choosy early, while better cards are sure to come; and a card that waits
                    # for one in the waste would block its cell until the redeal.
                    margin = 2.7 + 0.47 * free - left / 44 - lacking.bit_count()
                    if margin < 0 or margin < 2.5 * (lacking & ~coming[left]).bit_count():
                        break
                elif left:
                    # What is buried now must be dug out through the cells, so keep the waste low;
                    # but a twin still to come can stand in for this card.
                    margin = 0.75 + 0.5 * free + len(waste) / 10 - lacking.bit_count()
                    if margin + (3 if left < 8 else 0) < (3 if coming[left] & bit else 0):
                        break
                pairs |= held & bit
                held |= bit
                free -= 1
            waste.pop()
            plan.append(TAKE)
        if stock:
            waste.append(stock.pop())
        elif first_pass and waste:
            stock, waste, first_pass = waste[::-1], [], 0
            coming = _masks_by_size(stock)
        else:
            return sum([CARDS_UP[stage] for stage in stages]), tuple(plan)
        plan.append(TURN)


def _masks_by_size(stock: list[int]) -> list[int]:
    """For each size that the stock will shrink to, the cards that are still in it."""
    return list(accumulate([BITS[card] for card in stock], or_, initial=0))
