import os
import pickle
import subprocess
import sys
from functools import cache

import pytest

from oddeven.choices import Choice, allows, play_by
from oddeven.coaching import advice
from oddeven.engine.free_cells import move_for
from oddeven.hints import hint
from oddeven.moves import FLIP, REDEAL
from oddeven.position import IllegalMoveError
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient, rule_takes
from oddeven.table import Status
from tests.oddeven.games import can_be_won, dealt, endgame, played, with_stock_reshuffled
from tests.recorded import LOST, WON, case


@cache
def hinted(position):
    """Each position on the way to the end by hand with its hint, and how the game ended."""
    hints = []
    while position.table.status is Status.PLAYING:
        hints.append((position, hint(position.table)))
        position = position.play(hints[-1][1].move)
    return hints, position.table.status


def claims(position, move):
    """The test of each sentence's truth, by its first words, given its facts."""
    table, takes, top = position.table, move.is_play, position.table.waste_top
    needs = table.needs(top) if top else ()
    departs = takes != rule_takes(table)

    def result(decision):
        return solve(position.play(move_for(table, decision))).result

    def other_loses():
        return table.unturned > 1 or result(not takes) is Result.LOST

    return {
        "Take {card}.": lambda card: takes and card == top,
        "Leave {card}.": lambda card: move == FLIP and card == top,
        "Play {card}.": lambda card: not top and card == table.card_for(move),
        "Turn a card.": lambda: move == FLIP and not top,
        "Leave {card} and redeal.": lambda card: move == REDEAL and card == top,
        "There is nothing left": lambda: not allows(table, Choice.LEAVE),
        "There is no card": lambda: not top,
        "It fits.": lambda: takes and table.fits(top),
        "You have no free slot": lambda: not allows(table, Choice.TAKE),
        "It needs no other": lambda: takes and not needs,
        "It needs {count} card, no more": lambda count, slots: (
            takes and len(needs) == count <= slots == table.free_slots
        ),
        "It needs {count} card, more": lambda count, slots: (
            not takes and len(needs) == count > slots == table.free_slots
        ),
        "It needs {card}, which is buried": lambda card: (
            not takes and card in needs and card not in position.stock
        ),
        "This early": lambda: not takes and len(needs) > 1 and table.unturned > 60,
        "The rule would take": lambda: departs and not takes,
        "The rule would leave": lambda: departs and takes,
        "Taking it los": lambda: not takes and other_loses(),
        "Leaving it los": lambda: takes and other_loses(),
        "That way": lambda: departs and result(takes) is Result.WINNABLE,
        "The coach can't tell": lambda: result(takes) is not Result.WINNABLE,
        "The game can no longer": lambda: not can_be_won(position),
    }


def test_following_hints_wins_a_deal_that_patient_loses_by_hand_and_with_the_buttons():
    assert played(3, patient).table.status is Status.LOST
    assert hinted(dealt(3))[1] is Status.WON
    steps = play_by(dealt(3), lambda table: hint(table).choice is Choice.TAKE)
    assert dealt(3).after(sum(steps, ())).table.status is Status.WON


def test_hints_win_the_endgames_that_plain_search_wins_once_no_card_is_secret():
    for position in map(endgame, range(120)):
        if not position.table.unturned:
            assert (hinted(position)[1] is Status.WON) == can_be_won(position)


def test_hints_keep_to_a_win_that_only_the_exhaustive_search_finds():
    game = played(1, greedy)
    assert hinted(game.up_to(game.moves.index(REDEAL)).position)[1] is Status.WON


def test_a_hint_is_two_true_sentences_of_at_most_30_words_for_a_button_that_can_be_pressed():
    used = set()
    for start in dealt(3), *map(endgame, range(60)):
        for position, given in hinted(start)[0]:
            assert allows(position.table, given.choice)
            assert (len(given.reasons), len(given.why.split()) <= 30) == (2, True)
            tests = claims(position, given.move)
            for phrase in given.reasons:
                (words,) = filter(phrase.text.startswith, tests)
                assert tests[words](**dict(phrase.facts)), f"“{phrase}” is false"
                used.add(words)
    assert len(used) >= 17


def test_one_unturned_card_is_no_secret():
    table = case("review-cliff").up_to(125).table
    assert (table.unturned, hint(table).why) == (1, "Leave 7♦. Taking it loses the game.")


def test_a_hint_warns_of_a_take_that_only_a_long_search_shows_to_lose():
    table = case("mistake-called-luck").up_to(117).table
    assert hint(table).why == "Leave K♠. Taking it lost in all of the coach's trial games."


def test_a_search_that_runs_out_is_owned_to(monkeypatch):
    monkeypatch.setattr(advice, "_FIRST_LOOK", 10)
    monkeypatch.setattr(advice, "_SECOND_LOOK", 10)
    why = hint(case("review-cliff").up_to(125).table).why
    assert why.endswith("The coach can't tell whether the game can still be won.")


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
