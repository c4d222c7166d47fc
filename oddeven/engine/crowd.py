"""A crowd of fallible players, each with a rule of its own, who measure a deal's difficulty.

One play-through says little about a deal, and one rule played many times says little about the
next rule. So these differ in how choosy they are, in what they notice, and in how often they slip.
They play with Take and Leave, and none looks at the order of the stock.
"""

import random
from typing import NamedTuple, Self

from oddeven.engine.free_cells import FreeCells

_SLIP_CYCLE = 211


class Player(NamedTuple):
    base: float
    """How many cards a card may need and still be taken, before the next two are added."""
    per_free_slot: float
    in_second_pass: float
    buried_cost: float
    """What a needed card counts extra if it is buried in the waste."""
    slips: tuple[bool, ...]
    """The moments at which the player does the opposite of the rule."""

    @classmethod
    def drawn(cls, rng: random.Random) -> Self:
        slip_rate = rng.uniform(0, 0.1)
        return cls(
            base=rng.uniform(0.6, 1.6),
            per_free_slot=rng.uniform(0.2, 0.8),
            in_second_pass=rng.uniform(0, 1),
            buried_cost=rng.uniform(0, 2),
            slips=tuple(rng.random() < slip_rate for _ in range(_SLIP_CYCLE)),
        )

    def takes(self, state: FreeCells) -> bool:
        allowed = self.base + self.per_free_slot * state.free
        allowed += 0 if state.redeals_left else self.in_second_pass
        needs = state.top_lacks
        while needs and allowed >= 0:
            card = needs.bit_length() - 1
            allowed -= 1 if card in state.stock else 1 + self.buried_cost
            needs ^= 1 << card
        moment = (len(state.stock) + 100 * len(state.waste)) % _SLIP_CYCLE
        return (allowed >= 0) != self.slips[moment]


CROWD = tuple(Player.drawn(random.Random(seed)) for seed in range(50))
"""Always the same players with the same slips, so that a deal has one grade."""
