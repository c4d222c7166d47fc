"""How hard graded deals are for players who had no part in grading them.

    python -m bench.grades [--deals 40] [--plays 20]

Each plays through the rules, and not through the crowd's code. The taught rule and Patient each
slip in 7% of their choices; the formula is the coach's rule of thumb, which doesn't slip.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from oddeven.cards import DEAL_SIZE
from oddeven.engine.free_cells import TAKE, FreeCells, move_for
from oddeven.engine.rollouts import rollout
from oddeven.grading import WIN_RATES, GradedDeal, daily_deal, graded_deal
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.strategies import Strategy, patient, play_out, taught
from oddeven.table import Table

SLIPS = 0.07
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def slipping(strategy: Strategy, rng: random.Random, table: Table) -> Move:
    move, turn = strategy(table), table.legal_moves()[-1]
    is_choice = table.waste and not table.fits(table.waste_top) and not turn.is_play
    if is_choice and rng.random() < SLIPS and table.reserve_plays():
        return turn if move.is_play else move_for(table, TAKE)
    return move


def wins(start: Position, strategy: Strategy, rng: random.Random) -> bool:
    line = play_out(start, partial(slipping, strategy, rng))
    return start.after(line).table.score == DEAL_SIZE


def report(name: str, deal: Callable[[random.Random], GradedDeal], deals: int, plays: int) -> None:
    rng, began = random.Random(name), time.process_time()
    starts = [Position.dealt(deal(rng).deal) for _ in range(deals)]
    cost = (time.process_time() - began) / deals
    by_rule = [
        [statistics.fmean(wins(start, rule, rng) for _ in range(plays // 2)) for start in starts]
        for rule in (taught, patient)
    ]
    both = [statistics.fmean(rates) for rates in zip(*by_rule, strict=True)]
    low, *_, high = statistics.quantiles(both, n=10, method="inclusive")
    scores = [rollout(FreeCells.of(start.table, start.stock))[0] for start in starts]
    print(
        f"{name}: both {statistics.fmean(both):.0%} (10th to 90th percentile {low:.0%} to "
        f"{high:.0%}); taught {statistics.fmean(by_rule[0]):.0%}, Patient "
        f"{statistics.fmean(by_rule[1]):.0%}; formula {scores.count(DEAL_SIZE) / deals:.0%}; "
        f"{1000 * cost:.0f} ms a deal",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--plays", type=int, default=20)
    options = parser.parse_args()
    for level, name in enumerate(WEEKDAYS, start=1):
        report(name, partial(daily_deal, level), options.deals, options.plays)
    for difficulty in WIN_RATES:
        report(difficulty, partial(graded_deal, difficulty), options.deals, options.plays)


if __name__ == "__main__":
    main()
