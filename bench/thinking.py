"""The CPU time of dealing and of hindsight: python -m bench.thinking

The games looked back on are Greedy's or Patient's, at random.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time

from bench import trials
from oddeven.cards import Deal
from oddeven.game import Game
from oddeven.grading import Difficulty, graded_deal
from oddeven.hindsight import hindsight
from oddeven.position import Position
from oddeven.strategies import greedy, patient, play_out


def time_everything(deal: Deal) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timed(job: str) -> Iterator[None]:
        start = process_time()
        yield
        seconds[job].append(process_time() - start)

    for difficulty in [*Difficulty] * 5:
        with timed(f"{difficulty} deal"):
            graded_deal(difficulty)
    strategy = random.Random(str(deal)).choice((greedy, patient))
    game = Game(deal, (play_out(Position.dealt(deal), strategy),))
    with timed("hindsight"):
        hindsight(game)
    return seconds


def main() -> None:
    games = trials.run(time_everything, trials.parser(__doc__, deals=60).parse_args())
    for job in games[0]:
        print(f"{job}:", trials.timings([second for game in games for second in game[job]]))


if __name__ == "__main__":
    main()
