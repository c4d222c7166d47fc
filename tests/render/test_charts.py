import io

import pytest
from PIL import Image

from render.charts import PLAYERS, prospects_chart, score_chart
from render.form_chart import form_chart, running_rates
from render.palette import Ink


def inks(file):
    return Image.open(io.BytesIO(file))


def amount(file, ink):
    return inks(file).histogram()[ink]


def has_a_clear_margin(file):
    picture = inks(file)
    picture.paste(Ink.TRAY, (24, 24, picture.width - 24, picture.height - 18))
    drawn = picture.histogram()
    return not any(drawn[ink] for ink in (Ink.CHALK, Ink.MUTED, Ink.GOLD, Ink.HINT))


@pytest.mark.parametrize(
    "scores",
    [{}, {50: 0}, {0: 1}, {104: 1}, {104: 1_000_000, 3: 1}, dict.fromkeys(range(105), 999_999)],
    ids=["empty", "zeros", "nought", "one win", "a million", "full"],
)
def test_any_spread_of_scores_stays_inside_the_chart(scores):
    assert has_a_clear_margin(score_chart(scores, unit=PLAYERS))


def test_only_a_win_gets_a_gold_bar():
    assert amount(score_chart({104: 5}), Ink.GOLD) > 10 * amount(score_chart({103: 5}), Ink.GOLD)


def test_one_game_among_a_million_still_shows():
    crowd = {60: 1_000_000}
    assert amount(score_chart(crowd | {3: 1}), Ink.MUTED) > amount(score_chart(crowd), Ink.MUTED)


@pytest.mark.parametrize("score", [-1, 105])
def test_an_impossible_score_is_refused(score):
    with pytest.raises(ValueError, match="from 0 to 104"):
        score_chart({score: 1})


@pytest.mark.parametrize(
    ("points", "mistakes"),
    [
        ([], []),
        ([(0, 0.8)], [0]),
        ([(0, 1), (300, 0)], [300, 299, 298]),
        ([(90, 0), (10, 1), (10, 0.5)], [0, 10, 400]),
    ],
    ids=["no points", "one point", "crowded at the end", "unsorted"],
)
def test_any_prospects_stay_inside_the_chart(points, mistakes):
    assert has_a_clear_margin(prospects_chart(points, mistakes))


def test_mistakes_are_numbered_in_the_order_given():
    points = [(0, 1), (100, 0)]
    assert prospects_chart(points, [20, 70]) != prospects_chart(points, [70, 20])


def test_mistakes_on_neighbouring_moves_do_not_hide_each_other():
    points = [(0, 1), (200, 1)]
    apart, together = prospects_chart(points, [20, 90, 160]), prospects_chart(points, [90, 91, 92])
    assert amount(together, Ink.SHADOW) == amount(apart, Ink.SHADOW)


def test_prospects_show_the_course_of_a_game_and_not_its_length():
    assert prospects_chart([(0, 1), (50, 0)], [25]) == prospects_chart([(0, 1), (200, 0)], [100])


@pytest.mark.parametrize("scores", [[], [0], [104], [104] * 50, list(range(105))])
@pytest.mark.parametrize("rates", [(0.55, 0.98), (0, 0), (1, 1)])
def test_any_form_stays_inside_the_chart(scores, rates):
    assert has_a_clear_margin(form_chart(scores, *rates))


def test_form_shows_only_the_last_fifty_games():
    recent = [104, 40] * 25
    assert form_chart([7, 104, *recent], 0.55, 0.98) == form_chart(recent, 0.55, 0.98)


def test_the_running_win_rate_looks_back_ten_games():
    rates = running_rates([104, 103, *[50] * 9, 104])
    assert (rates[:2], rates[-3:]) == ([1, 0.5], [0.1, 0, 0.1])


def test_form_refuses_an_impossible_score():
    with pytest.raises(ValueError, match="from 0 to 104"):
        form_chart([105], 0.55, 0.98)
