"""What proving a game dead adds to a press, and how soon it tells: python -m bench.dead_games

Greedy, Patient and the taught rule each play every deal, a move at a press.
"""

import statistics
from time import process_time

from bench import trials
from bench.win_rates import STRATEGIES
from oddeven.cards import Deal
from oddeven.dead_games import is_proved_lost
from oddeven.position import Position
from oddeven.strategies import Strategy
from oddeven.table import Status


def watched(deal: Deal, strategy: Strategy) -> tuple[list[float], int | None]:
    """The time of each check that searches and, for a loss, the moves left at the proof."""
    position, seconds, proofs = Position.dealt(deal), [], []
    while (table := position.table).status is Status.PLAYING:
        start = process_time()
        proofs.append(is_proved_lost(table))
        if table.unturned <= 3:
            seconds.append(process_time() - start)
        position = position.play(strategy(table))
    if table.status is Status.WON:
        assert not any(proofs)
        return seconds, None
    return seconds, len(proofs) - proofs.index(True) if any(proofs) else 0


def watch_each(deal: Deal) -> list[tuple[list[float], int | None]]:
    return [watched(deal, strategy) for strategy in STRATEGIES.values()]


def main() -> None:
    deals = trials.run(watch_each, trials.parser(__doc__, deals=40).parse_args())
    games = [game for each in deals for game in each]
    seconds = [second for checks, _ in games for second in checks]
    print("a check, with at most three cards unturned:", trials.timings(seconds))
    spared = [moves for _, moves in games if moves is not None]
    print("losses told before their end:", trials.share([moves > 0 for moves in spared]))
    print("moves left by then: median", statistics.median(spared))


if __name__ == "__main__":
    main()
