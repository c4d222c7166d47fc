import json
import pickle
import random
from functools import cache
from itertools import pairwise

from bench.choosers import as_on_the_board
from oddeven.choices import played_by
from oddeven.coaching import advice, chances
from oddeven.coaching.chances import Chance
from oddeven.coaching.falls import Cause, Prospect
from oddeven.coaching.turning_point import tables_of
from oddeven.dead_games import is_proved_lost
from oddeven.game import Game
from oddeven.hindsight import hindsight
from oddeven.hints import hint
from oddeven.moves import FLIP
from oddeven.review import Findings, Review, best_choice
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient
from oddeven.wording.mistakes import MistakeKind
from oddeven.wording.moments import name_of_table
from tests.oddeven.games import played, with_stock_reshuffled
from tests.recorded import case


@cache
def stages(game):
    """The review after each advance, each sent through a pickle as it is on its way to a worker."""
    reviews = [Review.begin(game)]
    while not reviews[-1].done:
        reviews.append(pickle.loads(pickle.dumps(reviews[-1].advance())))
    return reviews


def reviewed(game):
    return stages(game)[-1]


def careless():
    return played(10, greedy)


def test_progress_rises_from_nothing_to_done():
    progress = [review.progress for review in stages(careless())]
    assert progress == sorted(set(progress))
    assert (progress[0], progress[-1]) == (0, 1)


def test_advancing_changes_neither_the_old_review_nor_a_finished_one():
    assert stages(careless())[0] == Review.begin(careless())
    assert reviewed(careless()).advance() == reviewed(careless())


def test_prospects_run_in_order_from_a_hopeful_deal_to_the_loss():
    prospects = reviewed(careless()).prospects
    counts = [prospect.move_count for prospect in prospects]
    assert counts == sorted(set(counts))
    assert (counts[0], prospects[-1]) == (0, Prospect(len(careless().moves), 0))
    assert prospects[0].chance > 0.8
    assert all(0 <= prospect.chance <= 1 for prospect in prospects)


def test_careless_play_gets_its_three_costliest_moves_each_with_a_legal_alternative():
    found = reviewed(careless()).mistakes
    costs = [mistake.chance_before - mistake.chance_after for mistake in found]
    assert len(found) == 3
    assert costs == sorted(costs, reverse=True)
    assert costs[-1] > 0
    for mistake in found:
        assert careless().moves[mistake.move_count] == mistake.played != mistake.better
        assert mistake.better in careless().up_to(mistake.move_count).table.legal_moves()


def test_the_move_that_threw_away_a_known_win_is_the_costliest():
    game = played(3, patient)
    worst = reviewed(game).mistakes[0]
    position = game.up_to(worst.move_count).position
    assert (worst.chance_before, worst.chance_after, position.table.unturned) == (1, 0, 0)
    assert solve(position.play(worst.better)).result is Result.WINNABLE
    assert solve(position.play(worst.played)).result is Result.LOST


def test_sampling_noise_is_never_reported_as_a_mistake(monkeypatch):
    """Every move is as good as any other here, but the samples are as noisy as they can be."""
    coin = random.Random(0)
    monkeypatch.setattr(advice, "played_out", lambda *_: Chance(*[float(coin.random() < 0.5)] * 2))
    reviews = [stages.__wrapped__(played(seed, greedy).up_to(60))[-1] for seed in range(3)]
    assert any(review.accuracy < 100 for review in reviews)
    assert not any(review.mistakes for review in reviews)


def test_a_resigned_game_is_judged_without_its_unturned_cards():
    game = careless().up_to(3)
    review, other = reviewed(game), reviewed(with_stock_reshuffled(game))
    assert (review.prospects, review.mistakes) == (other.prospects, other.mistakes)
    assert review.prospects[-1].move_count == 3


def test_filling_a_slot_blind_from_the_stock_is_weighed_against_flipping_first():
    (blind,) = reviewed(case("hindsight-too-early").up_to(2)).mistakes
    assert (blind.move_count, blind.kind, blind.better) == (1, MistakeKind.UNSEEN_CARD, FLIP)


def test_a_won_game_ends_at_certainty():
    game = played(1, patient)
    assert reviewed(game).prospects[-1] == Prospect(len(game.moves), 1)


def test_a_game_with_no_moves_has_one_prospect_and_no_mistakes():
    review = reviewed(Game(careless().deal))
    assert [prospect.move_count for prospect in review.prospects] == [0]
    assert review.mistakes == ()


def test_a_loss_with_one_card_unturned_is_pinned_on_its_move():
    found = reviewed(case("review-cliff")).findings
    worst = found.mistakes[0]
    assert (worst.move_count, worst.better, worst.cost) == (125, FLIP, 1)
    assert (found.deciding_fall.cause, worst.kind) == (Cause.DECISION, MistakeKind.TOO_SOON)
    assert (
        str(found.verdict)
        == "One move cut your chance from 100% to 0%: taking 7♦ (Pass 1, stock 1, 33/104)."
    )


