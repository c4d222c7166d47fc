import os
import pickle
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

from oddeven.coaching.reasons import reasons
from oddeven.engine.free_cells import move_for
from oddeven.hints import hint
from oddeven.moves import FLIP, PLAY_WASTE, REDEAL
from oddeven.position import IllegalMoveError
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient, taught
from oddeven.table import Status
from oddeven.wording import Phrase, Plural
from oddeven.wording.rule import RULE
from tests.oddeven.games import (
    can_be_won,
    dealt,
    endgame,
    played,
    positions_of,
    with_stock_reshuffled,
)
from tests.recorded import LOST, WON, case


@cache
def hinted(position):
    """Each position on the way to the end with its hint, and how the game ended."""
    hints = []
    while position.table.status is Status.PLAYING:
        hints.append((position, hint(position.table)))
        position = position.play(hints[-1][1].move)
    return hints, position.table.status


def claims(position, move):
    """The test of each sentence's truth, given its facts."""
    table, after = position.table, position.play(move).table
    waste_top, played_card, slots = table.waste_top, table.card_for(move), table.free_slots
    needed = set(table.cards_before(waste_top)) - set(table.reserve) if waste_top else set()
    agrees = taught(table).is_play == move.is_play
    takes, leaves = move.is_play and not agrees, not move.is_play and not agrees

    def result(after_move):
        return solve(position.play(after_move)).result

    def other():
        return table.legal_moves()[-1] if move.is_play else move_for(table, True)

    return {
        Phrase("Flip: nothing fits."): lambda: table.legal_moves() == (move,) == (FLIP,),
        Phrase("Redeal: nothing fits."): lambda: table.legal_moves() == (move,) == (REDEAL,),
        Plural(
            "Flip, and save your free slot.", "Flip, and save your {count} free slots."
        ): lambda count: move == FLIP and count == slots > 0,
        Plural(
            "Redeal, and save your free slot.", "Redeal, and save your {count} free slots."
        ): lambda count: move == REDEAL and count == slots > 0,
        Phrase("Flip, and leave {card} in the waste for now."): lambda card: (
            move == FLIP and card == waste_top
        ),
        Phrase("Redeal, and leave {card} for the second pass."): lambda card: (
            move == REDEAL and card == waste_top
        ),
        Phrase("Play {card}: there is nothing left to turn."): lambda card: (
            card == played_card and not position.stock
        ),
        Phrase("Play {card} from the waste: it fits."): lambda card: (
            move == PLAY_WASTE and card == played_card
        ),
        Plural(
            "Play {card}, to take {top} into your free slot.",
            "Play {card}, to take {top} into one of your {count} free slots.",
        ): lambda card, top, count: (
            (card, top, count) == (played_card, after.reserve[move.slot], slots)
        ),
        Phrase("Play {card}, to take the stock's top card into its slot."): lambda card: (
            after.reserve[move.slot] == position.stock[0]
        ),
        Phrase("The waste is empty, so there is no card to choose yet."): lambda: not table.waste,
        Phrase("{top} needs no other card first, so the slot stays free."): lambda top: (
            top == waste_top and after.free_slots >= slots
        ),
        Plural(
            "{top} needs {count} other card first.", "{top} needs {count} other cards first."
        ): lambda top, count: top == waste_top and count == len(needed),
        Phrase("{top} has its twin in the reserve."): lambda top: (
            top == waste_top and top in table.reserve
        ),
        Phrase("The rule: {rule}"): lambda rule: agrees and rule in RULE,
        Phrase(
            "The rule would leave it, but it can go up at once, which clears the way."
        ): lambda: takes and table.fits(waste_top),
        Phrase("The rule would leave it, but all that it needs is still in the stock."): lambda: (
            takes and needed <= set(position.stock)
        ),
        Phrase("The rule would leave it, but you have free slots to spare."): lambda: (
            takes and slots >= 3
        ),
        Phrase(
            "The rule would leave it, but taking it uncovers {card}, which you need."
        ): lambda card: takes and card == after.waste_top,
        Phrase("The rule would leave it, but then it would have to be dug out later."): lambda: (
            takes and table.pass_number == 2
        ),
        Phrase("The rule would leave it, but playing ahead favours taking it."): lambda: takes,
        Phrase("The rule would take it, but its twin is still in the stock."): lambda: (
            leaves and waste_top in position.stock
        ),
        Phrase(
            "The rule would take it, but it needs {card}, which is buried in the waste."
        ): lambda card: (
            leaves and card in needed and card in table.waste and card not in position.stock
        ),
        Phrase("The rule would take it, but that would spend your last free slot."): lambda: (
            leaves and slots == 1
        ),
        Phrase("The rule would take it, but playing ahead favours leaving it."): lambda: leaves,
        Phrase(
            "Your chance to win is about {advised} this way, and {other} the other way."
        ): lambda advised, other: 1 > advised > other > 0,
        Phrase("It is a toss-up: about {chance} to win either way."): lambda chance: (
            0 < chance < 1 < table.unturned
        ),
        Phrase("From there the game can be won."): lambda: result(move) is Result.WINNABLE,
        Phrase("It is a toss-up: the game can be won either way."): lambda: (
            agrees and result(move) is result(other()) is Result.WINNABLE
        ),
        Phrase("The game can be won this way, and is lost the other way."): lambda: (
            (result(move), result(other())) == ("winnable", "lost")
        ),
        Phrase("The game can no longer be won, so this plays for score."): lambda: (
            not can_be_won(position)
        ),
    }


