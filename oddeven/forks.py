"""Where players of the same deal parted. It compares their moves, and searches nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from oddeven.cards import Deal
from oddeven.game import Game, Step
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.table import Table

FEWEST_ON_A_SIDE, FEWEST_AT_THE_TABLE = 2, 5
"""One player alone is no split, and could be picked out."""
LEAST_DIFFERENCE = Fraction(1, 4)
"""Between the two sides' shares of wins."""


class Side(NamedTuple):
    players: int
    wins: int


class Fork(NamedTuple):
    game: Game
    """It ends at the table where they split."""
    took: Side
    left: Side


class Parting(NamedTuple):
    table: Table
    own: Move
    other: Move


class _Play(NamedTuple):
    moves: Step
    pressed_at: frozenset[int]
    """The counts of moves at which its player was shown the table."""
    is_won: bool


def widest_fork(deal: Deal, plays: Sequence[tuple[Sequence[Step], bool]]) -> Fork | None:
    """Returns the choice of Take or Leave whose two sides differ most in their shares of wins.

    `plays` are each player's presses, and whether they won. Players are at the same table if they
    have made the same moves. Of equal differences, the one with more players counts.
    """
    read = [
        _Play(sum(steps, ()), frozenset(accumulate(map(len, steps), initial=0)), is_won)
        for steps, is_won in plays
    ]
    for *_, moves, took, left in sorted(_splits(read), key=lambda each: each[:2], reverse=True):
        if moves and (game := Game(deal, (moves,))).table.waste:
            return Fork(game, took, left)
    return None


def first_parting(own: Game, other: Game) -> Parting | None:
    """Returns the first table at which two games of one deal go different ways, if any."""
    position = Position.dealt(own.deal)
    for ours, theirs in zip(own.moves, other.moves, strict=False):
        following = position.play(ours)
        if ours != theirs and following != position.play(theirs):
            return Parting(position.table, ours, theirs)
        position = following
    return None


def _splits(plays: list[_Play]) -> Iterator[tuple[Fraction, int, Step, Side, Side]]:
    groups = [(0, plays)]
    while groups:
        count, group = groups.pop()
        by_move = defaultdict(list)
        for play in group:
            if count < len(play.moves):
                by_move[play.moves[count]].append(play)
        groups += (
            (count + 1, each) for each in by_move.values() if len(each) >= FEWEST_AT_THE_TABLE
        )
        if len(by_move) < 2:
            continue
        chose = [play for each in by_move.values() for play in each if count in play.pressed_at]
        took, left = (
            _side([play for play in chose if play.moves[count].is_play == takes])
            for takes in (True, False)
        )
        if (
            len(chose) >= FEWEST_AT_THE_TABLE
            and min(took.players, left.players) >= FEWEST_ON_A_SIDE
        ):
            difference = abs(Fraction(took.wins, took.players) - Fraction(left.wins, left.players))
            if difference >= LEAST_DIFFERENCE:
                yield difference, len(chose), group[0].moves[:count], took, left


def _side(plays: list[_Play]) -> Side:
    return Side(len(plays), sum(play.is_won for play in plays))
