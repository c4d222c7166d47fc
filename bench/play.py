"""How the game plays: who wins, in how many presses, and how hard its deals and puzzles are."""

import random
import statistics
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import cycle, islice
from time import process_time

from bench import trials
from bot.practice import ratings
from oddeven.cards import DEAL_SIZE, Card, Deal
from oddeven.choices import Choice, finish, play_by, press
from oddeven.coaching.chances import as_known
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.rollouts import rollout
from oddeven.game import Game
from oddeven.grading import DAILY_WIN_RATES, WIN_RATES, daily_deal, graded_deal
from oddeven.position import Position
from oddeven.practice.puzzles import new_puzzle
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient, play_out, rule_takes, taught
from oddeven.table import Table

Takes = Callable[[Table], bool]

STRATEGIES = {"greedy": greedy, "patient": patient, "taught": taught}


def needed(table: Table) -> tuple[Card, ...]:
    assert table.waste_top is not None
    return table.needs(table.waste_top)


def fitting_now(table: Table) -> int:
    return len(table.reserve_plays())


def by_formula(table: Table) -> bool:
    return rollout(as_known(table))[1][0]


PLAYERS: dict[str, Takes] = {
    "the rule": rule_takes,
    "always Take": lambda _: True,
    "always Leave": lambda _: False,
    "the coach's formula": by_formula,
}
READINGS: dict[str, Takes] = {
    "the two counts on the picture": lambda t: len(needed(t)) <= t.free_slots,
    "free slots are only the cards that fit now": lambda t: len(needed(t)) <= fitting_now(t),
    "a buried card is out of reach": lambda t: rule_takes(t) and all(map(t.is_to_come, needed(t))),
    "a twin of a reserve card is left": lambda t: rule_takes(t) and t.waste_top not in t.reserve,
}
"""What the rule's words and the picture could be taken to mean."""
MISREADINGS: dict[str, Takes] = {
    "fewer than": lambda t: len(needed(t)) < t.free_slots or not needed(t),
    "only cards to come count": lambda t: sum(map(t.is_to_come, needed(t))) <= t.free_slots,
    "only buried cards count": lambda t: (
        sum(not t.is_to_come(c) for c in needed(t)) <= t.free_slots
    ),
}
"""Each of these goes against the words "no more than", or against the count on the picture."""


def pressed(deal: Deal, takes: Takes) -> Game:
    return Game(deal, play_by(Position.dealt(deal), takes))


