import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.presses import play
from oddeven.moves import FLIP, PLAY_WASTE
from oddeven.notation import write_moves
from oddeven.pacing import PREVIEW, Pace, finish, press, skip, skip_stop
from oddeven.position import IllegalMoveError, Position
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, play_out, taught
from oddeven.table import Status
from tests.oddeven.games import can_be_won, endgame, played, positions_of
from tests.oddeven.walks import games, position
from tests.recorded import RECORDED, WON, case, game_of

paces = st.sampled_from(Pace)


@pytest.mark.parametrize(
    ("pace", "moves"),
    [(Pace.CLASSIC, "f"), (Pace.QUICK, "f f f"), (Pace.TURBO, "f f f w f f")],
)
def test_each_pace_does_its_share(pace, moves):
    assert write_moves(press(position("KH", stock="9D 9C AS 9H 9S"), FLIP, pace)) == moves


def test_turbo_leaves_a_waste_card_whose_twin_is_in_the_reserve():
    assert press(position("AS", stock="AS 9D"), FLIP, Pace.TURBO) == (FLIP,)


@given(games, paces)
def test_no_pace_redeals_plays_a_reserve_card_or_loses_a_choice(game, pace):
    for first in game.table.legal_moves():
        current = game.position.play(first)
        for automatic in press(game.position, first, pace)[1:]:
            if automatic == PLAY_WASTE:
                assert pace is Pace.TURBO
            else:
                assert current.table.legal_moves() == (automatic,) == (FLIP,)
            current = current.play(automatic)


@pytest.mark.parametrize(
    ("start", "flips"),
    [
        (position("KH", stock="9D 3S AS 9C"), 3),  # until a card fits
        (position("KH", stock="9D 3S 9C"), 3),  # or the stock ends
        (position("AH", stock="KD 5S 3S 9C"), 3),  # with a slot to spend, a card that needs one
        (position("AH 2C", stock="KD 5S 3S 9C"), 2),  # with a choice of slots, one that needs two
        (position("AH 3S", stock="KD 3S 9D 9C"), 4),  # but not a twin
    ],
)
def test_skip_stops_on_a_card_worth_seeing(start, flips):
    assert skip(start, Pace.CLASSIC) == (FLIP,) * flips


def test_skip_needs_a_stock():
    with pytest.raises(IllegalMoveError, match="The stock is empty"):
        skip(position(waste="KH"), Pace.CLASSIC)


@given(games, paces)
def test_skip_judges_by_turned_cards_alone(game, pace):
    if game.table.unturned:
        step = skip(game.position, pace)
        stock, turned = game.position.stock, step.count(FLIP)
        assert skip(Position(game.table, stock[:turned] + stock[turned:][::-1]), pace) == step


def test_finish_is_offered_exactly_when_nothing_is_secret_and_playing_what_fits_wins():
    offers = 0
    for game in map(game_of, RECORDED[:30]):
        for count in range(100, len(game.moves), 9):
            start = game.up_to(count).position
            wins = start.after(play_out(start, greedy)).table.status is Status.WON
            step = finish(start)
            assert (step is not None) == (wins and not start.table.unturned)
            if step:
                offers += 1
                assert start.after(step).table.status is Status.WON
    assert offers > 10


def test_a_won_game_has_nothing_to_finish():
    assert finish(WON.position) is None


def test_turbo_leaves_a_second_pass_card_whose_twin_is_still_to_come():
    start = case("turbo-loses").position
    assert solve(start.after(press(start, FLIP, Pace.TURBO))).result is Result.WINNABLE


def test_turbo_never_loses_an_endgame_that_can_be_seen_to_the_end():
    put_up = 0
    for start in map(endgame, range(150)):
        if start.stock and start.table.unturned <= 1:
            step = press(start, FLIP, Pace.TURBO)
            if PLAY_WASTE in step:
                put_up += 1
                assert can_be_won(start.after(step)) == can_be_won(start.play(FLIP))
    assert put_up > 5


def test_skip_stops_when_a_reserve_card_comes_to_fit():
    assert play(case("easy-deal-lost-by-skip").deal, greedy, Pace.TURBO, shortcuts=True)[1]


@pytest.mark.parametrize("seed", range(8))
def test_the_aids_change_nothing_for_the_taught_rule_but_its_presses(seed):
    game = played(seed, taught)
    presses, won = play(game.deal, taught, Pace.TURBO, shortcuts=True)
    assert won >= (game.table.status is Status.WON)
    assert presses < len(game.moves) / 2


@pytest.mark.parametrize("pace", Pace)
def test_a_second_pass_skip_passes_a_choice_only_if_it_stops_within_the_preview(pace):
    stops = []
    for start in positions_of(played(3, taught)):
        if start.table.seen_stock:
            step = skip(start, pace)
            stops.append(skip_stop(start.table, pace))
            assert stops[-1] == step.count(FLIP)
            passed = [start.after(step[:n]).table for n in range(1, len(step)) if step[n] == FLIP]
            assert stops[-1] <= PREVIEW or all(t.legal_moves() == (FLIP,) for t in passed)
        else:
            assert skip_stop(start.table, pace) is None
    assert max(stops) >= PREVIEW
