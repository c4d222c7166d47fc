import os
import pickle
import random
import subprocess
import sys
from functools import cache

import pytest

from oddeven.cards import shuffled_deal
from oddeven.choices import Choice, allows, play_by, played_by
from oddeven.coaching import advice
from oddeven.engine.free_cells import move_for
from oddeven.game import Game
from oddeven.hints import hint
from oddeven.moves import FLIP, REDEAL
from oddeven.position import IllegalMoveError
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient
from oddeven.table import Status
from oddeven.three_steps import steps_take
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
    buried = [card for card in needs if card not in position.stock]
    departs = takes != steps_take(table)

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
        "You have no free slot": lambda: not allows(table, Choice.TAKE),
        "Step 1: it needs no other": lambda: takes and not needs,
        "Step 1: it needs {count} card, no more": lambda count, slots: (
            takes and len(needs) == count <= slots == table.free_slots
        ),
        "Step 1: it needs {count} card, more": lambda count, slots: (
            not takes and len(needs) == count > slots == table.free_slots
        ),
        "Step 2": lambda card, number, slots: (
            card in buried
            and (number, slots) == (len(needs) + len(buried), table.free_slots)
            and takes == (number <= slots)
        ),
        "Step 3": lambda: not takes and needs and top in table.seen_stock,
        "Despite the steps: it could get stuck behind {card}, which is": lambda card: (
            departs and card in buried
        ),
        "Despite the steps: it could get stuck behind {card}, which may": lambda card: (
            departs and card in needs and card in position.stock
        ),
        "Despite the steps: {card} in your": lambda card: departs and card in table.reserve,
        "Despite the steps: it could get stuck in": lambda count: departs and takes,
        "If ": lambda offered, card, cover: departs and offered == top and other_loses(),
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


def test_a_hint_is_two_true_sentences_of_at_most_17_words_for_a_button_that_can_be_pressed():
    used = set()
    for start in dealt(3), *map(endgame, range(60)):
        for position, given in hinted(start)[0]:
            assert allows(position.table, given.choice)
            assert (len(given.reasons), len(given.why.split()) <= 17) == (2, True)
            tests = claims(position, given.move)
            for phrase in given.reasons:
                (words,) = filter(phrase.text.startswith, tests)
                assert tests[words](**dict(phrase.facts)), f"“{phrase}” is false"
                used.add(words)
    assert len(used) >= 15


def test_early_in_a_game_nearly_every_hint_follows_the_steps_and_names_one():
    games = (played_by(shuffled_deal(random.Random(seed)), steps_take) for seed in range(4))
    tables = [Game(game.deal, game.steps[:n]).table for game in games for n in range(1, 9)]
    named = [table for table in tables if "Step " in hint(table).why]
    assert len(named) >= 0.9 * len(tables)
    assert all(hint(table).move.is_play == steps_take(table) for table in named)


def test_one_unturned_card_is_no_secret():
    table = case("review-cliff").up_to(125).table
    assert (table.unturned, hint(table).why) == (
        1,
        "Leave 7♦. If 7♦ is taken, 8♣ gets stuck under 9♦ with no slot free.",
    )


def test_a_hint_gives_the_step_and_not_the_search_where_they_agree():
    table = case("mistake-called-luck").up_to(117).table
    assert hint(table).why == "Leave K♠. Step 1: it needs 7 cards, more than your free slots (1)."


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
