"""Seeded games and positions for the coach's tests."""

import random
from functools import cache

from oddeven.cards import shuffled_deal
from oddeven.choices import choice_made
from oddeven.engine.bitmasks import CARDS
from oddeven.game import Game
from oddeven.moves import Move, Pile
from oddeven.position import Position
from oddeven.practice.puzzles import shortest_to_finish
from oddeven.strategies import play_out
from oddeven.table import RUNS, Status, Table, fitting_pile


def dealt(seed):
    return Position.dealt(shuffled_deal(random.Random(seed)))


@cache
def played(seed, strategy):
    return Game(shuffled_deal(random.Random(seed)), (play_out(dealt(seed), strategy),))


def wins(position, line):
    return position.after(line).table.status is Status.WON


def positions_of(game):
    position = Position.dealt(game.deal)
    for move in game.moves:
        yield position
        position = position.play(move)


def endgame(seed):
    """Few enough cards for a plain search, in few enough suits that the reserve jams.

    The two foundations of a suit are often far apart, where the order of plays matters.
    """
    rng = random.Random(seed)
    heights = [13] * 8
    while not 14 <= 104 - sum(heights) <= 21:
        heights = [rng.randrange(14) for _ in range(rng.choice((2, 2, 4)))]
        heights += [13] * (8 - len(heights))
    left = [
        card
        for card in CARDS
        for pile in Pile
        if RUNS[pile].index(card.rank) >= heights[2 * card.suit + pile]
    ]
    rng.shuffle(left)
    # Cards that fit are kept out of the reserve, mostly: with them nearly every endgame is won.
    left.sort(key=lambda card: fitting_pile(heights, card) is not None and rng.random() < 0.8)
    reserve, rest = tuple(left[:9]), left[9:]
    rng.shuffle(rest)
    cut, redeals_left = rng.randrange(len(rest) + 1), int(rng.random() < 0.2)
    waste, stock = tuple(rest[:cut]), tuple(rest[cut:])
    seen = () if redeals_left else stock
    return Position(Table(reserve, waste, tuple(heights), len(stock), redeals_left, seen), stock)


def can_be_won(start):
    """By trying every legal move, on either pile, with no cleverness at all."""
    seen, waiting = set(), [start]
    while waiting:
        position = waiting.pop()
        table = position.table
        key = tuple(sorted(filter(None, table.reserve))), table.waste, position.stock
        key += table.heights, table.redeals_left
        if key in seen:
            continue
        seen.add(key)
        if table.score == 104:
            return True
        for move in reversed(table.legal_moves()):
            card = table.card_for(move)
            piles = [p for p in Pile if table.wants(card.suit, p) == card] if card else [None]
            waiting += [position.play(Move(move.source, pile)) for pile in piles]
    return False


def with_stock_reshuffled(game):
    """The same game as far as the player has seen it, over a different order of the rest."""
    seen = len(game.deal) - game.table.unturned
    rest = list(game.deal[seen:])
    random.Random(0).shuffle(rest)
    return Game((*game.deal[:seen], *rest), game.steps)


def next_choice(position):
    """The next press of a puzzle's answer."""
    return choice_made(position.table, shortest_to_finish(position)[0])
