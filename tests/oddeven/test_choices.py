import random

import pytest

from oddeven.choices import Choice, allows, choice_made, finish, is_stop, press
from oddeven.moves import FLIP, REDEAL
from oddeven.notation import CARDS, write_moves
from oddeven.position import IllegalMoveError, Position
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, play_out
from oddeven.table import Status
from tests.oddeven.games import can_be_won, endgame, positions_of, wins
from tests.oddeven.walks import position, random_game
from tests.recorded import RECORDED, WON, case, game_of


def laid_out(reserve, waste="", stock="", redeals=1):
    """Nothing is up yet, and the reserve is filled with cards that don't fit."""
    slots = f"{reserve} KD KH QD QD QH QH JH JH".split()[:9]
    return position(" ".join(slots), waste, stock, redeals=redeals)


def presses_from_play_by_hand(seed):
    """Every press that can be made on every third table of a random game."""
    for start in list(positions_of(random_game(seed)))[::3]:
        for choice in Choice:
            if allows(start.table, choice):
                yield start, choice, press(start, choice)


@pytest.mark.parametrize(
    ("start", "choice", "moves"),
    [
        (laid_out("AH", stock="KD 7C 5C 9C 9H"), Choice.TAKE, "f f f"),  # on to one that needs two
        (laid_out("AH", stock="KD 7C 5C 9C 9H"), Choice.LEAVE, "f f f"),
        (laid_out("AH", "9D", "AS 3C 9C 9H"), Choice.LEAVE, "f w f"),  # a card that fits goes up
        (laid_out("AH", "3C", "AS 3D 9C 9H"), Choice.LEAVE, "f w f"),  # 3C is not offered twice
        (laid_out("AH 3S", "3C", "AS 3D 9C 9H"), Choice.LEAVE, "f w"),  # but is with a slot more
        (laid_out("AH", "5C", "AC 3D 9C 9H"), Choice.LEAVE, "f w"),  # or if it needs less
        (laid_out("AH", "3C", "3D AC 3S 9C 9H"), Choice.TAKE, "1 f f w"),  # until a slot is free
        (laid_out("AH 3S", "9D", "3S 3C 9C 9H"), Choice.LEAVE, "f f"),  # a twin is far off
        (laid_out("KH", "9D", "3S 9C"), Choice.LEAVE, "f f"),  # up to the redeal
    ],
)
def test_a_press_makes_its_choice_and_plays_on_to_the_next(start, choice, moves):
    assert write_moves(press(start, choice)) == moves


@pytest.mark.parametrize(
    ("start", "choice", "reason"),
    [
        (laid_out("KH", "9D", "AS"), Choice.TAKE, "9♦ doesn't fit, and you have no free slot"),
        (laid_out("AH", "9D", redeals=0), Choice.LEAVE, "nothing left to turn"),
        (WON.position, Choice.TAKE, "it was won"),
        (laid_out("KH", "9D", redeals=0), Choice.LEAVE, "it was lost"),
    ],
)
def test_a_choice_that_cannot_be_made_says_why(start, choice, reason):
    assert not allows(start.table, choice)
    with pytest.raises(IllegalMoveError, match=reason):
        press(start, choice)


@pytest.mark.parametrize("seed", range(6))
def test_a_press_from_any_table_ends_at_the_first_stop_and_redeals_only_when_asked(seed):
    for start, choice, step in presses_from_play_by_hand(seed):
        assert not start.table.waste or choice_made(start.table, step[0]) is choice
        assert (REDEAL in step) == (choice is Choice.LEAVE and start.table.can_redeal)
        reached = start.play(step[0])
        for move in step[1:]:
            table = reached.table
            assert not is_stop(table) or (choice, table.waste) == (Choice.LEAVE, start.table.waste)
            assert not finish(reached)
            if move == FLIP and table.pass_number == 2 and table.waste:
                assert table.legal_moves() == (FLIP,), "the second pass passes no choice"
            reached = reached.play(move)
        assert is_stop(reached.table) or finish(reached) or reached.table.status != Status.PLAYING


@pytest.mark.parametrize("seed", range(6))
def test_where_a_press_stops_depends_on_no_unturned_card(seed):
    for start, choice, step in presses_from_play_by_hand(seed):
        if start.table.unturned:
            turned = step.count(FLIP)
            rest = list(start.stock[turned:])
            random.Random(seed).shuffle(rest)
            assert press(Position(start.table, (*start.stock[:turned], *rest)), choice) == step


def test_a_press_stops_at_a_card_that_fits_if_it_could_wait_for_its_twin():
    start = case("fitting-card-loses").position
    reached = start.after(press(start, Choice.LEAVE))
    assert reached.table.waste_top == CARDS["QS"]
    assert solve(reached).result is Result.WINNABLE
    assert solve(reached.after(press(reached, Choice.TAKE))).result is Result.LOST


def test_a_press_stops_at_such_a_card_when_only_one_is_unturned():
    assert is_stop(case("review-cliff").up_to(125).table)


def test_playing_on_never_loses_an_endgame_that_can_be_seen_to_the_end():
    played_on = 0
    for start in map(endgame, range(150)):
        if start.stock and start.table.unturned <= 1:
            step = press(start, Choice.LEAVE)
            played_on += len(step) > 1
            assert can_be_won(start.after(step)) == can_be_won(start.play(FLIP))
    assert played_on > 10


def test_finish_is_offered_exactly_when_nothing_is_secret_and_playing_what_fits_wins():
    offers = 0
    for game in map(game_of, RECORDED[:30]):
        for count in range(100, len(game.moves), 9):
            start = game.up_to(count).position
            step = finish(start)
            assert bool(step) == (wins(start, play_out(start, greedy)) and not start.table.unturned)
            if step:
                offers += 1
                assert wins(start, step)
    assert offers > 10


def test_a_won_game_has_nothing_to_finish():
    assert finish(WON.position) is None
