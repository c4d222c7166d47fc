"""Whether grades order the puzzles, and how soon a rating settles.

    python -m bench.puzzles [--puzzles 300] [--players 200]

The simulated solvers are not the crowd that grades a puzzle. Each plays the taught rule, looks a
few moves ahead for a dead end, and sometimes slips. A player is given the puzzle of the pool whose
grade is nearest to the one that the bot would ask for.
"""

import argparse
import random
import statistics
import time
from functools import cache

from bench.trials import timings
from bot.practice import ratings
from oddeven.engine.free_cells import TAKE, TURN, FreeCells, move_for
from oddeven.pacing import finish
from oddeven.position import Position
from oddeven.practice.puzzles import new_puzzle
from oddeven.strategies import rule_takes

SOLVERS = {"weak": (2, 0.15), "fair": (5, 0.1), "good": (8, 0.05), "strong": (12, 0.02)}
"""How many moves each looks ahead, on average, and how often it slips."""
BANDS = 4
SETTLED_AFTER, LONG_RUN = 20, 60


@cache
def lasts(state: FreeCells, moves: int) -> bool:
    if state.won or not moves:
        return True
    if state.can_take and lasts(state.take(), moves - 1):
        return True
    return state.can_turn and lasts(state.turn(), moves - 1)


def solves(position: Position, solver: str, rng: random.Random) -> bool:
    sight, slips = SOLVERS[solver]
    while not finish(position):
        state = FreeCells.of(position.table, position.stock)
        choices = [TAKE] * state.can_take + [TURN] * state.can_turn
        if not choices:
            return False
        ahead = rng.randint(0, 2 * sight)
        choices = [each for each in choices if lasts(state.after(each), ahead)] or choices
        liked = rule_takes(position.table) != (rng.random() < slips)
        position = position.play(
            move_for(position.table, liked if liked in choices else choices[0])
        )
    return True


def career(chances: list[tuple[int, float]], rng: random.Random) -> tuple[list[int], list[bool]]:
    rating = ratings.FIRST
    values, results = [], []
    for _ in range(LONG_RUN):
        wanted = ratings.grade_for(rating) + rng.randint(-30, 30)
        grade, chance = min(chances, key=lambda each: abs(each[0] - wanted))
        results.append(rng.random() < chance)
        rating = ratings.after(rating, grade, solved=results[-1])
        values.append(rating.value)
    return values, results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=200)
    parser.add_argument("--players", type=int, default=200)
    options, rng = parser.parse_args(), random.Random(1)
    pool, seconds = [], []
    for _ in range(options.puzzles):
        began = time.process_time()
        pool.append(new_puzzle(rng.randrange(700, 2300), rng))
        seconds.append(time.process_time() - began)
    pool.sort(key=lambda puzzle: puzzle.grade)
    size = len(pool) // BANDS
    bands = [pool[band * size : (band + 1) * size] for band in range(BANDS)]
    lengths = sorted(len(puzzle.answer) for puzzle in pool)
    print(f"Making one: {timings(seconds)}")
    print(f"Moves before Finish: {lengths[0]} to {lengths[-1]}, median {lengths[len(pool) // 2]}")
    print("Grades:", *(f"{band[0].grade}-{band[-1].grade}" for band in bands))
    for solver in SOLVERS:
        chances = {
            each: statistics.fmean(solves(each.game.position, solver, rng) for _ in range(12))
            for each in pool
        }
        rates = [statistics.fmean(chances[each] for each in band) for band in bands]
        graded = [(each.grade, chance) for each, chance in chances.items()]
        careers = [career(graded, rng) for _ in range(options.players)]
        early = [values[SETTLED_AFTER - 1] for values, _ in careers]
        late = [values[-1] for values, _ in careers]
        solved = statistics.fmean(won for _, results in careers for won in results[SETTLED_AFTER:])
        print(
            f"{solver}: solves {', '.join(f'{rate:.0%}' for rate in rates)}; rated "
            f"{statistics.fmean(early):.0f} ± {statistics.stdev(early):.0f} after {SETTLED_AFTER}, "
            f"{statistics.fmean(late):.0f} ± {statistics.stdev(late):.0f} after {LONG_RUN}; "
            f"then solves {solved:.0%} of what it is given"
        )


if __name__ == "__main__":
    main()
