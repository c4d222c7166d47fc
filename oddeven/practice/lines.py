"""Every way to solve a puzzle with Take and Leave."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from oddeven.engine.free_cells import TAKE, TURN, FreeCells, Plan
from oddeven.engine.rollouts import taking_wins
from oddeven.engine.stops import unasked


@lru_cache(maxsize=4096)
def after_press(state: FreeCells, takes: bool) -> FreeCells:
    """The table at which the press stops: the next choice, or the end of the game."""
    state = state.after(takes)
    while (decision := unasked(state)) is not None:
        state = state.after(decision)
    return state


def winning_lines(state: FreeCells) -> Iterator[Plan]:
    """Yields the choices of each winning line, up to where Finish is on offer."""
    if taking_wins(state):
        yield ()
    elif can_be_won(state):
        for way in TAKE, TURN:
            yield from ((way, *rest) for rest in winning_lines(after_press(state, way)))


@lru_cache(maxsize=4096)
def can_be_won(state: FreeCells) -> bool:
    if taking_wins(state):
        return True
    return state.can_turn and any(can_be_won(after_press(state, way)) for way in (TAKE, TURN))


def solves(state: FreeCells, takes: Callable[[FreeCells], bool]) -> bool:
    while state.can_turn and not taking_wins(state):
        state = after_press(state, takes(state))
    return taking_wins(state)
