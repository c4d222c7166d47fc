"""``oddeven deal`` and ``oddeven puzzle``: commands that print a new record."""

import argparse
import json
import random

from bot.cli.exits import Commands, add_command
from oddeven.game import Game
from oddeven.grading import Difficulty, daily_deal, graded_deal
from oddeven.notation import write_deal, write_moves, write_record
from oddeven.practice.puzzles import new_puzzle

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def add_commands(commands: Commands) -> None:
    summary = "print a new deal, which has nothing to do with any server's"
    deal = add_command(commands, "deal", summary, _deal)
    puzzle = add_command(commands, "puzzle", "print a puzzle, and a way to win it", _puzzle)
    for parser in (deal, puzzle):
        parser.add_argument("--seed", type=int, metavar="N", help="the same N gives the same one")
        parser.add_argument("--json", action="store_true", help="print JSON")
    grade = deal.add_mutually_exclusive_group()
    grade.add_argument("--difficulty", type=str.lower, choices=[each.value for each in Difficulty])
    grade.add_argument(
        "--daily", type=_level, metavar="WEEKDAY", help="as hard as that day's daily"
    )


def _deal(options: argparse.Namespace) -> int:
    if options.daily:
        dealt = daily_deal(options.daily, _dice(options))
        about = {"daily": WEEKDAYS[options.daily - 1], "par": dealt.cards_turned}
    else:
        difficulty = Difficulty(options.difficulty or Difficulty.RANDOM)
        dealt, about = graded_deal(difficulty, _dice(options)), {"difficulty": difficulty}
    if options.json:
        print(json.dumps({"deal": write_deal(dealt.deal), **about}))
    else:
        print(write_record(Game(dealt.deal)), end="")
    return 0


def _puzzle(options: argparse.Namespace) -> int:
    puzzle = new_puzzle(rng=_dice(options))
    deal, solution = write_deal(puzzle.game.deal), write_moves(puzzle.solution)
    if options.json:
        moves = write_moves(puzzle.game.moves)
        print(
            json.dumps({"deal": deal, "moves": moves, "solution": solution, "grade": puzzle.grade})
        )
    else:
        print(f"{write_record(puzzle.game)}# solution: {solution}")
    return 0


def _dice(options: argparse.Namespace) -> random.Random | None:
    return None if options.seed is None else random.Random(options.seed)


def _level(text: str) -> int:
    for level, name in enumerate(WEEKDAYS, start=1):
        if len(text) >= 2 and name.startswith(text.lower()):
            return level
    raise argparse.ArgumentTypeError("a weekday is a name such as monday or sun")
