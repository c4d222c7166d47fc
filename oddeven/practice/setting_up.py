"""The ordinary game that leads to a chosen table."""

from oddeven.cards import Card, Suit
from oddeven.game import Game
from oddeven.moves import FLIP, PLAY_WASTE, REDEAL, Move, Pile
from oddeven.position import Position
from oddeven.table import fitting_pile


def game_reaching(position: Position) -> Game:
    """A game of one step that ends in `position`, whose reserve must be full.

    The foundations' cards come first in its stock, and each is flipped and played.
    """
    table = position.table
    up: list[Card] = []
    moves: list[Move] = []
    heights = [0] * len(table.heights)
    for suit in Suit:
        for pile in Pile:
            for card in table.foundation(suit, pile):
                is_plain = fitting_pile(heights, card) is pile
                moves += FLIP, PLAY_WASTE if is_plain else PLAY_WASTE._replace(pile=pile)
                heights[2 * suit + pile] += 1
                up.append(card)
    rest = table.waste + position.stock
    if table.pass_number == 2:
        moves += *[FLIP] * len(rest), REDEAL
    moves += [FLIP] * len(table.waste)
    return Game((*filter(None, table.reserve), *up, *rest)).take(tuple(moves))
