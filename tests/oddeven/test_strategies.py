import random
from dataclasses import replace

import pytest

from oddeven.cards import shuffled_deal
from oddeven.engine.fast_strategies import winning_line
from oddeven.moves import FLIP, PLAY_WASTE, REDEAL, Move
from oddeven.notation import CARDS
from oddeven.position import Position
from oddeven.strategies import greedy, patient, taught
from oddeven.table import Status, Table
from tests.oddeven.games import played


def table(reserve, waste, stock_size=20, redeals_left=1):
    """Nothing is up yet, so aces and twos fit. The reserve is padded with cards that don't."""
    codes = f"{reserve} KD KD KH KH QD QD QH QH".split()[:9]
    cards = tuple(CARDS[code] for code in codes), tuple(CARDS[code] for code in waste.split())
    return Table(*cards, (0,) * 8, stock_size, redeals_left)


def test_greedy_plays_the_reserve_then_the_waste_and_only_then_flips():
    assert greedy(table("9C AS", "2C")) == Move("2")
    assert greedy(table("9C", "2C")) == PLAY_WASTE
    assert greedy(table("9C", "5C")) == FLIP


def test_patient_plays_a_waste_card_that_fits_but_its_twin_first():
    assert patient(table("AS", "2C")) == PLAY_WASTE
    assert patient(table("AS 2C", "2C")) == Move("2")


def test_patient_pulls_in_a_card_that_lacks_no_more_than_it_has_playable_cards():
    assert patient(table("AS", "3C")) == Move("1")
    assert patient(table("AS", "5C")) == FLIP
    assert patient(table("AS AS", "5C")) == FLIP
    assert patient(table("AS 2H", "5C")) == Move("1")
    assert patient(table("AS 3C", "5C")) == Move("1")


def test_patient_allows_one_more_missing_card_in_the_second_pass():
    assert patient(replace(table("AS", "5C"), redeals_left=0)) == Move("1")


def test_patient_holds_its_cards_until_nothing_is_left_to_turn():
    assert patient(table("AS", "")) == FLIP
    assert patient(table("AS", "KC", stock_size=0)) == REDEAL
    assert patient(table("AS", "KC", stock_size=0, redeals_left=0)) == Move("1")


@pytest.mark.parametrize(
    ("reserve", "waste", "token"),
    [
        ("AS", "", "f"),  # a free slot is saved
        ("AS", "2C", "w"),
        ("AS", "3C", "1"),
        ("9C", "3C", "f"),  # no slot to take it into
        ("AS", "5C", "f"),
        ("AS 2H", "5C", "1"),
        ("AS 3C", "5C", "1"),  # a card in the reserve is not needed
        ("AS 3C", "3C", "f"),  # the second of a pair waits for the further pile
        ("2C", "2C", "f"),
        ("AS 3S", "5C", "1"),  # a chain is two free slots
        ("AS 3S", "7C", "f"),
        ("AS 3S 5S 7S", "9C", "1"),
    ],
)
def test_taught_does_what_the_rule_says(reserve, waste, token):
    assert taught(table(reserve, waste)) == Move(token)


def test_taught_redeals_and_at_the_end_plays_whatever_fits():
    assert taught(table("AS", "KC", stock_size=0)) == REDEAL
    assert taught(table("AS", "KC", stock_size=0, redeals_left=0)) == Move("1")


def test_taught_wins_most_deals():
    assert sum(played(seed, taught).table.status is Status.WON for seed in range(100)) >= 50


@pytest.mark.parametrize("strategy", [greedy, patient])
def test_screening_makes_the_same_moves_as_the_strategy(strategy):
    games = [played(seed, strategy) for seed in range(60, 120)]
    assert {game.table.status for game in games} == {Status.WON, Status.LOST}
    for game in games:
        line = game.moves if game.table.status is Status.WON else ()
        assert winning_line(Position.dealt(game.deal), patient=strategy is patient) == line


@pytest.mark.parametrize(("is_patient", "low", "high"), [(False, 25, 65), (True, 250, 340)])
def test_greedy_wins_one_deal_in_twenty_and_patient_three_in_ten(is_patient, low, high):
    deals = (shuffled_deal(random.Random(seed)) for seed in range(1000))
    assert (
        low
        <= sum(bool(winning_line(Position.dealt(deal), patient=is_patient)) for deal in deals)
        <= high
    )
