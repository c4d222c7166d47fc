import pickle

import pytest

from oddeven import hindsight as module
from oddeven.cards import DECK
from oddeven.coaching import turning_point
from oddeven.game import Game
from oddeven.hindsight import Hindsight, hindsight
from oddeven.position import Position
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient, play_out
from tests.oddeven.games import played, wins
from tests.recorded import WON, case


@pytest.fixture
def cap_searches(monkeypatch):
    def cap(most):
        def capped(position, budget=most):
            return solve(position, min(budget, most))

        monkeypatch.setattr(turning_point, "solve", capped)
        monkeypatch.setattr(module, "solve", capped)
        hindsight.cache_clear()

    yield cap
    hindsight.cache_clear()


def test_a_lost_game_gets_a_win_that_leaves_it_at_the_last_moment():
    game = played(3, patient)
    found = hindsight(game)
    assert found.result is Result.WINNABLE
    assert wins(Position.dealt(game.deal), found.line)
    assert found.line[: found.last_winnable] == game.moves[: found.last_winnable]
    assert solve(game.up_to(found.last_winnable + 1).position).result is Result.LOST
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_won_game_is_its_own_proof():
    assert hindsight(WON) == Hindsight(Result.WINNABLE, WON.moves, len(WON.moves))


def test_a_game_given_up_early_was_still_winnable():
    for count in 0, 20:
        assert hindsight(played(3, patient).up_to(count)).last_winnable == count


def test_a_deal_that_nobody_could_win_is_lost():
    # Sevens and eights block the reserve, and every ace and two is at the bottom of the stock.
    deal = tuple(sorted(DECK * 2, key=lambda c: (c.rank not in (7, 8), c.rank <= 2, c.suit)))
    game = Game(deal, (play_out(Position.dealt(deal), greedy),))
    assert hindsight(game) == Hindsight(Result.LOST, (), None)


def test_a_deal_that_is_too_hard_to_settle_is_unknown(cap_searches):
    cap_searches(10)
    assert hindsight(played(3, patient)) == Hindsight(Result.UNKNOWN, (), None)


def test_an_undecided_position_is_not_taken_for_a_lost_one(cap_searches):
    game = case("hindsight-too-early")
    found = hindsight(game)
    assert (found.last_winnable, found.later_undecided) == (98, False)
    assert found.line[98] != game.moves[98]
    cap_searches(20_000)
    assert hindsight(game).later_undecided
