import pickle
from collections import Counter

import pytest

from oddeven.engine import Budget
from oddeven.engine.bitmasks import RAISED_GENEROUSLY
from oddeven.engine.exhaustive import generous, is_buried, search_all
from oddeven.engine.free_cells import FreeCells
from oddeven.moves import REDEAL
from oddeven.solver import Result, Solution, solve
from oddeven.strategies import greedy
from tests.oddeven.games import can_be_won, dealt, endgame, played, wins
from tests.recorded import LOST, WON


@pytest.fixture(scope="module")
def endgames():
    return [(position, can_be_won(position)) for position in map(endgame, range(700))]


def at_the_redeal(seed):
    game = played(seed, greedy)
    return game.up_to(game.moves.index(REDEAL) + 1).position


def test_random_deals_are_won_by_a_line_that_the_rules_accept():
    for position in map(dealt, range(40)):
        solution = solve(position)
        assert solution.result is Result.WINNABLE
        assert wins(position, solution.moves)


def test_a_finished_game_is_what_it_is():
    assert (solve(WON.position).result, solve(WON.position).moves) == (Result.WINNABLE, ())
    assert (solve(LOST.position).result, solve(LOST.position).moves) == (Result.LOST, ())


def test_the_solver_never_contradicts_plain_exhaustive_search(endgames):
    verdicts = Counter((solve(position).result, winnable) for position, winnable in endgames)
    assert verdicts[Result.LOST, True] == verdicts[Result.WINNABLE, False] == 0
    assert verdicts[Result.LOST, False] >= 60


def test_pruning_never_discards_the_last_win(endgames):
    """The solver's rollouts find most wins before any pruning, so try it on its own."""
    buried = 0
    for position, winnable in endgames:
        state = generous(FreeCells.of(position.table, position.stock))
        if winnable:
            assert search_all(state, RAISED_GENEROUSLY, Budget(10**6)) is not None
        if not state.redeals_left and is_buried(state, Budget(10**6)):
            assert not winnable
            buried += 1
    assert buried >= 30


def test_a_win_that_needs_a_card_kept_from_the_taller_foundation_is_not_called_lost():
    position = endgame(3868)
    assert can_be_won(position)
    assert solve(position).result is not Result.LOST


def test_losses_are_proved_at_the_very_start_of_the_second_pass():
    results = Counter(solve(at_the_redeal(seed), 20_000).result for seed in range(20))
    assert results[Result.LOST] >= 5


@pytest.mark.parametrize("budget", [0, 1, 100])
def test_a_spent_budget_is_unknown_and_never_lost(budget):
    solution = solve(at_the_redeal(0), budget)
    assert (solution.result, solution.moves) == (Result.UNKNOWN, ())
    assert solution.positions <= budget


def test_the_positions_that_a_solution_reports_are_enough_to_reproduce_it():
    solution = solve(at_the_redeal(0))
    assert solve(at_the_redeal(0), solution.positions) == solution


def test_a_solution_can_cross_to_another_process():
    solution = solve(dealt(0))
    assert isinstance(solution, Solution)
    assert pickle.loads(pickle.dumps(solution)) == solution
