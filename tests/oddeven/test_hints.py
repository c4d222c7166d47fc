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
from oddeven.wording import hints as words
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
        words.FLIP_NOTHING_FITS: lambda: table.legal_moves() == (move,) == (FLIP,),
        words.REDEAL_NOTHING_FITS: lambda: table.legal_moves() == (move,) == (REDEAL,),
        words.FLIP_AND_SAVE: lambda count: move == FLIP and count == slots > 0,
        words.REDEAL_AND_SAVE: lambda count: move == REDEAL and count == slots > 0,
        words.FLIP_PAST: lambda card: move == FLIP and card == waste_top,
        words.REDEAL_PAST: lambda card: move == REDEAL and card == waste_top,
        words.PLAY_LAST: lambda card: card == played_card and not position.stock,
        words.PLAY_WASTE: lambda card: move == PLAY_WASTE and card == played_card,
        words.PLAY_FOR: lambda card, top, count: (
            (card, top, count) == (played_card, after.reserve[move.slot], slots)
        ),
        words.PLAY_BLIND: lambda card: after.reserve[move.slot] == position.stock[0],
        words.WASTE_EMPTY: lambda: not table.waste,
        words.NEEDS_NONE: lambda top: top == waste_top and after.free_slots >= slots,
        words.NEEDS: lambda top, count: top == waste_top and count == len(needed),
        words.HAS_TWIN: lambda top: top == waste_top and top in table.reserve,
        words.THE_RULE: lambda rule: agrees and rule in RULE,
        words.TAKE_NO_COST: lambda: takes and table.fits(waste_top),
        words.TAKE_NEEDS_COMING: lambda: takes and needed <= set(position.stock),
        words.TAKE_SLOTS_TO_SPARE: lambda: takes and slots >= 3,
        words.TAKE_UNCOVERS: lambda card: takes and card == after.waste_top,
        words.TAKE_OR_DIG: lambda: takes and table.pass_number == 2,
        words.TAKE_LOOKING_AHEAD: lambda: takes,
        words.LEAVE_TWIN_COMING: lambda: leaves and waste_top in position.stock,
        words.LEAVE_BLOCKED: lambda card: (
            leaves and card in needed and card in table.waste and card not in position.stock
        ),
        words.LEAVE_LAST_SLOT: lambda: leaves and slots == 1,
        words.LEAVE_LOOKING_AHEAD: lambda: leaves,
        words.CHANCES: lambda advised, other: 1 > advised > other > 0,
        words.TOSS_UP: lambda chance: 0 < chance < 1 < table.unturned,
        words.CAN_BE_WON: lambda: result(move) is Result.WINNABLE,
        words.EITHER_WINS: lambda: agrees and result(move) is result(other()) is Result.WINNABLE,
        words.OTHER_LOSES: lambda: (result(move), result(other())) == ("winnable", "lost"),
        words.FOR_SCORE: lambda: not can_be_won(position),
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
    outlooks = words.CHANCES, words.TOSS_UP, words.EITHER_WINS, words.OTHER_LOSES, words.FOR_SCORE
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
    assert (table.unturned, advice.move, advice.reasons[-1]) == (1, FLIP, words.OTHER_LOSES)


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
