from statistics import fmean

import pytest

from oddeven.coaching import chances
from oddeven.coaching.chances import LOST, NOT_KNOWN, WON, Chance, chance
from tests.recorded import case


def test_a_chance_can_not_be_averaged_as_a_number():
    for values in [WON, NOT_KNOWN], [WON.known, NOT_KNOWN.known]:
        with pytest.raises(TypeError):
            fmean(values)


def test_undecided_guesses_widen_a_chance_until_it_is_not_known():
    assert Chance.mean([WON, LOST, NOT_KNOWN, LOST]) == Chance(0.25, 0.5)
    assert Chance.mean([WON, LOST, NOT_KNOWN, LOST]).known is None
    assert Chance.mean([LOST] * 19 + [NOT_KNOWN]).known == 0


@pytest.mark.parametrize("move_count", [118, 123])
def test_a_search_that_runs_out_gives_no_odds(monkeypatch, move_count):
    monkeypatch.setattr(chances, "_POSITIONS_TO_SOLVE", 1000)
    assert chance(case("mistake-called-luck").up_to(move_count).table).known is None


def test_a_jam_that_play_outs_miss_is_found_by_solving():
    assert chance(case("review-disagrees").up_to(87).table) == LOST


def test_a_sure_win_is_not_given_odds_because_the_formula_would_spoil_it():
    table = case("review-cliff").up_to(119).table
    assert (table.unturned, chance(table).known) == (5, 1)
