"""Made-up positions, and random legal games for property tests."""

import random

from hypothesis import strategies as st

from oddeven.cards import shuffled_deal
from oddeven.game import Game
from oddeven.moves import Pile
from oddeven.notation import CARDS
from oddeven.position import Position
from oddeven.table import Table, fitting_pile


def position(reserve="", waste="", stock="", spades=(0, 0), redeals=1):
    """A made-up position in which only spades have gone up."""
    slots, pile, rest = ([CARDS[code] for code in text.split()] for text in (reserve, waste, stock))
    slots += [None] * (9 - len(slots))
    seen = () if redeals else tuple(rest)
    table = Table(tuple(slots), tuple(pile), (0,) * 6 + spades, len(rest), redeals, seen)
    return Position(table, tuple(rest))


def random_game(seed, length=400):
    """Plays far more often than it flips, so that games get far, and often names a pile."""
    rng = random.Random(seed)
    game = Game(shuffled_deal(rng))
    while len(game.steps) < length and (moves := game.table.legal_moves()):
        move = moves[0] if rng.random() < 0.7 else rng.choice(moves)
        if (card := game.table.card_for(move)) and rng.random() < 0.5:
            piles = [
                pile for pile in Pile if fitting_pile(game.table.heights, card, pile) is not None
            ]
            move = move._replace(pile=rng.choice(piles))
        game = game.take((move,))
    return game


seeds = st.integers(0, 2**32)
whole_games = st.builds(random_game, seeds)
games = st.builds(random_game, seeds, st.integers(0, 260))
