"""A wide search of the first pass, for deals in which no one line of play can be mended into a win.

It turns the stock a card at a time, and keeps only the positions that play out best.
"""

from collections import Counter
from collections.abc import Iterator

from oddeven.cards import DEAL_SIZE
from oddeven.engine import Budget
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, Plan
from oddeven.engine.rollouts import improve


def beam_search(start: FreeCells, width: int, budget: Budget) -> list[tuple[int, Plan]]:
    """Whole plans with their scores, the best first. It stops at the first that wins."""
    # Each position with the decisions that led to it, and its play-out's score and decisions.
    beam: dict[FreeCells, tuple[Plan, int, Plan]] = {start: ((), *improve(start, 0, budget))}
    for _ in start.stock:
        reached: dict[FreeCells, tuple[Plan, int, Plan]] = {}
        for state, (so_far, best, ahead) in beam.items():
            for child, step in _next_turns(state):
                if child in reached:
                    continue
                if ahead[: len(step)] == step:
                    score, rest = best, ahead[len(step) :]
                else:
                    score, rest = improve(child, 0, budget)
                if score == DEAL_SIZE:
                    return [(score, so_far + step + rest)]
                reached[child] = so_far + step, score, rest
        ranked = sorted(reached, key=lambda state: -reached[state][1] - _promise(state))
        beam = {state: reached[state] for state in _varied(ranked)[:width]}
    plans = [(score, so_far + rest) for so_far, score, rest in beam.values()]
    return sorted(plans, key=lambda found: -found[0])


def _varied(ranked: list[FreeCells]) -> list[FreeCells]:
    """Puts the best of each kind first, then the second best. A kind differs only in the waste."""
    met: Counter[tuple[object, ...]] = Counter()
    place = {}
    for state in ranked:
        kind = state.stages, state.held, state.pairs
        place[state] = met[kind]
        met[kind] += 1
    return sorted(ranked, key=place.__getitem__)


def _promise(state: FreeCells) -> float:
    """Counts the cards that are up and the free cells, which matter however a play-out goes."""
    return state.score + state.free


def _next_turns(state: FreeCells) -> Iterator[tuple[FreeCells, Plan]]:
    """Each way of taking some cards, or none, and then turning one."""
    takes: Plan = ()
    while True:
        yield state.turn(), (*takes, TURN)
        if not state.can_take:
            return
        state, takes = state.take(), (*takes, TAKE)
