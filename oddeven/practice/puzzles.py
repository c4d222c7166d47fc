"""Puzzles: small second-pass tables that can be won, but not by playing whatever fits.

A suit has at most one foundation left to build. So no card has a twin or a choice of piles, and the
solver settles every position that a player can reach, and a card that fits is never wrong to take.
"""

import math
import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from oddeven import choices
from oddeven.cards import Card, Suit
from oddeven.choices import Choice, finish, is_stop
from oddeven.game import Game, Step
from oddeven.moves import FLIP, RESERVE_SIZE, Move, Pile
from oddeven.position import Position
from oddeven.practice import difficulty
from oddeven.practice.setting_up import game_reaching
from oddeven.solver import Result, solve
from oddeven.table import FULL_PILE, RUNS, Table
from oddeven.wording import Phrase

MOST_IN_LINE = 14
"""The most cards in the waste and the stock together. More would not be legible on a phone."""
MOVES_TO_FINISH = range(3, 21)

_LONGEST_RUN = 9
_NEAR_ENOUGH = 60
_MOST_VARIATIONS = 80
_GOOD_LENGTH, _MISS_PER_MOVE_SHORT = 5, 60
_USUAL_GRADES = range(1100, 1900)


@dataclass(frozen=True, slots=True)
class Puzzle:
    game: Game
    """A game that ends where the puzzle starts."""
    answer: tuple[Move, ...]
    """A shortest way from there to a table that offers Finish."""
    grade: int
    """The rating of a player who solves it half the time."""

    @property
    def solution(self) -> tuple[Move, ...]:
        """The answer, and Finish's moves down to the last card."""
        return self.answer + (finish(self.game.position.after(self.answer)) or ())


def new_puzzle(grade: int | None = None, rng: random.Random | None = None) -> Puzzle:
    """A puzzle of about that grade, or of any, from system randomness unless `rng` is given."""
    rng = rng or random.SystemRandom()
    wanted = rng.choice(_USUAL_GRADES) if grade is None else grade
    best, least_miss, tried = None, math.inf, 0
    while best is None or (least_miss > _NEAR_ENOUGH and tried < _MOST_VARIATIONS):
        # Few shuffles make a puzzle, but many small changes to a puzzle make another.
        position = _varied(best[0], rng) if best else _shuffled(rng)
        tried += best is not None
        if not is_stop(position.table) or finish(position) or is_lost(position):
            continue
        answer = shortest_to_finish(position)
        miss = _MISS_PER_MOVE_SHORT * max(_GOOD_LENGTH - len(answer), 0)
        if len(answer) in MOVES_TO_FINISH and miss < least_miss:
            found = difficulty.grade(position)
            if (miss := miss + abs(found - wanted)) <= least_miss:
                best, least_miss = (position, answer, found), miss
    return Puzzle(game_reaching(best[0]), *best[1:])


def is_lost(position: Position) -> bool:
    """Whether it is proved that no line wins."""
    return solve(position).result is Result.LOST


def press(position: Position, action: Choice | Move) -> Step:
    """The moves of a press in a puzzle. Raises `IllegalMoveError` for a choice that is not open.

    A choice plays on to the next, unless it loses: so a lost puzzle's last move is the player's.
    """
    if isinstance(action, Move):
        return (action,)
    step = choices.press(position, action)
    return step[:1] if is_lost(position.play(step[0])) else step


def why_it_loses(table: Table, move: Move) -> Phrase:
    """Why `move` turns a puzzle's `table` from one that can be won to one that can't.

    There are only two ways: a card was covered that had to be taken, or the reverse.
    """
    after = Position(table, table.seen_stock).play(move).table
    if move == FLIP:
        covered, cover = after.waste[-2:]
        if covered in table.needs(cover):
            phrase = Phrase("{cover} now covers {card}, which has to go up before it.")
        elif table.fits(covered):
            phrase = Phrase("{card} is now covered, and it had to go up first.")
        else:
            phrase = Phrase("{card} is now covered, and it had to come into the reserve first.")
        return phrase(card=covered, cover=cover)
    card = table.waste_top or table.seen_stock[0]
    if after.free_slots:
        return Phrase("{card} took a slot that another card needs first.")(card=card)
    phrase = Phrase("{card} took your last free slot, and it can't go up before {needed}.")
    return phrase(card=card, needed=table.needs(card)[0])


def _varied(position: Position, rng: random.Random) -> Position:
    """The position with two cards swapped, and perhaps one more or one fewer turned."""
    table = position.table
    cards = [*filter(None, table.reserve), *table.waste, *position.stock]
    one, other = rng.randrange(len(cards)), rng.randrange(RESERVE_SIZE, len(cards))
    cards[one], cards[other] = cards[other], cards[one]
    turned = len(table.waste) + rng.choice((-1, 0, 0, 1))
    return _laid_out(cards, min(max(turned, 1), len(cards) - RESERVE_SIZE - 3), table.heights)


def _laid_out(cards: list[Card], turned: int, heights: Sequence[int]) -> Position:
    reserve, line = tuple(cards[:RESERVE_SIZE]), tuple(cards[RESERVE_SIZE:])
    waste, stock = line[:turned], line[turned:]
    return Position(Table(reserve, waste, tuple(heights), len(stock), 0, stock), stock)


def _shuffled(rng: random.Random) -> Position:
    """A table with a card or two that fit in the reserve, and the rest of it mostly late cards."""
    in_line = rng.randint(MOST_IN_LINE - 2, MOST_IN_LINE)
    suits = rng.sample(list(Suit), rng.choice((3, 4, 4)))
    left = rng.sample(suits * _LONGEST_RUN, RESERVE_SIZE + in_line)
    heights = [FULL_PILE] * 2 * len(Suit)
    waits: dict[Card, int] = {}
    for suit in suits:
        pile = rng.choice(list(Pile))
        height = heights[2 * suit + pile] = FULL_PILE - left.count(suit)
        waits |= {Card(rank, suit): wait for wait, rank in enumerate(RUNS[pile][height:])}

    fitting = rng.sample([card for card in waits if not waits[card]], rng.choice((1, 1, 2)))
    by_wait = sorted(filter(waits.get, waits), key=lambda card: waits[card] + 5 * rng.random())
    reserve = fitting + by_wait[len(fitting) - RESERVE_SIZE :]
    line = [card for card in waits if card not in reserve]
    rng.shuffle(reserve)
    rng.shuffle(line)
    return _laid_out(reserve + line, rng.randint(1, in_line - 4), heights)


def shortest_to_finish(start: Position) -> tuple[Move, ...]:
    """The fewest moves that lead to Finish. `start` must be winnable, and not yet offer it."""
    # Which slot a card takes makes no difference, so the waste and the stock tell tables apart.
    seen = {(start.table.waste, start.stock)}
    queue: deque[tuple[Position, tuple[Move, ...]]] = deque([(start, ())])
    while True:
        position, line = queue.popleft()
        # From the last, so that a waste card that fits goes straight up.
        for move in reversed(position.table.legal_moves()):
            after = position.play(move)
            if (after.table.waste, after.stock) not in seen:
                if finish(after):
                    return (*line, move)
                seen.add((after.table.waste, after.stock))
                queue.append((after, (*line, move)))
