"""Accuracy by player, what a review blames for a loss, and its CPU time: python -m bench.reviews

Each deal is played by each of the players, and every game is reviewed.
"""

from collections import Counter
from functools import partial
from itertools import pairwise
from time import process_time

from bench import trials
from bench.win_rates import STRATEGIES
from oddeven.cards import Deal
from oddeven.game import Game
from oddeven.hints import hint
from oddeven.position import Position
from oddeven.review import Findings, Review
from oddeven.strategies import Strategy, play_out
from oddeven.table import Status

PLAYERS: dict[str, Strategy] = {**STRATEGIES, "hints": lambda table: hint(table).move}


def timed_review(players: list[str], deal: Deal) -> list[tuple[Findings, float]]:
    results = []
    for player in players:
        game = Game(deal, (play_out(Position.dealt(deal), PLAYERS[player]),))
        start, review = process_time(), Review.begin(game)
        while not review.done:
            review = review.advance()
        results.append((review.findings, process_time() - start))
    return results


def unnamed_drops(found: Findings) -> int:
    """Drops of twenty points from one point of the chart to the next that lie in no named fall."""
    return sum(
        not any(f.start.move_count <= a.move_count < f.end.move_count for f in found.falls)
        for a, b in pairwise(found.prospects)
        if a.chance - b.chance >= 0.2
    )


def main() -> None:
    parser = trials.parser(__doc__, deals=60)
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=[*PLAYERS])
    options = parser.parse_args()
    deals = trials.run(partial(timed_review, options.players), options)
    for player, games in zip(options.players, zip(*deals, strict=True), strict=True):
        accuracy = trials.mean([found.accuracy for found, _ in games])
        print(f"{player}: accuracy {accuracy}; {trials.timings([spent for _, spent in games])}")
    print("every review:", trials.timings([spent for games in deals for _, spent in games]))
    losses = [found for games in deals for found, _ in games if found.status is Status.LOST]
    causes = Counter(str(fall.cause) for found in losses for fall in found.falls)
    print(f"{len(losses)} losses; falls by cause: {dict(causes)}")
    print("drops left unnamed:", sum(map(unnamed_drops, losses)))
    named = [sum(fall.size for fall in found.falls) / found.prospects[0].chance for found in losses]
    print("named falls cover half the loss:", trials.share([share >= 0.5 for share in named]))


if __name__ == "__main__":
    main()
