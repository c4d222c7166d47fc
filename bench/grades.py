"""How graded deals play for the taught players and the blind ones."""

import random
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from statistics import fmean
from time import process_time

from bench.choosers import TAUGHT, as_on_the_board, pattern, slipping, summary
from bot.games.results import WIN_BONUS
from oddeven.cards import DEAL_SIZE
from oddeven.game import Game
from oddeven.grading import RULE_WINS, Difficulty, GradedDeal, daily_deal, graded_deal
from oddeven.three_steps import rule_takes


def games_on(
    find: Callable[[random.Random], GradedDeal], size: int, rng: random.Random
) -> dict[str, list[Game]]:
    """Each player's games on `size` new deals. It prints what a deal costs to find."""
    began = process_time()
    deals = [find(rng).deal for _ in range(size)]
    print(f"  {(process_time() - began) / size:.2f} s a deal")
    players = {
        "always Leave": pattern("l"),
        "always Take": pattern("t"),
        "the rule, with 10% slips": slipping(rule_takes, 0.1, rng),
        **TAUGHT,
    }
    games = {name: [as_on_the_board(d, takes) for d in deals] for name, takes in players.items()}
    for name, played in games.items():
        print(f"  {name}: {summary(played)}", flush=True)
    return games


def points(game: Game) -> int:
    return game.table.score + WIN_BONUS * (game.table.score == DEAL_SIZE)


def week(size: int = 40) -> None:
    """Wins, presses and points on `size` dailies of each weekday."""
    totals: dict[str, float] = defaultdict(float)
    for level in RULE_WINS:
        print(f"{level}/7")
        for name, games in games_on(partial(daily_deal, level), size, random.Random(level)).items():
            totals[name] += fmean(map(points, games))
    print("Points over a week:", "; ".join(f"{name} {sum_:.0f}" for name, sum_ in totals.items()))


def grades(size: int = 40) -> None:
    """Wins and presses on `size` easy, normal and hard deals."""
    for grade in Difficulty.EASY, Difficulty.NORMAL, Difficulty.HARD:
        print(grade)
        games_on(partial(graded_deal, grade), size, random.Random(grade.value))


BENCHMARKS = (week, grades)
TINY = {"week": 1, "grades": 1}
