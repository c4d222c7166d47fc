"""Frames from real games: every press of one, every move of one by hand, and the main states."""

import random
from dataclasses import replace

from oddeven.cards import Card, Suit, shuffled_deal
from oddeven.changes import change_from
from oddeven.choices import play_by
from oddeven.game import Game
from oddeven.moves import FLIP, REDEAL, Pile
from oddeven.position import Position
from oddeven.table import RUNS, Table
from oddeven.three_steps import rule_takes
from render import board, cards, lessons, lettering, offer, shapes
from render.frame import Deck, Frame
from tests.recorded import LOST, RECORDED, WON, game_of


def frames_of(game):
    """The table as dealt, and after each step."""
    position = Position.dealt(game.deal)
    frames = [Frame(position.table)]
    for step in game.steps:
        change, position = change_from(position, step), position.after(step)
        frames.append(Frame(position.table, change=change))
    return frames


def by_hand(game):
    return frames_of(Game(game.deal, tuple((move,) for move in game.moves)))


def by_the_rule(seed):
    """The frames of a game that is played with Take and Leave."""
    deal = shuffled_deal(random.Random(seed))
    return frames_of(Game(deal, play_by(Position.dealt(deal), rule_takes)))


def forget_what_was_drawn():
    for module in (board, cards, lessons, lettering, offer, shapes):
        for cached in vars(module).values():
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()


def needs(frame):
    return frame.table.needs(frame.table.waste_top) if frame.table.waste else ()


def _after_five_moves(number, count):
    """A recorded game after `count` moves, as if one press had made the last five."""
    game = game_of(RECORDED[number])
    return frames_of(Game(game.deal, (game.moves[: count - 5], game.moves[count - 5 : count])))[-1]


WINNING, LOSING = by_hand(WON), by_hand(LOST)
PRESSED = [frame for seed in range(6) for frame in by_the_rule(seed)]
# Each has a needed card to come, a buried one, free slots and a slot that was just refilled.
FIRST_PASS, SECOND_PASS = _after_five_moves(34, 92), _after_five_moves(21, 176)


def farthest(buried):
    """A queen that needs twelve cards, of which so many are buried."""
    *run, queen = (Card(rank, Suit.HEARTS) for rank in RUNS[Pile.ODD])
    reserve = (queen, *(Card(rank, Suit.CLUBS) for rank in range(6, 14)))
    waste = (*run[:buried] * 2, queen)
    return Frame(Table(reserve, waste, (0,) * 8, 95 - len(waste), 1))


def puzzle(waste, stock):
    """A second-pass table with so many cards left in its waste and its stock."""
    table = SECOND_PASS.table
    left = (*table.waste, *table.seen_stock)[: waste + stock]
    table = replace(table, waste=left[:waste], seen_stock=left[waste:], stock_size=stock)
    return Frame(table, shows_all=True)


SCENES = {
    "dealt": WINNING[0],
    "first-pass": FIRST_PASS,
    "second-pass": SECOND_PASS,
    "four-colour": replace(FIRST_PASS, deck=Deck.FOUR_COLOUR),
    "high-contrast": replace(FIRST_PASS, deck=Deck.HIGH_CONTRAST),
    "no-highlights": replace(FIRST_PASS, highlights=False),
    "hint-take": replace(FIRST_PASS, hint=FIRST_PASS.table.reserve_plays()[0]),
    "hint-leave": replace(SECOND_PASS, hint=FLIP),
    "hint-redeal": replace(next(f for f in LOSING if f.table.can_redeal), hint=REDEAL),
    "fits": next(f for f in WINNING[20:] if f.table.fits(f.table.waste_top)),
    "far": farthest(buried=4),
    "puzzle": puzzle(5, 9),
    "gaps": next(f for f in WINNING if f.table.reserve.count(None) == 4),
    "won": WINNING[-1],
    "lost": LOSING[-1],
    "resigned": replace(FIRST_PASS, ended_early=True),
}
