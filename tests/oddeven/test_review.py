import json
import pickle
import random
from functools import cache

from bench.reviews import unnamed_drops
from oddeven.coaching import chances, mistakes
from oddeven.coaching.falls import Cause, Prospect
from oddeven.game import Game
from oddeven.moves import FLIP, PLAY_SLOT
from oddeven.review import Findings, Review
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient
from oddeven.wording import Phrase
from oddeven.wording.mistakes import MistakeKind
from tests.oddeven.games import played, positions_of, with_stock_reshuffled
from tests.recorded import RECORDED, case, game_of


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
    return played(2, greedy)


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
    monkeypatch.setattr(chances, "chance", lambda guess: float(coin.random() < 0.5))
    for seed in range(4):
        game = played(seed, patient).up_to(80)
        assert max(mistakes.weigh(game, count).cost for count in gambles(game)) > 0.1
        review = Review.begin(game)
        while not review.done:
            review = review.advance()
        assert review.mistakes == ()


def gambles(game):
    moments = enumerate(zip(positions_of(game), game.moves, strict=True))
    return [count for count, (at, move) in moments if mistakes.is_a_gamble(at.table, move)]


def test_a_resigned_game_is_judged_without_its_unturned_cards():
    game = careless().up_to(3)
    review, other = reviewed(game), reviewed(with_stock_reshuffled(game))
    assert (review.prospects, review.mistakes) == (other.prospects, other.mistakes)
    assert review.prospects[-1].move_count == 3


def test_filling_a_slot_blind_from_the_stock_is_weighed_against_flipping_first():
    game = careless()
    assert game.moves[0] in PLAY_SLOT
    assert mistakes.is_a_gamble(game.up_to(0).table, game.moves[0])
    assert not mistakes.is_a_gamble(game.up_to(0).table, FLIP)


def test_a_won_game_ends_at_certainty():
    game = played(1, patient)
    assert reviewed(game).prospects[-1] == Prospect(len(game.moves), 1)


def test_a_game_with_no_moves_has_one_prospect_and_no_mistakes():
    review = reviewed(Game(careless().deal))
    assert [prospect.move_count for prospect in review.prospects] == [0]
    assert review.mistakes == ()


def test_among_the_last_unturned_cards_a_mistake_is_one_that_the_solver_confirms():
    def judged(game, count):
        return mistakes.confirmed(game, mistakes.weigh(game, count))

    assert judged(game_of(RECORDED[57]), 126).cost == 1
    harmless = game_of(RECORDED[53])  # the rule of thumb dislikes move 121, but it still wins
    sides = chances.sampled_sides(harmless.up_to(120).table, "test", 24)
    assert sides.gain(not harmless.moves[120].is_play) > 0.05
    assert judged(harmless, 120) is None


def test_a_loss_with_one_card_unturned_is_pinned_on_its_move():
    found = reviewed(case("review-cliff")).findings
    worst = found.mistakes[0]
    assert (worst.move_count, worst.better, worst.cost) == (125, FLIP, 1)
    assert (found.deciding_fall.cause, worst.kind) == (Cause.DECISION, MistakeKind.TOO_SOON)
    assert str(found.verdict).endswith("from 100% to 0% in one move.")


def test_every_large_drop_of_a_loss_lies_in_a_named_fall():
    for game in careless(), played(3, patient), case("review-cliff"):
        found = reviewed(game).findings
        assert found.falls
        assert not unnamed_drops(found)


def test_accuracy_follows_the_decisions():
    won, slipped, thrown = map(reviewed, (played(1, patient), played(3, patient), careless()))
    assert 100 >= won.accuracy > slipped.accuracy > thrown.accuracy >= 0
    assert won.findings.verdict == Phrase("You won, and the game was never in real danger.")


def test_a_game_given_up_is_not_called_lost():
    assert reviewed(careless().up_to(3)).findings.verdict() == Phrase(
        "The game stopped with your chance to win at {chance}."
    )


def test_findings_come_back_from_json_as_they_were():
    found = reviewed(careless()).findings
    assert Findings.from_data(careless(), json.loads(json.dumps(found.as_data()))) == found
