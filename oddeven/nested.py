"""Nested rollouts: the quick way to find a win, though it can never prove that there is none."""

from oddeven.budget import Budget
from oddeven.cards import DEAL_SIZE
from oddeven.layout import TAKE, Layout, Plan
from oddeven.rollout import rollout


def improve(layout: Layout, level: int, budget: Budget) -> tuple[int, Plan]:
    """The best score found, and its plan.

    Level 0 is the rule of thumb. A higher level walks the plan of the level below, has that level
    finish the game from the other side of each decision, and changes over whenever that is better.
    """
    if not level:
        best, plan = rollout(layout)
        budget.spend(len(plan))
        return best, plan
    best, plan = improve(layout, level - 1, budget)
    step = 0
    while best < DEAL_SIZE and step < len(plan):
        # Passing over a card that fits so seldom helps that it is left to the exhaustive search.
        if layout.can_take and layout.can_turn and not layout.top_fits:
            other = plan[step] is not TAKE
            score, rest = improve(layout.after(other), level - 1, budget)
            if score > best:
                best, plan = score, (*plan[:step], other, *rest)
        layout = layout.after(plan[step])
        step += 1
    return best, plan
