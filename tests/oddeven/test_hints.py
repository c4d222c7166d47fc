import os
import pickle
import re
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

from oddeven.cards import DECK
from oddeven.coaching.reasons import NUMBER_NAMES, reason
from oddeven.hints import hint
from oddeven.moves import FLIP, PLAY_WASTE, REDEAL
from oddeven.position import IllegalMoveError
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient
from oddeven.table import Status
from tests.oddeven.games import (
    can_be_won,
    dealt,
    endgame,
    played,
    positions_of,
    with_stock_reshuffled,
)
from tests.recorded import LOST, WON

CARDS = {str(card): card for card in DECK}


@cache
def hinted(position):
    """Each position on the way to the end with its hint, and how the game ended."""
    hints = []
    while position.table.status is Status.PLAYING:
        hints.append((position, hint(position.table)))
        position = position.play(hints[-1][1].move)
    return hints, position.table.status


def claims(position, move):
    """Every phrase that a reason may use, with the test of its truth."""
    table, after = position.table, position.play(move).table
    top, card = table.waste_top, table.card_for(move)
    where = after if move.is_play else table
    return {
        "Play {card} from the waste": lambda c: move == PLAY_WASTE and c == card,
        "Play {card}": lambda c: move.slot is not None and c == card,
        "Hold {card}": lambda c: c in table.reserve and table.fits(c),
        "Leave {card}": lambda c: c == top,
        "(?:Flip|and flip)": lambda: move == FLIP,
        "(?:Redeal|and redeal)": lambda: move == REDEAL,
        "nothing fits": lambda: not any(map(table.fits, (*table.reserve, top))),
        "only the reserve is left": lambda: not table.waste and not table.stock_size,
        "it goes up without taking a reserve slot": lambda: after.reserve == table.reserve,
        "it fits, but it can go up later": lambda: table.fits(top),
        "that pulls in {card}": lambda c: c == top == after.reserve[move.slot],
        "which can go up next": lambda: after.fits(top),
        "and uncovers {card}, which fits": lambda c: c == after.waste_top and after.fits(c),
        "the waste is empty, so there is no card to choose yet": lambda: not table.waste,
        "the waste's {card}": lambda c: c == top,
        "already has its twin in the reserve": lambda: top in table.reserve,
        "and its twin is still to come": lambda: top in position.stock,
        "(?:which )?is {count} cards? from wanted": lambda n: n == len(where.cards_before(top)) > 0,
        r"\({count} already in the reserve\)": lambda n: (
            n == sum(c in after.reserve for c in after.cards_before(top))
        ),
        "and waits for {card}, which is buried under it": lambda c: (
            c in table.cards_before(top)
            and c in table.waste[:-1]
            and c not in (*position.stock, *table.reserve)
        ),
        "from there the game can be won": lambda: (
            solve(position.play(move)).result is Result.WINNABLE
        ),
        "the game can no longer be won, so this plays for score": lambda: not can_be_won(position),
    }


def check_truth(position, move, sentence):
    """Returns the phrases used. Any word that is not part of one fails."""
    used = []
    for phrase, is_true in claims(position, move).items():
        pattern = phrase.format(card=r"(\w+[♣♦♥♠])", count=f"({'|'.join(NUMBER_NAMES)})")
        if match := re.search(pattern, sentence):
            values = [CARDS.get(word) or NUMBER_NAMES.index(word) for word in match.groups()]
            assert is_true(*values), f"“{match[0]}” is false"
            sentence = sentence.replace(match[0], "")
            used.append(phrase)
    assert not sentence.strip(" :;,.")
    return used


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


def test_every_hint_is_one_true_sentence():
    used = Counter()
    for start in dealt(3), *map(endgame, range(60)):
        for position, advice in hinted(start)[0]:
            assert advice.why.index(".") == len(advice.why) - 1
            used.update(check_truth(position, advice.move, advice.why))
    assert used["from there the game can be won"]
    assert used["the game can no longer be won, so this plays for score"]


def test_the_reason_for_any_legal_move_is_true():
    used = Counter()
    for position in (*positions_of(played(0, patient)), *positions_of(WON)):
        for move in position.table.legal_moves():
            # A reserve card is never advised when its slot would be filled from the stock.
            if position.table.waste or not position.stock or not move.is_play:
                used.update(check_truth(position, move, reason(position.table, move)))
    outlooks = 2
    assert len(used) == len(claims(position, move)) - outlooks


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
