"""The coach: how often its hints win, whether what it says is true, and its CPU time."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from statistics import fmean
from time import process_time

from bench.choosers import Takes
from bench.trials import FIRST_HELD_OUT_SEED, deals, mean, share, timings
from oddeven.cards import Deal
from oddeven.choices import Choice, played_by
from oddeven.coaching.chances import LOST, WON, Chance, as_known, chance, exactly, is_open
from oddeven.coaching.falls import Cause
from oddeven.coaching.turning_point import tables_of
from oddeven.dead_games import is_proved_lost, last_chance
from oddeven.engine import Budget
from oddeven.engine.free_cells import TAKE, TURN, move_for
from oddeven.game import Game
from oddeven.hints import Hint, hint
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.review import Findings, Review
from oddeven.solver import Result, solve
from oddeven.strategies import Strategy, greedy, patient, play_out
from oddeven.table import Status, Table
from oddeven.three_steps import rule_takes, steps_take
from oddeven.wording import Phrase

FAULTS = (
    "false toss-ups",
    "false claims in hints",
    "missed losing presses",
    "odds on certain tables",
    "refused last chances",
    "mistakes called luck",
    "tables with two chances",
    "the bot's moves as mistakes",
)
_EXACT, _SURE_WIN, _LATE, _ORDERS = 3, 5, 10, 10
"""Every order of three unturned cards is solved, and of five for a win. Of more, ten are."""


def by_hand(strategy: Strategy) -> Callable[[Deal], Game]:
    return lambda deal: Game(deal, tuple(zip(play_out(Position.dealt(deal), strategy))))


def by_buttons(takes: Takes) -> Callable[[Deal], Game]:
    return lambda deal: played_by(deal, takes)


PLAYERS = {
    "greedy, by hand": by_hand(greedy),
    "patient, by hand": by_hand(patient),
    "always Take": by_buttons(lambda _: True),
    "always Leave": by_buttons(lambda _: False),
    "a coin": by_buttons(lambda table: random.Random(str(table)).random() < 0.5),
    "the rule": by_buttons(rule_takes),
    "three steps": by_buttons(steps_take),
    "hints": by_buttons(lambda table: hint(table).choice is Choice.TAKE),
}


def hints(size: int = 200, way: str = "buttons") -> None:
    """How often following the hints wins, and the time and length of a hint.

    With `--way buttons`, a hint is asked wherever both Take and Leave can be pressed. With
    `--way hand`, it is asked before every move but those that have no alternative.
    """
    seconds: list[float] = []
    words, departures, factless = [0], [], []

    def asked(table: Table) -> Hint:
        with _timed(seconds):
            advice = hint(table)
        words.append(len(advice.why.split()))
        departures.append(advice.move.is_play != steps_take(table))
        factless.append(_gives_no_fact(advice.reasons))
        return advice

    def move(table: Table) -> Move:
        first, *others = table.legal_moves()
        return asked(table).move if others else first

    ways = {"buttons": by_buttons(lambda t: asked(t).choice is Choice.TAKE), "hand": by_hand(move)}
    won = [ways[way](deal).table.status is Status.WON for deal in deals(size)]
    print("won:", share(won))
    print(f"{len(seconds)} hints of at most {max(words)} words:", timings(seconds))
    print("against the three steps:", share(departures))
    print("with no fact that the player can see:", share(factless))


def audit(size: int = 200, positions: int = 100_000_000) -> None:
    """Checks hints, reviews and last chances against a far larger search. Every fault should be 0.

    Eight kinds of player take turns to play `size` games. An open table is solved within
    `positions`, and a secret one within a tenth of that.
    """
    counts: Counter[str] = Counter()
    accuracies, verdicts = defaultdict(list), defaultdict[str, Counter[str]](Counter)
    seconds: list[float] = []
    for number, deal in enumerate(deals(size)):
        player = [*PLAYERS][number % len(PLAYERS)]
        game = PLAYERS[player](deal)
        with _timed(seconds):
            found = reviewed(game)
        accuracies[player].append(found.accuracy)
        if fall := found.deciding_fall:
            verdicts[player][fall.cause.value] += 1
        counted = Counter(Audit(found, positions).findings())
        counts += counted
        if faults := [fault for fault in FAULTS if counted[fault]]:
            print(f"seed {FIRST_HELD_OUT_SEED + number}, {player}: {', '.join(faults)}", flush=True)
    for name in (*FAULTS, *sorted(counts.keys() - FAULTS)):
        print(f"{name}: {counts[name]}")
    for player, scores in accuracies.items():
        losses = dict(verdicts[player])
        print(f"{player}: accuracy {mean(scores)}, at most {max(scores)}; lost by {losses}")
    print("a review:", timings(seconds))


def calibration(size: int = 120) -> None:
    """Whether the review's chances come true.

    Greedy or Patient plays until 2 to 40 cards are unturned, and hints play the rest by hand.
    """
    bands = defaultdict(list)
    for deal in deals(size):
        rng, position = random.Random(str(deal)), Position.dealt(deal)
        strategy, unturned = rng.choice((greedy, patient)), rng.randint(2, 40)
        while position.table.unturned > unturned:
            position = position.play(strategy(position.table))
        if (estimate := chance(position.table).known) is not None:
            while not is_open(position.table):
                position = position.play(hint(position.table).move)
            band = max(low for low in (0, 0.2, 0.5, 0.8, 0.95) if low <= estimate)
            bands[band].append((estimate, solve(position).result is Result.WINNABLE))
    for low, results in sorted(bands.items()):
        estimates, wins = zip(*results, strict=True)
        print(f"from {low:.0%}: estimated {fmean(estimates):.1%}; still winnable {share(wins)}")


BENCHMARKS = (hints, audit, calibration)
TINY = {"hints": 1, "audit": 1, "calibration": 1}


def reviewed(game: Game) -> Findings:
    review = Review.begin(game)
    while not review.done:
        review = review.advance()
    return review.findings


class Audit:
    """Checks one game. Each check yields the names of the `FAULTS` and of what it looked at."""

    def __init__(self, found: Findings, positions: int) -> None:
        self.found, self.game, self.positions = found, found.game, positions
        self.tables = tables_of(self.game)
        self.shown = list(accumulate(map(len, self.game.steps), initial=0))
        self.winnable, self.lost = self._turning_point()

    def findings(self) -> Iterator[str]:
        for check in self._hints, self._losing_press, self._odds, self._last_chance, self._story:
            yield from check()

    def _hints(self) -> Iterator[str]:
        """A hint that passes over the only winning side, and owns to no doubt, is a toss-up."""
        for at in self.shown[:-1]:
            table = self.tables[at]
            state = as_known(table)
            if at >= self.lost or table.unturned > 2 or not (state.can_take and state.can_turn):
                continue
            yield "checked: hints"
            advice = hint(table)
            advised = self._after(table, advice.move.is_play)
            if {LOST: "can be won", WON: "can no longer"}.get(advised, "?") in advice.why:
                yield "false claims in hints"
            if advised == LOST or (is_open(table) and "gets stuck" in advice.why):
                other = self._after(table, not advice.move.is_play)
                if other.low and advised != LOST:
                    yield "false claims in hints"
                elif other.low:
                    owned = "can't tell" in advice.why
                    yield "wins that a hint said it couldn't find" if owned else "false toss-ups"

    def _losing_press(self) -> Iterator[str]:
        """A move is a losing one if every order that is tried wins before it and loses after."""
        at = self.winnable
        if at is None or self.lost != at + 1 or self.lost == len(self.tables):
            return
        table, move = self.tables[at], self.game.moves[at]
        for position in self._orders(table):
            results = self._solved(position), self._solved(position.play(move))
            if results != (Result.WINNABLE, Result.LOST):
                return
        yield "checked: losing presses"
        fall = self.found.deciding_fall
        listed = [mistake.move_count for mistake in self.found.mistakes[:1]] == [at]
        named = listed if at in self.shown else fall and fall.cause is Cause.PLAYED_ON
        if not (fall and fall.start.move_count == at and named):
            yield "missed losing presses"

    def _odds(self) -> Iterator[str]:
        for point in self.found.prospects:
            yield "checked: chances"
            table, shown = self.tables[point.move_count], round(point.chance, 2)
            if is_open(table):
                wrong = shown != (point.move_count < self.lost) and self.winnable is not None
            elif table.unturned <= _EXACT:
                sides = self._after(table, TURN), self._after(table, TAKE)
                wrong = (WON in sides and shown < 1) or (sides == (LOST, LOST) and shown > 0)
            elif shown < 1 and self._is_surely_won(table):
                wrong = True
            else:
                # Enough orders that a true chance of a tenth is seldom missed.
                results = (self._solved(each, 0.1) for each in self._orders(table, 60))
                wrong = shown > 0.1 and all(result is Result.LOST for result in results)
            if wrong:
                yield "odds on certain tables"

    def _is_surely_won(self, table: Table) -> bool:
        if table.unturned > _SURE_WIN:
            return False
        if any(self._solved(each, 0.1) is not Result.WINNABLE for each in self._orders(table)):
            return False
        state, budget = as_known(table), Budget(self.positions // 20)
        sides = (TURN, TAKE) if state.can_take else (TURN,)
        return any(exactly(state, side, budget) == WON for side in sides)

    def _last_chance(self) -> Iterator[str]:
        dead = next((at for at in self.shown if is_proved_lost(self.tables[at])), None)
        if dead is not None:
            yield "checked: dead games"
            at = last_chance(self.game.up_to(dead))
            if at is None and self._solved(Position.dealt(self.game.deal)) is not Result.LOST:
                yield "refused last chances"

    def _story(self) -> Iterator[str]:
        """The review must agree with itself, and with the hint at every press."""
        chart = {point.move_count: point.chance for point in self.found.prospects}
        for each in self.found.mistakes:
            yield "checked: mistakes"
            at = each.move_count
            if (chart[at], chart[at + 1]) != (each.chance_before, each.chance_after):
                yield "tables with two chances"
            if _gives_no_fact(each.reasons):
                yield "mistakes with no fact that the player could see"
            if at not in self.shown:
                yield "the bot's moves as mistakes"
        for fall in self.found.falls:
            moves = range(fall.start.move_count, fall.end.move_count)
            blind = self.tables[moves.start].unturned == self.tables[moves.stop].unturned
            pressed = (at for at in self.shown if at in moves)
            if fall.cause is Cause.LUCK and (blind or any(map(self._defies_the_hint, pressed))):
                yield "mistakes called luck"

    def _defies_the_hint(self, at: int) -> bool:
        return hint(self.tables[at]).move.is_play != self.game.moves[at].is_play

    def _turning_point(self) -> tuple[int | None, int]:
        """The last late position found winnable with the true stock, and the first proved lost."""
        low = sum(table.unturned > _LATE for table in self.tables)
        winnable, lost = None, len(self.tables)
        while low < lost:
            at = (low + lost) // 2
            result = self._solved(self.game.up_to(at).position)
            if result is Result.UNKNOWN and not is_open(self.tables[at]):
                low = at + 1
            elif result is Result.UNKNOWN:
                return None, lost
            elif result is Result.WINNABLE:
                winnable, low = at, at + 1
            else:
                lost = at
        return winnable, lost

    def _after(self, table: Table, decision: bool) -> Chance:
        """The exact chance after a decision, for a table with few cards unturned."""
        state = as_known(table)
        if not (state.can_take if decision else state.can_turn):
            return LOST
        if not is_open(table):
            return exactly(state, decision, Budget(8 * self.positions))
        position = next(self._orders(table)).play(move_for(table, decision))
        result = self._solved(position)
        return Chance(result is Result.WINNABLE, result is not Result.LOST)

    def _solved(self, position: Position, part: float = 1) -> Result:
        """A table that isn't open gets a tenth of the search, since more seldom settles one."""
        return solve(
            position, int(part * self.positions) // (1 if is_open(position.table) else 10)
        ).result

    def _orders(self, table: Table, count: int = _ORDERS) -> Iterator[Position]:
        rng, cards = random.Random(0), table.unseen_cards()
        for _ in range(1 if is_open(table) else count):
            yield Position(table, table.seen_stock or tuple(rng.sample(cards, len(cards))))


def _gives_no_fact(reasons: Sequence[Phrase]) -> bool:
    """Whether the reason names neither a step, nor a card, nor a count on the board."""
    return not reasons[-1].facts and not reasons[-1].text.startswith(
        ("Step", "There is", "You have")
    )


@contextmanager
def _timed(seconds: list[float]) -> Iterator[None]:
    start = process_time()
    yield
    seconds.append(process_time() - start)
