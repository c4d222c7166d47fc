"""How often a player wins random deals, and its CPU time: python -m bench.win_rates hints"""

import argparse
from functools import partial
from time import process_time

from bench import trials
from oddeven.cards import DEAL_SIZE, Deal
from oddeven.engine.free_cells import FreeCells
from oddeven.engine.rollouts import rollout
from oddeven.hints import hint
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.solver import Result, solve
from oddeven.strategies import Strategy, greedy, patient, play_out, taught
from oddeven.table import Table

STRATEGIES = {"greedy": greedy, "patient": patient, "taught": taught}


def strategy_score(strategy: Strategy, deal: Deal) -> int:
    position = Position.dealt(deal)
    return position.after(play_out(position, strategy)).table.score


def rollout_score(deal: Deal) -> int:
    position = Position.dealt(deal)
    return rollout(FreeCells.of(position.table, position.stock))[0]


def hinted_game(deal: Deal) -> tuple[int, list[tuple[float, bool]]]:
    """The score, and for each hint its time and whether there was more than one legal move."""
    hints = []

    def timed_hint(table: Table) -> Move:
        start = process_time()
        move = hint(table).move
        hints.append((process_time() - start, len(table.legal_moves()) > 1))
        return move

    return strategy_score(timed_hint, deal), hints


def solved_deal(deal: Deal) -> tuple[Result, float]:
    start = process_time()
    return solve(Position.dealt(deal)).result, process_time() - start


def report_scores(scores: list[int]) -> None:
    print("won:", trials.share([score == DEAL_SIZE for score in scores]))
    print("score:", trials.mean(scores))


def report_hints(options: argparse.Namespace) -> None:
    games = trials.run(hinted_game, options)
    report_scores([score for score, _ in games])
    hints = [timed for _, hints in games for timed in hints]
    print("every hint:", trials.timings([seconds for seconds, _ in hints]))
    print("with a choice:", trials.timings([seconds for seconds, choice in hints if choice]))
    print(f"a game: {sum(seconds for seconds, _ in hints) / len(games):.2f} s")


def report_solver(options: argparse.Namespace) -> None:
    solved = trials.run(solved_deal, options)
    for result in Result:
        print(f"{result}:", trials.share([found is result for found, _ in solved]))
    print("a deal:", trials.timings([seconds for _, seconds in solved]))


def main() -> None:
    parser = trials.parser(__doc__, deals=500)
    parser.add_argument("player", choices=[*STRATEGIES, "rollout", "hints", "solver"])
    options = parser.parse_args()
    if options.player == "hints":
        report_hints(options)
    elif options.player == "solver":
        report_solver(options)
    elif options.player == "rollout":
        report_scores(trials.run(rollout_score, options))
    else:
        report_scores(trials.run(partial(strategy_score, STRATEGIES[options.player]), options))


if __name__ == "__main__":
    main()
