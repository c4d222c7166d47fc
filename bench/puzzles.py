"""Whether puzzles reward thought: who solves them, and what rating that earns."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from statistics import fmean, median
from time import process_time

from bench import trials
from bench.choosers import coin, pattern
from bot.practice import ratings
from oddeven.choices import play_by
from oddeven.engine.free_cells import TAKE, TURN, FreeCells
from oddeven.engine.rollouts import taking_wins
from oddeven.engine.stops import by_steps
from oddeven.practice.lines import after_press, solves, winning_lines
from oddeven.practice.puzzles import GRADES, Puzzle, new_puzzle
from oddeven.table import Status
from oddeven.three_steps import rule_takes

Solver = Callable[[Puzzle], bool]

SIGHTS = (0, 3, 6, 10)
"""How many presses each thinking player looks ahead."""
SLIPS, CAREER = 0.05, 40
_LONGEST_PATTERN = 9


def state_of(puzzle: Puzzle) -> FreeCells:
    return FreeCells.of(puzzle.game.table, puzzle.game.position.stock)


def pressing(takes: Callable[..., bool]) -> Solver:
    def solver(puzzle: Puzzle) -> bool:
        start = puzzle.game.position
        return start.after(sum(play_by(start, takes), ())).table.status is Status.WON

    return solver


def lasts(state: FreeCells, presses: int) -> bool:
    if taking_wins(state) or not presses:
        return True
    ways = (TAKE, TURN) if state.can_turn else ()
    return any(lasts(after_press(state, way), presses - 1) for way in ways)


def looking_ahead(sight: int, rng: random.Random) -> Solver:
    """Follows the rule, with slips, unless it sees a dead end within about `sight` presses."""

    def takes(state: FreeCells) -> bool:
        liked, ahead = by_steps(state, 1) != (rng.random() < SLIPS), rng.randint(0, 2 * sight)
        return next((w for w in (liked, not liked) if lasts(after_press(state, w), ahead)), liked)

    return lambda puzzle: solves(state_of(puzzle), takes)


def best_pattern(pool: Sequence[Puzzle]) -> tuple[str, float]:
    """Of every sequence of presses, the one that solves most of `pool`, and its share."""
    solved: Counter[str] = Counter()
    for puzzle in pool:
        for line in {line[:_LONGEST_PATTERN] for line in winning_lines(state_of(puzzle))}:
            for rest in product((TAKE, TURN), repeat=_LONGEST_PATTERN - len(line)):
                solved["".join("lt"[takes] for takes in (*line, *rest))] += 1
    ((letters, count),) = solved.most_common(1)
    return letters, count / len(pool)


def career(solver: Solver, pool: Sequence[Puzzle], rng: random.Random) -> tuple[int, float]:
    """The rating after `CAREER` puzzles, and the share solved of the later half."""
    rating, results = ratings.FIRST, []
    for _ in range(CAREER):
        wanted = ratings.grade_for(rating)
        puzzle = rng.choice(sorted(pool, key=lambda each: abs(each.grade - wanted))[:20])
        results.append(solver(puzzle))
        rating = ratings.after(rating, puzzle.grade, solved=results[-1])
    return rating.value, fmean(results[CAREER // 2 :])


def puzzles(size: int = 500) -> None:
    """Who solves `size` new puzzles at a low, a middle and a high grade, and how long one takes.

    The best pattern is the best of all sequences of presses, chosen after seeing the puzzles.
    """
    for grade in GRADES[0], 1450, 1850:
        rng, pool, seconds = random.Random(grade), [], []
        for _ in range(size):
            began = process_time()
            pool.append(new_puzzle(grade, rng))
            seconds.append(process_time() - began)
        print(f"{grade}, graded {median(each.grade for each in pool)}:", trials.timings(seconds))
        players = {
            "always Take": pattern("t"),
            "always Leave": pattern("l"),
            **{f"a coin that takes {bias:.0%}": coin(bias, rng) for bias in (0.2, 0.35, 0.5, 0.7)},
            "the rule reversed": lambda table: not rule_takes(table),
            "the rule": rule_takes,
        }
        for name, takes in players.items():
            print(f"  {name}: {trials.share(list(map(pressing(takes), pool)))}")
        print("  the best pattern, {}: {:.1%}".format(*best_pattern(pool)), flush=True)


def rating(size: int = 300) -> None:
    """The ratings of blind players, and of players who look further and further ahead.

    Fifty of each play 40 puzzles from a pool of `size`, each near the grade that the bot would ask
    for. None of them takes part in grading.
    """
    rng = random.Random(1)
    pool = [new_puzzle(rng=rng) for _ in range(size)]
    letters, _ = best_pattern([each for each in pool if each.grade < 1300] or pool)
    solvers: dict[str, Solver] = {
        "always Leave": pressing(pattern("l")),
        "a coin": pressing(coin(0.4, rng)),
        "the best pattern": lambda puzzle: pressing(pattern(letters))(puzzle),
        **{f"looking {sight} ahead": looking_ahead(sight, rng) for sight in SIGHTS},
    }
    for name, solver in solvers.items():
        values, shares = zip(
            *(career(solver, pool, rng) for _ in range(min(size, 50))), strict=True
        )
        print(
            f"{name}: {trials.mean(values, 0)}, at most {max(values)}; solves {fmean(shares):.0%}"
        )


BENCHMARKS = (puzzles, rating)
TINY = {"puzzles": 1, "rating": 2}
