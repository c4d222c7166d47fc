"""One number for how well a game's decisions were made.

Each decision is charged for how far it cut the odds of winning. In odds, 98% to 96% weighs about as
much as 60% to 45%, so a careless move costs much the same whether the cards have been kind or not.
"""

import math
from collections.abc import Iterable

_SMOOTHING = 0.03
"""Keeps the odds finite, and one stray sample near certainty from counting for much."""
_MOST_PER_DECISION = 1.5
_CHARGE_PER_FACTOR_E = 4.0


def accuracy(decisions: Iterable[tuple[float, float]]) -> int:
    """From 0 to 100. Each pair is the chance to win with the other move, and with the one made."""
    charges = (_log_odds(other) - _log_odds(made) for other, made in decisions)
    total = sum(min(max(charge, -_MOST_PER_DECISION), _MOST_PER_DECISION) for charge in charges)
    return round(100 * math.exp(-max(total, 0) / _CHARGE_PER_FACTOR_E))


def _log_odds(chance: float) -> float:
    return math.log((chance + _SMOOTHING) / (1 - chance + _SMOOTHING))
