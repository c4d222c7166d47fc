"""Ways of choosing between Take and Leave: taught, careless and blind, and the games they play."""

import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, cycle

from bench import trials
from oddeven.cards import DEAL_SIZE, Deal
from oddeven.choices import played_by
from oddeven.dead_games import is_proved_lost, play_it_out
from oddeven.game import Game
from oddeven.table import Table
from oddeven.three_steps import rule_takes, steps_take

Takes = Callable[[Table], bool]

TAUGHT: dict[str, Takes] = {
    "the rule": rule_takes,
    "two steps": partial(steps_take, steps=2),
    "three steps": steps_take,
}


def pattern(letters: str) -> Takes:
    """Repeats a pattern such as ``tll``, whatever the cards."""
    presses = cycle(letters)
    return lambda _: next(presses) == "t"


def coin(bias: float, rng: random.Random) -> Takes:
    return lambda _: rng.random() < bias


def slipping(takes: Takes, rate: float, rng: random.Random) -> Takes:
    return lambda table: takes(table) != (rng.random() < rate)


def blind(rng: random.Random) -> Iterator[tuple[str, Takes]]:
    yield "always Take", pattern("t")
    yield "always Leave", pattern("l")
    yield "Take and Leave by turns", pattern("tl")
    yield "a coin", coin(0.5, rng)
    yield "the rule reversed", lambda table: not rule_takes(table)


def as_on_the_board(deal: Deal, takes: Takes) -> Game:
    """The game of a player who presses Play it out as soon as the board offers it."""
    whole = played_by(deal, takes)
    if whole.table.score < DEAL_SIZE:
        for game in accumulate(whole.steps[:-1], Game.take, initial=Game(deal)):
            if is_proved_lost(game.table):
                return game.take(play_it_out(game.position))
    return whole


def summary(games: Sequence[Game]) -> str:
    won = trials.share([game.table.score == DEAL_SIZE for game in games])
    counts = sorted(len(game.steps) for game in games)
    median, most = statistics.median(counts), counts[len(counts) * 9 // 10]
    return f"won {won}; presses: median {median:g}, 90th percentile {most}"
