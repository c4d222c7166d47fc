import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings

from oddeven.cards import DECK, Suit, shuffled_deal
from oddeven.changes import change_from
from oddeven.game import Game
from oddeven.moves import FLIP, PLAY_SLOT, PLAY_WASTE, REDEAL, Move, Pile
from oddeven.notation import CARDS, MOVES, checkpoint
from oddeven.position import IllegalMoveError, Position
from oddeven.table import Status
from oddeven.wording import Phrase
from tests.oddeven.walks import games, position, whole_games
from tests.recorded import LOST, RECORDED, WON, game_of


def test_all_80_pysolfc_games_agree_at_every_checkpoint():
    assert len(RECORDED) == 80
    for recorded in RECORDED:
        game = game_of(recorded)
        for expected in recorded["checkpoints"]:
            assert checkpoint(game.up_to(expected["after"])) == expected, recorded["pysolfc_game"]


@given(games)
def test_the_104_cards_are_conserved(game):
    table = game.table
    up = [card for suit in Suit for pile in Pile for card in table.foundation(suit, pile)]
    cards = [*filter(None, table.reserve), *table.waste, *game.position.stock, *up]
    assert Counter(cards) == Counter(DECK * 2)


@given(whole_games)
@settings(max_examples=20)
def test_undo_inverts_every_move(game):
    walked = Game(game.deal)
    for step in game.steps:
        after = walked.take(step)
        assert after.undo().position == walked.position
        walked = after


@given(whole_games)
def test_the_shorter_pile_is_never_worse(game):
    unnamed = [move._replace(pile=None) for move in game.moves]
    assert Position.dealt(game.deal).after(unnamed).table.score == game.table.score


@given(games)
def test_exactly_the_listed_moves_are_legal(game):
    def is_legal(move):
        try:
            game.position.play(move)
        except IllegalMoveError:
            return False
        return True

    legal = tuple(filter(is_legal, (*PLAY_SLOT, PLAY_WASTE, FLIP, REDEAL)))
    assert legal == game.table.legal_moves()
    assert (game.table.status is Status.PLAYING) == bool(legal)


@given(games)
def test_the_table_tells_nothing_of_the_unturned_order(game):
    secret = game.table.unturned
    reordered = game.deal[: 104 - secret] + game.deal[104 - secret :][::-1]
    assert Game(reordered, game.steps).table == game.table
    assert game.table.unseen_cards() == tuple(sorted(game.deal[104 - secret :]))


def test_a_gap_is_filled_from_the_waste_then_the_stock_then_not_at_all():
    start = position("AS 3S 5S", waste="KH", stock="QD")
    refills = [start.after(PLAY_SLOT[: slot + 1]).table.reserve[slot] for slot in range(3)]
    assert refills == [CARDS["KH"], CARDS["QD"], None]


def test_the_redeal_keeps_the_order_of_the_first_pass():
    second = position(stock="KH QD 9C").after([FLIP] * 3 + [REDEAL])
    assert [card.code for card in second.table.seen_stock] == ["KH", "QD", "9C"]
    assert second.play(FLIP).table.waste == (CARDS["KH"],)


def test_a_card_that_fits_both_piles_takes_the_shorter_unless_one_is_named():
    start = position("2S", spades=(7, 0))
    assert start.play(MOVES["1"]).table.heights[6:] == (7, 1)
    assert start.play(MOVES["1o"]).table.heights[6:] == (8, 0)


def test_a_game_is_lost_only_when_no_play_flip_or_redeal_is_left():
    assert position("KH", waste="QD").table.status is Status.PLAYING
    assert position("AS", waste="QD", redeals=0).table.status is Status.PLAYING
    assert position("KH", stock="QD", redeals=0).table.status is Status.PLAYING
    assert position("KH", waste="QD", redeals=0).table.status is Status.LOST
    assert position("KH").table.status is Status.LOST


@pytest.mark.parametrize(
    ("start", "token", "why"),
    [
        (position("9S", stock="KH", spades=(2, 3)), "1", "9♠ has to wait: spades want 5♠ or 8♠"),
        (position("9S", stock="KH", spades=(7, 0)), "1", "9♠ has to wait: spades want 2♠"),
        (position("9S", stock="KH", spades=(13, 0)), "1", "9♠ has to wait: spades want 2♠"),
        (position("AS"), "1e", "A♠ fits the odd pile: the even pile wants 2♠"),
        (position("2S", spades=(13, 0)), "1o", "2♠ fits the even pile: the odd pile is complete"),
        (position("AS"), "4", "Slot 4 is empty"),
        (position("AS"), "w", "The waste is empty"),
        (position(waste="KH"), "f", "The stock is empty: redeal to go through the waste again"),
        (position("AS"), "f", "The stock is empty, and there is nothing left to turn"),
        (position(stock="KH"), "r", "The redeal comes when the stock is empty: it still holds 1"),
        (position("AS", waste="KH", redeals=0), "r", "The one redeal has been used"),
        (position("AS"), "r", "The waste is empty, so there is nothing to redeal"),
        (WON.position, "f", "The game is over: it was won"),
        (LOST.position, "1", "The game is over: it was lost"),
    ],
)
def test_an_illegal_move_says_why(start, token, why):
    with pytest.raises(IllegalMoveError) as refusal:
        start.play(MOVES[token])
    assert str(refusal.value) == why


@pytest.mark.parametrize(
    "move",
    [
        *map(Move, ("x", "F", "W", "10", "0", "", "fr", "1o", " 1", 1, None)),
        *(Move("f", Pile.ODD), Move("r", Pile.EVEN), Move("w", 2), Move("1", "odd")),
    ],
    ids=repr,
)
def test_what_is_not_a_move_is_refused(move):
    with pytest.raises(IllegalMoveError, match="is not a move"):
        position("AS", waste="AH", stock="KH").play(move)


def test_an_error_keeps_its_words_through_pickling():
    cause = Phrase("Slot {slot} is empty")(slot=3)
    error = pickle.loads(pickle.dumps(IllegalMoveError(cause)))
    assert isinstance(error, ValueError)
    assert str(error) == str(error.phrase) == str(cause)


def test_a_change_reports_what_a_step_did():
    step = (FLIP, FLIP, PLAY_SLOT[0], PLAY_WASTE)
    change = change_from(position("AS", stock="2S KH"), step)
    assert (change.played, change.turned, change.refilled) == ((CARDS["AS"], CARDS["2S"]), 2, {0})
    assert change.raised == {(Suit.SPADES, Pile.ODD), (Suit.SPADES, Pile.EVEN)}


def test_a_game_can_be_cut_in_the_middle_of_a_step():
    game = replace(WON, steps=(WON.moves[:3], WON.moves[3:9]))
    assert game.up_to(5).steps == (WON.moves[:3], WON.moves[3:5])
    assert game.up_to(0).steps == ()


def test_the_shuffle_draws_on_the_system_and_favours_no_place():
    random.seed(1)
    first = shuffled_deal()
    random.seed(1)
    assert shuffled_deal() != first
    rng = random.Random(7)
    deals = [shuffled_deal(rng) for _ in range(2600)]
    for place in (0, 9, 103):
        counts = Counter(deal[place] for deal in deals)
        chi_squared = sum((counts[card] - 50) ** 2 / 50 for card in DECK)
        assert chi_squared < 88  # the 99.9th percentile, at 51 degrees of freedom
