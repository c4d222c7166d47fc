"""Puzzles: small second-pass tables that take both buttons, and that blind presses seldom solve.

A suit has at most one foundation left to build. So no card has a twin or a choice of piles, and the
solver settles every position that a player can reach, and a card that fits is never wrong to take.
"""

import math
import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from oddeven import choices
from oddeven.cards import Card, Suit
from oddeven.choices import Choice, finish
from oddeven.coaching.jams import jam_after
from oddeven.engine.free_cells import FreeCells, Plan
from oddeven.engine.rollouts import taking_wins
from oddeven.engine.stops import by_steps, unasked
from oddeven.game import Game, Step
from oddeven.moves import RESERVE_SIZE, Move, Pile
from oddeven.position import Position
from oddeven.practice import difficulty
from oddeven.practice.lines import after_press, can_be_won, solves
from oddeven.practice.setting_up import game_reaching
from oddeven.solver import Result, solve
from oddeven.table import FULL_PILE, RUNS, Table
from oddeven.wording import Phrase

MOST_IN_LINE = 14
"""The most cards in the waste and the stock together. More would not be legible on a phone."""
GRADES = range(1050, 2000)
"""The grades that can be made. A wish for another gets the nearest."""

_OPENINGS = ("ttl", "tll", "ltl", "llt", "tttl", "lllt")
"""A puzzle's first choices are one of these, drawn by lot, and any other choice there loses.

So whoever presses without looking, by any pattern or coin, seldom finds the right opening.
"""
_LONGEST_RUN = 9
_NEAR_ENOUGH, _FLAWED = 50, 10_000
_PATIENCE, _CLIMBS = 250, 4
"""The changes without a gain that end a climb, and the climbs tried for one opening."""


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
    wanted = rng.choice(GRADES) if grade is None else min(max(grade, GRADES[0]), GRADES[-1])
    found: list[tuple[float, Position]] = []
    for climbs in count():
        if found and (climbs >= _CLIMBS or found[-1][0] <= _NEAR_ENOUGH):
            break
        if climbs % _CLIMBS == 0:
            opening = tuple(letter == "t" for letter in rng.choice(_OPENINGS))
        miss, position = _climbed(wanted, opening, rng)
        if miss < _FLAWED:
            found.append((miss, position))
    _, position = min(found, key=lambda each: each[0])
    answer, state = shortest_to_finish(position), _state(position)
    return Puzzle(game_reaching(position), answer, difficulty.grade(state))


def _climbed(wanted: int, opening: Plan, rng: random.Random) -> tuple[float, Position]:
    """Few shuffles make a puzzle, but small changes lead from a poor one to a good one."""
    least = math.inf
    while least == math.inf:
        best = _shuffled(rng)
        least = _miss(best, wanted, opening)
    idle = 0
    while least > _NEAR_ENOUGH and idle < _PATIENCE:
        position = _varied(best, rng)
        miss = _miss(position, wanted, opening)
        idle = 0 if miss < least - _NEAR_ENOUGH / 2 else idle + 1
        if miss <= least:
            least, best = miss, position
    return least, best


def _miss(position: Position, wanted: int, opening: Plan) -> float:
    """How far a table is from the puzzle that is wanted. From `_FLAWED` up, it is no puzzle."""
    start = state = _state(position)
    if unasked(start) is not None or taking_wins(start) or not can_be_won(start):
        return math.inf
    flaws = 0
    for made, takes in enumerate(opening):
        if taking_wins(state) or not can_be_won(after_press(state, takes)):
            return _FLAWED * (flaws + 2 * (len(opening) - made))
        flaws += can_be_won(after_press(state, not takes))
        state = after_press(state, takes)
    flaws += solves(start, lambda at: not by_steps(at, 1))
    return _FLAWED * flaws or abs(difficulty.grade(start) - wanted)


def _state(position: Position) -> FreeCells:
    return FreeCells.of(position.table, position.stock)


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
    """Names the move that turns a puzzle's `table` from won to lost, and the card that sticks."""
    jam = jam_after(FreeCells.of(table, table.seen_stock), move.is_play)
    # Translators: {jam} is a sentence that says which card gets stuck.
    lost = (
        Phrase("Taking {card} loses. {jam}")
        if move.is_play
        else Phrase("Leaving {card} loses. {jam}")
    )
    return lost(card=table.waste_top or table.seen_stock[0], jam=jam)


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
