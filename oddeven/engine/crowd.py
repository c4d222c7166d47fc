"""A crowd of fallible players, each with a rule of its own, who measure a deal's difficulty.

One play-through says little about a deal, and one rule played many times says little about the
next rule. So these differ in how choosy they are, in what they notice, and in how often they slip.
All take a card that fits, and none looks at the order of the stock.
"""

import random
from itertools import cycle
from typing import NamedTuple, Self

from oddeven.engine.bitmasks import BEFORE, BEFORE_TWIN, BITS, RAISED, SUITS, WANTED
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, Plan, settle
from oddeven.moves import RESERVE_SIZE

_SLIP_CYCLE = 211


class Player(NamedTuple):
    allowances: tuple[tuple[float, ...], ...]
    """By redeals left and free cells: how many cards one may lack, and still be given a cell."""
    twin_cost: float
    """Counted against a card whose twin is held."""
    sees_further_pile: bool
    """Knows that the second of a pair has to wait for the further foundation."""
    slips: tuple[bool, ...]
    """For each choice in turn, whether the player does the opposite of the rule."""

    @classmethod
    def drawn(cls, rng: random.Random) -> Self:
        base, per_cell = rng.uniform(0.8, 2.6), rng.uniform(0.1, 0.8)
        second_pass, slip_rate = rng.uniform(0, 1.5), rng.uniform(0, 0.1)
        first = tuple(base + per_cell * free for free in range(RESERVE_SIZE + 1))
        return cls(
            allowances=(tuple(allowance + second_pass for allowance in first), first),
            twin_cost=rng.uniform(0, 6),
            sees_further_pile=rng.random() < 0.5,
            slips=tuple(rng.random() < slip_rate for _ in range(_SLIP_CYCLE)),
        )

    def winning_plan(self, state: FreeCells) -> Plan:
        """The player's decisions, if they win; empty if they don't."""
        stages, held, pairs, free = list(state.stages), state.held, state.pairs, state.free
        waste, stock, redeals = list(state.waste), list(state.stock[::-1]), state.redeals_left
        allowance, slips = self.allowances[redeals], cycle(self.slips)
        before_twin = BEFORE_TWIN if self.sees_further_pile else BEFORE
        plan = []
        while True:
            while waste:
                card = waste[-1]
                bit, suit = BITS[card], SUITS[card]
                stage = stages[suit]
                if WANTED[stage] & bit:
                    stages[suit], held, pairs = settle(RAISED[stage][bit], held, pairs, RAISED)
                    free = RESERVE_SIZE - held.bit_count() - pairs.bit_count()
                elif not free:
                    break
                else:
                    if held & bit:
                        cost = (before_twin[stage][card] & ~held).bit_count() + self.twin_cost
                    else:
                        cost = (BEFORE[stage][card] & ~held).bit_count()
                    if (stock or redeals) and (cost <= allowance[free]) == next(slips):
                        break
                    pairs |= held & bit
                    held |= bit
                    free -= 1
                waste.pop()
                plan.append(TAKE)
            if stock:
                waste.append(stock.pop())
            elif not waste:
                return tuple(plan)
            elif redeals:
                stock, waste, redeals, allowance = waste[::-1], [], 0, self.allowances[0]
            else:
                return ()
            plan.append(TURN)


CROWD = tuple(Player.drawn(random.Random(seed)) for seed in range(100))
"""Always the same players with the same slips, so that a deal has one grade."""
