"""Playing a layout to its end by a rule of thumb: the inner loop of every search."""

from oddeven.layout import Layout
from oddeven.suits import BEFORE, BEFORE_TWIN, BITS, SUITS


def rollout(layout: Layout) -> int:
    """The final score."""
    while True:
        if layout.can_take and (not layout.can_turn or layout.top_fits or _near(layout)):
            layout = layout.take()
        elif layout.can_turn:
            layout = layout.turn()
        else:
            return layout.score


def _near(layout: Layout) -> bool:
    top = layout.waste[-1]
    before = BEFORE_TWIN if layout.held & BITS[top] else BEFORE
    missing = (before[layout.stages[SUITS[top]]][top] & ~layout.held).bit_count()
    return missing <= (layout.free_cells + 3 - layout.redeals_left) // 2
