"""What the aids save in presses, and cost in wins: python -m bench.presses taught

With --difficulty, the deals are of that grade.
"""

import random
from functools import partial

from bench import trials
from bench.win_rates import STRATEGIES
from oddeven.cards import Deal
from oddeven.game import Step
from oddeven.grading import Difficulty, graded_deal
from oddeven.moves import FLIP
from oddeven.pacing import Pace, finish, press, skip
from oddeven.position import Position
from oddeven.strategies import Strategy
from oddeven.table import Status

# The pace, and whether the player presses Skip in place of Flip, and Finish when it is offered.
WAYS = {
    "classic": (Pace.CLASSIC, False),
    "quick": (Pace.QUICK, False),
    "turbo": (Pace.TURBO, False),
    "classic, Skip and Finish": (Pace.CLASSIC, True),
    "turbo, Skip and Finish": (Pace.TURBO, True),
}


def next_press(position: Position, strategy: Strategy, pace: Pace, shortcuts: bool) -> Step:
    if shortcuts and (rest := finish(position)):
        return rest
    move = strategy(position.table)
    return skip(position, pace) if shortcuts and move == FLIP else press(position, move, pace)


def play(deal: Deal, strategy: Strategy, pace: Pace, shortcuts: bool) -> tuple[int, bool]:
    """The presses, and whether they won."""
    position, presses = Position.dealt(deal), 0
    while position.table.status is Status.PLAYING:
        position = position.after(next_press(position, strategy, pace, shortcuts))
        presses += 1
    return presses, position.table.status is Status.WON


def play_every_way(strategy: Strategy, grade: Difficulty, deal: Deal) -> list[tuple[int, bool]]:
    if grade is not Difficulty.RANDOM:
        deal = graded_deal(grade, random.Random(str(deal))).deal
    return [play(deal, strategy, *way) for way in WAYS.values()]


def main() -> None:
    parser = trials.parser(__doc__, deals=1000)
    parser.add_argument("player", choices=STRATEGIES)
    parser.add_argument("--difficulty", type=Difficulty, default=Difficulty.RANDOM)
    options = parser.parse_args()
    trial = partial(play_every_way, STRATEGIES[options.player], options.difficulty)
    for name, games in zip(WAYS, zip(*trials.run(trial, options), strict=True), strict=True):
        presses, wins = zip(*games, strict=True)
        print(f"{name}: {trials.mean(presses)} presses; won {trials.share(wins)}")


if __name__ == "__main__":
    main()
