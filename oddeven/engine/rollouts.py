"""Playing a game out by a rule of thumb, and nested searches for a better way to play it.

The rule takes a card that fits, and gives a cell to one that lacks few enough cards before it. It
asks which cards are still in the stock, as a player can, but never in what order. Its weights were
tuned by self-play.

Nearly all of the coach's time is spent here, so `FreeCells.take` and `FreeCells.turn` are written
out on local variables.
"""

from itertools import accumulate
from operator import or_

from oddeven.cards import DEAL_SIZE
from oddeven.engine import Budget
from oddeven.engine.bitmasks import (
    BEFORE,
    BEFORE_TWIN,
    BITS,
    CARDS_UP,
    FIRST_WANTED,
    RAISED,
    SUITS,
    WANTED,
)
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, Plan, put_up_held


def rollout(state: FreeCells) -> tuple[int, Plan]:
    """The score that the rule of thumb ends on, and its decisions."""
    stages, held, pairs = list(state.stages), state.held, state.pairs
    free, first_pass = state.free, state.redeals_left
    waste, stock = list(state.waste), list(state.stock[::-1])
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


def taking_wins(state: FreeCells) -> bool:
    """Whether taking every card that there is room for wins, which is when Finish is on offer."""
    stages, held, pairs, free = list(state.stages), state.held, state.pairs, state.free
    waste, stock, redeals_left = list(state.waste), list(state.stock[::-1]), state.redeals_left
    while waste or stock:
        bit, suit = (BITS[waste[-1]], SUITS[waste[-1]]) if waste else (0, 0)
        if WANTED[stages[suit]] & bit:
            before = CARDS_UP[stages[suit]]
            stages[suit], held, pairs = put_up_held(stages[suit], held | bit, pairs, RAISED)
            free += CARDS_UP[stages[suit]] - before - 1
            waste.pop()
        elif free and bit:
            pairs, held, free = pairs | held & bit, held | bit, free - 1
            waste.pop()
        elif stock:
            waste.append(stock.pop())
        elif redeals_left:
            stock, waste, redeals_left = waste[::-1], [], 0
        else:
            return False
    return True


def improve(state: FreeCells, level: int, budget: Budget) -> tuple[int, Plan]:
    """The best score that nested rollouts find, and its plan. They never prove a loss.

    Level 0 is the rule of thumb. A higher level walks the plan of the level below, has that level
    finish the game from the other side of each decision, and changes over whenever that is better.
    """
    if not level:
        best, plan = rollout(state)
        budget.spend(len(plan))
        return best, plan
    best, plan = improve(state, level - 1, budget)
    step = 0
    while best < DEAL_SIZE and step < len(plan):
        # Passing over a card that fits so seldom helps that it is left to the exhaustive search.
        if state.can_take and state.can_turn and not state.top_fits:
            other = plan[step] is not TAKE
            score, rest = improve(state.after(other), level - 1, budget)
            if score > best:
                best, plan = score, (*plan[:step], other, *rest)
        state = state.after(plan[step])
        step += 1
    return best, plan


def _masks_by_size(stock: list[int]) -> list[int]:
    """For each size that the stock will shrink to, the cards that are still in it."""
    return list(accumulate([BITS[card] for card in stock], or_, initial=0))
