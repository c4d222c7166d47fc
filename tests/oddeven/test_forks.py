import pytest

from oddeven.choices import Choice, allows, press
from oddeven.forks import Side, first_parting, widest_fork
from oddeven.game import Game
from oddeven.moves import FLIP
from tests.recorded import WON


def pressed(letters):
    game = Game(WON.deal)
    for choice in (
        Choice.LEAVE,
        *(Choice.TAKE if each == "t" else Choice.LEAVE for each in letters),
    ):
        game = game.take(press(game.position, choice))
    return game


def fork_of(**results):
    """For each line of presses, a letter for each player: w won, and l lost."""
    plays = [(pressed(line).steps, each == "w") for line in results for each in results[line]]
    return widest_fork(WON.deal, plays)


def test_the_fork_counts_both_sides_at_the_table_where_they_split():
    fork = fork_of(t="wwlllllll", l="www")
    assert (fork.game.table, *fork[1:]) == (pressed("").table, Side(9, 2), Side(3, 3))
    assert allows(fork.game.table, Choice.TAKE)


def test_of_two_splits_the_one_with_the_greater_difference_is_the_fork():
    game, *sides = fork_of(t="wwl", lt="www", ll="llllll")
    assert (game.table, *sides) == (pressed("l").table, Side(3, 3), Side(6, 0))
    assert fork_of(t="www", lt="wll", ll="lll").game.table == pressed("").table


@pytest.mark.parametrize(
    "results",
    [{"t": "ww", "l": "ll"}, {"t": "l", "l": "wwwww"}, {"t": "wwl", "l": "wwwl"}, {"t": "wwlll"}],
    ids=["too few", "one alone", "too alike", "no split"],
)
def test_without_enough_players_or_a_real_split_there_is_none(results):
    assert fork_of(**results) is None


def test_five_players_with_two_on_a_side_are_enough():
    assert fork_of(t="ww", l="lll")[1:] == (Side(2, 2), Side(3, 0))


def test_a_difference_of_a_quarter_is_enough_and_a_little_less_is_not():
    assert fork_of(t="ll", l="wlll")[1:] == (Side(2, 0), Side(4, 1))
    assert fork_of(t="ll", l="w" * 6 + "l" * 19) is None


def test_a_move_that_the_bot_made_for_a_player_is_no_choice_of_theirs():
    unasked = [((sum(pressed("t").steps, ()),), False)] * 3
    assert widest_fork(WON.deal, [*unasked, *[(pressed("l").steps, True)] * 3]) is None


def test_two_games_part_at_their_first_different_move():
    parting = first_parting(pressed("ll"), pressed("lt"))
    assert (parting.table, parting.own, parting.other.is_play) == (pressed("l").table, FLIP, True)
    assert first_parting(pressed("l"), pressed("lt")) is None
