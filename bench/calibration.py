"""Whether the review's chances come true: python -m bench.calibration

Each deal is played some way into its first pass, by Greedy or by Patient. The review's estimate
there is set against whether following hints then wins.
"""

import random
from functools import partial
from statistics import fmean

from bench import trials
from oddeven.cards import Deal
from oddeven.coaching.chances import prospect
from oddeven.hints import hint
from oddeven.position import Position
from oddeven.strategies import greedy, patient, play_out
from oddeven.table import Status

BANDS = (0.0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1.01)


def estimate_and_outcome(span: range, deal: Deal) -> tuple[float, bool]:
    rng = random.Random(str(deal))
    strategy, unturned = rng.choice((greedy, patient)), rng.choice(span)
    position = Position.dealt(deal)
    while position.table.unturned > unturned:
        position = position.play(strategy(position.table))
    estimate = prospect(position.table)
    end = position.after(play_out(position, lambda table: hint(table).move))
    return estimate, end.table.status is Status.WON


def main() -> None:
    parser = trials.parser(__doc__, deals=300)
    parser.add_argument("--late", action="store_true", help="with 2 to 10 cards unturned")
    options = parser.parse_args()
    span = range(2, 11) if options.late else range(11, 60)
    results = trials.run(partial(estimate_and_outcome, span), options)
    for low, high in BANDS:
        if band := [(estimate, won) for estimate, won in results if low <= estimate < high]:
            estimates, wins = zip(*band, strict=True)
            print(f"from {low:.0%}: estimated {fmean(estimates):.1%}; won {trials.share(wins)}")


if __name__ == "__main__":
    main()
