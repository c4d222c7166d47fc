import random

import pytest

from bench.choosers import TAUGHT, as_on_the_board
from oddeven.cards import shuffled_deal
from oddeven.choices import play_by
from oddeven.dead_games import is_in_doubt, is_proved_lost, last_chance
from oddeven.game import Game
from oddeven.hindsight import hindsight
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient
from oddeven.table import Status
from tests.oddeven.games import can_be_won, endgame, played, positions_of
from tests.recorded import case


def test_a_game_is_called_lost_from_the_move_that_lost_it_and_never_before():
    told = [is_proved_lost(position.table) for position in positions_of(played(3, patient))]
    assert told == [False] * 135 + [True] * (len(told) - 135)


def test_no_table_that_plain_search_can_win_is_called_lost():
    dead = [position for position in map(endgame, range(300)) if is_proved_lost(position.table)]
    assert len(dead) >= 20
    assert not any(map(can_be_won, dead))


def test_a_loss_is_proved_with_cards_unturned_if_every_order_of_them_loses():
    table = played(19, patient).up_to(132).table
    assert table.unturned == 3
    assert is_proved_lost(table)


def test_the_last_chance_is_the_table_before_the_losing_move():
    game = played(10, greedy)
    game = Game(game.deal, tuple((move,) for move in game.moves))
    count = last_chance(game)
    assert solve(game.up_to(count).position).result is Result.WINNABLE
    assert solve(game.up_to(count + 1).position).result is Result.LOST


def test_the_last_chance_is_never_in_the_middle_of_a_press():
    game = played(3, patient)
    steps = game.moves[:131], game.moves[131:140], game.moves[140:]
    assert last_chance(Game(game.deal, steps)) == 131


def test_the_last_chance_is_found_wherever_hindsight_finds_one():
    game = case("last-chance-refused")
    assert is_proved_lost(game.table)
    assert last_chance(game) == hindsight(game).last_winnable
    assert solve(game.up_to(last_chance(game)).position).result is Result.WINNABLE


def test_a_table_that_is_plainly_alive_needs_no_search():
    doubts = [is_in_doubt(position.table) for position in positions_of(played(1, patient))]
    assert not any(doubts[:100] + doubts[-20:])


@pytest.mark.parametrize("seed", range(4))
def test_playing_it_out_ends_the_game_and_never_scores_less_than_the_steps(seed):
    game = as_on_the_board(shuffled_deal(random.Random(seed)), lambda _: True)
    start = game.undo().position
    if is_proved_lost(start.table):
        assert game.table.status is Status.LOST
        for takes in TAUGHT.values():
            assert game.table.score >= start.after(sum(play_by(start, takes), ())).table.score
    else:
        assert game.table.status is Status.WON
