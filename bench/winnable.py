"""How many deals can be won by someone who sees every card: python -m bench.winnable

Every deal gets the solver's usual budget, and only those still undecided get a larger one.
"""

import random
from time import process_time

from bench import trials
from oddeven.cards import shuffled_deal
from oddeven.position import Position
from oddeven.solver import Result, solve

BUDGETS = (5_000_000, 25_000_000)


def result_of(seed: int, budget: int) -> Result:
    return solve(Position.dealt(shuffled_deal(random.Random(seed))), budget).result


def main() -> None:
    options = trials.parser(__doc__, deals=10_000).parse_args()
    seeds = range(options.first_seed, options.first_seed + options.deals)
    results = dict.fromkeys(seeds, Result.UNKNOWN)
    undecided = list(seeds)
    for budget in BUDGETS:
        results |= {seed: result_of(seed, budget) for seed in undecided}
        undecided = [seed for seed in undecided if results[seed] is Result.UNKNOWN]
        print(f"{budget:,} positions, {process_time():.0f} s so far; undecided seeds: {undecided}")
    print("proved lost:", [seed for seed in seeds if results[seed] is Result.LOST])
    found = results.values()
    print("undecided as lost:", trials.share([each is Result.WINNABLE for each in found], 2))
    print("undecided as won:", trials.share([each is not Result.LOST for each in found], 2))


if __name__ == "__main__":
    main()