def check_truth(position, move, phrases):
    """Returns the phrases used, without their facts."""
    tests = claims(position, move)
    for phrase in phrases:
        assert tests[phrase()](**dict(phrase.facts)), f"“{phrase}” is false"
    departs = taught(position.table).is_play != move.is_play and position.table.waste
    assert any("The rule would" in phrase.text for phrase in phrases) == bool(departs)
    return [phrase() for phrase in phrases]


def test_following_hints_wins_a_deal_that_patient_loses():
    assert played(3, patient).table.status is Status.LOST
    assert hinted(dealt(3))[1] is Status.WON


def test_hints_win_the_endgames_that_plain_search_wins_once_no_card_is_secret():
    for position in map(endgame, range(120)):
        if not position.table.unturned:
            assert (hinted(position)[1] is Status.WON) == can_be_won(position)


def test_hints_keep_to_a_win_that_only_the_exhaustive_search_finds():
    game = played(1, greedy)
    assert hinted(game.up_to(game.moves.index(REDEAL)).position)[1] is Status.WON


def test_every_sentence_of_a_hint_is_true_and_a_departure_from_the_rule_is_owned():
    used = Counter()
    for start in dealt(3), *map(endgame, range(60)):
        for position, advice in hinted(start)[0]:
            used.update(check_truth(position, advice.move, advice.reasons))
    outlooks = (
        Phrase("Your chance to win is about {advised} this way, and {other} the other way."),
        Phrase("It is a toss-up: about {chance} to win either way."),
        Phrase("It is a toss-up: the game can be won either way."),
        Phrase("The game can be won this way, and is lost the other way."),
        Phrase("The game can no longer be won, so this plays for score."),
    )
    assert all(used[outlook] for outlook in outlooks)


def test_the_reasons_for_any_legal_move_are_true():
    used = Counter()
    for position in (*positions_of(played(0, patient)), *positions_of(WON)):
        for move in position.table.legal_moves():
            used.update(check_truth(position, move, reasons(position.table, move)))
    assert len(used) >= 20


def test_one_unturned_card_is_no_secret():
    table = case("review-cliff").up_to(125).table
    advice = hint(table)
    assert (table.unturned, advice.move, advice.reasons[-1]) == (
        1,
        FLIP,
        Phrase("The game can be won this way, and is lost the other way."),
    )


def test_a_hint_is_the_same_whatever_lies_unturned():
    for count in range(0, 100, 9):
        game = played(0, patient).up_to(count)
        other = with_stock_reshuffled(game)
        assert other.position.stock != game.position.stock
        assert hint(other.table) == hint(game.table)


def test_a_hint_is_the_same_in_another_process():
    positions, hints = zip(*hinted(dealt(3))[0][:150:5], strict=True)
    program = (
        "import pickle, sys; from oddeven.hints import hint;"
        "pickle.dump(tuple(map(hint, pickle.load(sys.stdin.buffer))), sys.stdout.buffer)"
    )
    worker = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps([position.table for position in positions]),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        check=True,
    )
    assert pickle.loads(worker.stdout) == hints


@pytest.mark.parametrize("game", [WON, LOST], ids=["won", "lost"])
def test_a_finished_game_has_no_hint(game):
    with pytest.raises(IllegalMoveError, match="The game is over"):
        hint(game.table)
