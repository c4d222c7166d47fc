"""A small run of the benchmark that checks the coach against a larger search."""

import random
from collections import Counter
from dataclasses import replace

from bench.coach import FAULTS, PLAYERS, Audit, reviewed
from oddeven.cards import shuffled_deal
from oddeven.coaching.falls import Cause, Fall, Prospect
from tests.recorded import case

POSITIONS = 5_000_000
GAMES = {"greedy, by hand": 10, "always Take": 0, "a coin": 5, "the rule": 4}


def test_a_larger_search_finds_no_fault_with_the_coach():
    counts = Counter()
    for player, seed in GAMES.items():
        game = PLAYERS[player](shuffled_deal(random.Random(seed)))
        counts.update(Audit(reviewed(game), POSITIONS).findings())
    assert not counts.keys() & FAULTS
    assert len(counts) == 5, "every check had something to look at"


def test_the_audit_catches_a_review_that_invents_odds_and_blames_luck():
    found = reviewed(case("review-cliff"))
    start, end = Prospect(125, 1.0), Prospect(126, 0.5)
    wrong = replace(
        found,
        prospects=(start, end),
        mistakes=found.mistakes[:1],
        falls=(Fall(start, end, Cause.LUCK),),
    )
    assert set(Audit(wrong, POSITIONS).findings()) & set(FAULTS) == {
        "missed losing presses",
        "odds on certain tables",
        "mistakes called luck",
        "tables with two chances",
    }