def test_a_move_that_the_bot_made_is_not_the_players_mistake():
    by_hand = case("review-cliff")
    steps = *by_hand.steps[:124], by_hand.moves[124:126], *by_hand.steps[126:]
    found = reviewed(Game(by_hand.deal, steps)).findings
    assert 125 not in [mistake.move_count for mistake in found.mistakes]
    assert found.accuracy > reviewed(by_hand).accuracy
    assert str(found.verdict) == (
        "Your chance fell from 100% to 0% as the bot played on (Pass 1, stock 2, 33/104). "
        "That is not your mistake."
    )


def test_the_press_that_lost_a_sure_win_opens_the_review_and_the_chart_stays_at_nothing():
    game = case("mistake-called-luck")
    found = reviewed(game).findings
    assert str(found.verdict).endswith("from 100% to 0%: taking K♠ (Pass 1, stock 7, 30/104).")
    assert found.mistakes[0].move_count == hindsight(game).last_winnable == 117
    assert {each.chance for each in found.prospects if each.move_count > 117} == {0}


def test_the_verdict_the_mistakes_the_chart_and_hindsight_agree():
    game = case("review-disagrees")
    found, last = reviewed(game).findings, hindsight(game).last_winnable
    chart = {each.move_count: each.chance for each in found.prospects}
    assert found.deciding_fall.kind is found.mistakes[0].kind
    assert found.deciding_fall.end == Prospect(last + 1, 0)
    assert all((chance > 0) == (at <= last) for at, chance in chart.items())
    for each in found.mistakes:
        at = each.move_count
        assert (each.chance_before, each.chance_after) == (chart[at], chart[at + 1])


def test_a_mistake_is_on_a_table_that_the_player_saw_where_the_hint_was_the_better_move():
    game = played_by(careless().deal, lambda _: True)
    assert reviewed(game).mistakes
    for each in reviewed(game).mistakes:
        assert game.last_shown(each.move_count) == each.move_count
        assert hint(game.up_to(each.move_count).table).move == each.better


def test_a_costly_press_that_agrees_with_the_formula_is_listed_and_not_called_luck():
    game = played_by(case("choice-called-luck").deal, lambda _: True)
    found = reviewed(game).findings
    assert found.mistakes[0].move_count == 83
    assert all(fall.cause is not Cause.LUCK for fall in found.falls)
    assert "taking K♠ (Pass 1, stock 30," in str(found.verdict)


def test_presses_after_a_proved_loss_do_not_change_the_accuracy():
    shown = as_on_the_board(played(7, greedy).deal, lambda _: False)
    resigned = Game(shown.deal, shown.steps[:-1])
    ground_out = played_by(shown.deal, lambda _: False)
    assert is_proved_lost(resigned.table)
    assert len({reviewed(game).accuracy for game in (shown, resigned, ground_out)}) == 1
    assert reviewed(resigned).accuracy < 30, "always Leave is no way to a high accuracy"


def test_no_two_tables_of_a_game_share_a_name():
    tables = tables_of(careless())
    assert len({str(name_of_table(table)) for table in tables}) == len(tables)


def test_a_chance_that_is_not_known_is_left_out(monkeypatch):
    monkeypatch.setattr(chances, "outcome", lambda *_: chances.NOT_KNOWN)
    found = stages.__wrapped__(case("mistake-called-luck").up_to(118))[-1].findings
    assert found.prospects[-1].move_count < 117
    assert str(found.verdict) == "The coach can't tell whether the game can still be won."


def test_every_large_drop_of_a_loss_lies_in_a_named_fall():
    for game in careless(), played(3, patient), case("review-cliff"):
        found = reviewed(game).findings
        assert found.falls
        named = {at for f in found.falls for at in range(f.start.move_count, f.end.move_count)}
        for before, after in pairwise(found.prospects):
            assert before.chance - after.chance < 0.2 or before.move_count in named


def test_accuracy_follows_the_decisions():
    won, slipped, thrown = map(reviewed, (played(1, patient), played(3, patient), careless()))
    assert 100 >= won.accuracy > slipped.accuracy > thrown.accuracy >= 0
    assert str(won.findings.verdict) == "You won, and the game was never in real danger."


def test_a_game_given_up_is_not_called_lost():
    assert str(reviewed(careless().up_to(3)).findings.verdict).startswith("The game stopped")


def test_the_best_choice_is_one_whose_other_side_lost():
    cliff = case("review-cliff").up_to(125)
    # Flips go with the move before them, as in a press, which leaves few choices to weigh.
    starts = [at for at, move in enumerate(cliff.moves) if not at or move.slot is not None]
    steps = [cliff.moves[start:end] for start, end in pairwise((*starts, 125))]
    game = Game(cliff.deal, (*steps, (FLIP,)))
    assert (best_choice(game), best_choice(Game(game.deal))) == (125, None)


def test_findings_come_back_from_json_as_they_were():
    found = reviewed(careless()).findings
    assert Findings.from_data(careless(), json.loads(json.dumps(found.as_data()))) == found
