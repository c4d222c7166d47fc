"""How the game plays: who wins, and in how many presses."""

import random
from collections.abc import Callable
from dataclasses import replace

from bench import trials
from bench.choosers import TAUGHT, Takes, as_on_the_board, blind, summary
from oddeven.cards import DEAL_SIZE
from oddeven.choices import played_by
from oddeven.position import Position
from oddeven.solver import Result, solve
from oddeven.strategies import greedy, patient, play_out, taught
from oddeven.table import Table
from oddeven.three_steps import Offer, Place, steps_take

STRATEGIES = {"greedy": greedy, "patient": patient, "taught": taught}


def misread(change: Callable[[Offer, Table], Offer]) -> Takes:
    """The three steps, on facts that are read differently."""
    return lambda table: change(Offer.on(table), table).left_by is None


def but_leaves(cards: Callable[[Offer, Table], object]) -> Takes:
    return lambda table: steps_take(table) and not cards(Offer.on(table), table)


READINGS: dict[str, Takes] = {
    "the facts on the picture": steps_take,
    "free slots are only the cards that fit now": misread(
        lambda o, table: replace(o, free_slots=len(table.reserve_plays()))
    ),
    "a twin of a reserve card is left": but_leaves(lambda o, t: o.needs and o.card in t.reserve),
    "a buried card counts two more": misread(lambda o, _: replace(o, buried=o.buried * 2)),
    "step 2 is for the first pass": misread(lambda o, _: replace(o, buried=()) if o.twin else o),
    "ready to go up means that it fits now": but_leaves(
        lambda o, table: o.twin is Place.TO_COME and not table.fits(o.card)
    ),
}
"""What the words of the three steps, and the picture, could be taken to mean."""
MISREADINGS: dict[str, Takes] = {
    "fewer than": but_leaves(lambda o, _: o.needs and o.weight == o.free_slots),
    "step 3 even for a card that is ready": but_leaves(lambda o, _: o.twin is Place.TO_COME),
}
"""Each of these goes against the words."""


def presses(size: int = 3000) -> None:
    """Wins and presses a game, for the taught players and the blind ones.

    Start, the redeal, Finish and Play it out all count. The blind play a tenth of the deals.
    """
    deals = trials.deals(size)
    for name, takes in TAUGHT.items():
        print(f"{name}: {summary([as_on_the_board(deal, takes) for deal in deals])}", flush=True)
    for name, takes in blind(random.Random(0)):
        print(f"{name}: {summary([as_on_the_board(deal, takes) for deal in deals[::10]])}")


def readings(size: int = 3000) -> None:
    """How often each reading of the three steps wins, coded literally and played by the buttons."""
    for kind, group in (("reading", READINGS), ("misreading", MISREADINGS)):
        for name, takes in group.items():
            won = [played_by(deal, takes).table.score == DEAL_SIZE for deal in trials.deals(size)]
            print(f"{kind}, {name}: {trials.share(won)}", flush=True)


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


BENCHMARKS = (presses, readings, win_rates, winnable)
TINY = {"presses": 2, "readings": 2, "win_rates": 5, "winnable": 2}
