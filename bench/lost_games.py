"""How many lost games the solver settles, and how early: python -m bench.lost_games

The games are those that Greedy and Patient lose, taken at the redeal. For comparison, a plain
search of every legal move gets the same number of positions.
"""

from bench import trials
from oddeven.cards import Deal
from oddeven.moves import REDEAL
from oddeven.position import Position
from oddeven.solver import Result, solve
from oddeven.strategies import Strategy, greedy, patient, play_out
from oddeven.table import Status

SMALL_BUDGET = 20_000


def plain_search_proves_loss(start: Position) -> bool:
    seen, waiting = {start}, [start]
    while waiting and len(seen) < SMALL_BUDGET:
        position = waiting.pop()
        if position.table.status is Status.WON:
            return False
        reached = [position.play(move) for move in position.table.legal_moves()]
        waiting += [child for child in reached if child not in seen]
        seen.update(reached)
    return not waiting


def verdict(deal: Deal, strategy: Strategy) -> tuple[Result, bool, bool] | None:
    """The result, and whether the solver and the plain search prove a loss on the small budget."""
    dealt = Position.dealt(deal)
    line = play_out(dealt, strategy)
    if dealt.after(line).table.status is Status.WON:
        return None
    position = dealt.after(line[: line.index(REDEAL) + 1])
    solution = solve(position)
    if solution.result is not Result.LOST:
        return solution.result, False, False
    return solution.result, solution.positions <= SMALL_BUDGET, plain_search_proves_loss(position)


def verdicts(deal: Deal) -> list[tuple[Result, bool, bool]]:
    return list(filter(None, (verdict(deal, greedy), verdict(deal, patient))))


def main() -> None:
    options = trials.parser(__doc__, deals=200).parse_args()
    games = [game for pair in trials.run(verdicts, options) for game in pair]
    for result in Result:
        print(f"{result} at the redeal:", trials.share([found is result for found, *_ in games]))
    lost = [proofs for result, *proofs in games if result is Result.LOST]
    print(f"of the lost, proved within {SMALL_BUDGET:,} positions")
    print("  by the solver:", trials.share([pruned for pruned, _ in lost]))
    print("  by plain search:", trials.share([plain for _, plain in lost]))


if __name__ == "__main__":
    main()