def summary(games: list[Game]) -> str:
    won = trials.share([game.table.score == DEAL_SIZE for game in games])
    counts = sorted(len(game.steps) for game in games)
    median, most = statistics.median(counts), counts[len(counts) * 9 // 10]
    return f"won {won}; presses: median {median:g}, 90th percentile {most}"


def presses(size: int = 1000) -> None:
    """Wins and presses a game, with Take, Leave and Finish alone.

    The first press, the redeal and Finish all count.
    """
    for name, takes in PLAYERS.items():
        print(f"{name}: {summary([pressed(deal, takes) for deal in trials.deals(size)])}")


def readings(size: int = 1000) -> None:
    """How often each reading of the taught rule wins, coded literally and played by the buttons."""
    for kind, group in (("reading", READINGS), ("misreading", MISREADINGS)):
        for name, takes in group.items():
            print(f"{kind}, {name}: {summary([pressed(d, takes) for d in trials.deals(size)])}")


def win_rates(size: int = 1000) -> None:
    """How often each strategy wins random deals by hand, without Finish."""
    starts = list(map(Position.dealt, trials.deals(size)))
    for name, strategy in STRATEGIES.items():
        scores = [start.after(play_out(start, strategy)).table.score for start in starts]
        print(f"{name}: {trials.share([score == DEAL_SIZE for score in scores])}")


def winnable(size: int = 10_000, budget: int = 25_000_000) -> None:
    """How many deals can be won by someone who sees every card.

    A deal that the solver's usual budget leaves undecided is tried again with `budget` positions.
    """
    results = []
    for start in map(Position.dealt, trials.deals(size)):
        result = solve(start).result
        results.append(solve(start, budget).result if result is Result.UNKNOWN else result)
    print("undecided as lost:", trials.share([each is Result.WINNABLE for each in results], 2))
    print("undecided as won:", trials.share([each is not Result.LOST for each in results], 2))


def grades(size: int = 400) -> None:
    """How hard graded deals are for players who are not in the crowd that grades them.

    The coach's formula plays each deal once, and five times more slipping in 7% of its choices.
    The `size` deals are shared out among the seven levels of the daily and the three grades.
    """
    finders = {f"{level}/7": partial(daily_deal, level) for level in DAILY_WIN_RATES}
    finders |= {grade.value: partial(graded_deal, grade) for grade in WIN_RATES}
    for name, count in Counter(islice(cycle(finders), size)).items():
        rng, began = random.Random(name), process_time()
        deals = [finders[name](rng).deal for _ in range(count)]
        print(f"{name}: {(process_time() - began) / count:.2f} s a deal")
        print("  the rule:", summary([pressed(deal, rule_takes) for deal in deals]))
        print("  the formula:", summary([pressed(deal, by_formula) for deal in deals]))
        print("  slipping:", summary([pressed(d, partial(slipping, rng)) for d in deals * 5]))


def slipping(rng: random.Random, table: Table) -> bool:
    return by_formula(table) != (rng.random() < 0.07)


SOLVERS = {"weak": (2, 0.15), "fair": (5, 0.1), "good": (8, 0.05), "strong": (12, 0.02)}
"""How many moves each solver of puzzles looks ahead, on average, and how often it slips."""
BANDS = 4
SETTLED_AFTER, LONG_RUN = 20, 60


def puzzles(size: int = 200) -> None:
    """Whether grades order the puzzles, and how soon a rating settles.

    The simulated solvers are not the crowd that grades a puzzle. Each plays the taught rule, looks
    a few moves ahead for a dead end, and sometimes slips. `size` of each strength are rated on a
    pool of `size` puzzles, being given the one nearest to the grade that the bot would ask for.
    """
    rng, pool, seconds = random.Random(1), [], []
    for _ in range(size):
        began = process_time()
        pool.append(new_puzzle(rng.randrange(700, 2300), rng))
        seconds.append(process_time() - began)
    pool.sort(key=lambda puzzle: puzzle.grade)
    bands = [pool[band * size // BANDS : (band + 1) * size // BANDS] for band in range(BANDS)]
    print(f"Making one: {trials.timings(seconds)}")
    print("Grades:", *(f"{band[0].grade}-{band[-1].grade}" for band in bands))
    for solver in SOLVERS:
        chances = {
            each: statistics.fmean(solves(each.game.position, solver, rng) for _ in range(12))
            for each in pool
        }
        rates = [statistics.fmean(chances[each] for each in band) for band in bands]
        graded = [(each.grade, chance) for each, chance in chances.items()]
        careers = [career(graded, rng) for _ in range(size)]
        early = [values[SETTLED_AFTER - 1] for values, _ in careers]
        late = [values[-1] for values, _ in careers]
        solved = statistics.fmean(won for _, results in careers for won in results[SETTLED_AFTER:])
        print(
            f"{solver}: solves {', '.join(f'{rate:.0%}' for rate in rates)}; rated "
            f"{statistics.fmean(early):.0f} ± {statistics.stdev(early):.0f} after {SETTLED_AFTER}, "
            f"{statistics.fmean(late):.0f} ± {statistics.stdev(late):.0f} after {LONG_RUN}; "
            f"then solves {solved:.0%} of what it is given"
        )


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
        if not state.can_turn:
            return False
        ahead = rng.randint(0, 2 * sight)
        liked = rule_takes(position.table) != (rng.random() < slips)
        takes = next((way for way in (liked, not liked) if lasts(state.after(way), ahead)), liked)
        position = position.after(press(position, Choice.TAKE if takes else Choice.LEAVE))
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


BENCHMARKS = (presses, readings, win_rates, winnable, grades, puzzles)
TINY = {"presses": 5, "readings": 5, "win_rates": 5, "winnable": 2, "grades": 1, "puzzles": 4}
