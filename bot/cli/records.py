"""``oddeven replay``, ``solve``, ``hint`` and ``review``: commands that read records."""

import argparse
import json
import math
import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from bot.cli.exits import BAD_INPUT, Commands, add_command, whole_number
from bot.core.text_files import decode_text
from oddeven import notation
from oddeven.game import Game
from oddeven.hints import hint
from oddeven.notation import NotationError, checkpoint, read_record, write_moves
from oddeven.position import IllegalMoveError
from oddeven.review import Review
from oddeven.solver import DEFAULT_BUDGET, Result, solve
from oddeven.strategies import play_out
from oddeven.table import Status

Report = tuple[dict[str, object], str]
"""A file's result, as JSON and as text."""
Reporter = Callable[[Game, argparse.Namespace], Report]


def add_commands(commands: Commands) -> None:
    def add(name: str, summary: str, report: Reporter) -> argparse.ArgumentParser:
        parser = add_command(commands, name, summary, partial(_each_file, report))
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="a record; - is standard input"
        )
        parser.add_argument("--json", action="store_true", help="print JSON, one line a file")
        parser.set_defaults(png=None)
        return parser

    replay = add("replay", "show the table at a record's end", _replay)
    replay.add_argument("--png", type=Path, metavar="OUT", help="also draw it, for a single file")
    budget = partial(whole_number, math.inf, "a budget is a number of positions, 1 or more")
    add("solve", "look for a win from a record's end, seeing every card", _solve).add_argument(
        "--budget", type=budget, default=DEFAULT_BUDGET, help="positions to search at most"
    )
    add("hint", "advise on a record's end, seeing only what the player has", _hint).add_argument(
        "--play-out", action="store_true", help="follow the hints to the end"
    )
    add("review", "judge a record's decisions by what the player had seen", _review)


def _each_file(report: Reporter, options: argparse.Namespace) -> int:
    """A bad file is reported and the rest are still read. In JSON it keeps its line."""
    if options.png and len(options.files) > 1:
        print("--png draws one table: give it one FILE.", file=sys.stderr)
        return BAD_INPUT
    code = 0
    for name in options.files:
        try:
            data, line = report(read_record(_read(name)), options)
            print(json.dumps(data) if options.json else f"{name}: {line}", flush=True)
        except (OSError, UnicodeError, NotationError, IllegalMoveError) as error:
            if isinstance(error, BrokenPipeError):
                raise SystemExit(code) from None
            problem = f"{name}: {error}."
            if isinstance(error, OSError):
                problem = f"{error.filename or name}: {error.strerror}."
            print(problem, file=sys.stderr)
            if options.json:
                print(json.dumps({"error": problem}), flush=True)
            code = BAD_INPUT
    return code


def _read(name: str) -> str:
    with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as file:
        data = file.read(notation.MAX_RECORD_BYTES + 1)
    if len(data) > notation.MAX_RECORD_BYTES:
        raise NotationError(notation.TOO_LONG)
    return decode_text(data)


def _replay(game: Game, options: argparse.Namespace) -> Report:
    table = game.table
    if options.png:
        from render.board import draw_table
        from render.frame import Frame

        options.png.write_bytes(draw_table(Frame(table)))
    reserve = " ".join(str(card or "–") for card in table.reserve)
    line = (
        f"{table.status}, {table.score}/104 after {len(game.moves)} moves · reserve {reserve} · "
        f"waste {table.waste_top or '–'} ({len(table.waste)}) · stock {table.stock_size}, "
        f"pass {table.pass_number} · legal: {write_moves(table.legal_moves()) or 'nothing'}"
    )
    return {**checkpoint(game), "score": table.score}, line


def _solve(game: Game, options: argparse.Namespace) -> Report:
    solution = solve(game.position, options.budget)
    moves = write_moves(solution.moves)
    line = {
        Result.WINNABLE: f"winnable: {moves}" if moves else "winnable: it is already won",
        Result.LOST: "lost: no line of play wins",
        Result.UNKNOWN: f"unknown: no win and no proof in {solution.positions:,} positions",
    }[solution.result]
    return {"result": solution.result, "moves": moves, "positions": solution.positions}, line


def _hint(game: Game, options: argparse.Namespace) -> Report:
    data: dict[str, object]
    if game.table.status is Status.PLAYING:
        advice = hint(game.table)
        data = {"move": str(advice.move), "choice": advice.choice, "why": advice.why}
        line = f"{advice.move} · {advice.why}"
    else:
        line = f"The game is over: it was {game.table.status}."
        data = {"move": None, "choice": None, "why": line}
    if options.play_out:
        moves = play_out(game.position, lambda table: hint(table).move)
        end = game.position.after(moves).table
        data |= {"moves": write_moves(moves), "status": end.status, "score": end.score}
        line = f"{end.status}, {end.score}/104: {write_moves(moves)}"
    return data, line


def _review(game: Game, options: argparse.Namespace) -> Report:
    review = Review.begin(game)
    while not review.done:
        review = review.advance()
    found = review.findings
    data: dict[str, Any] = {"verdict": str(found.verdict), **found.as_data()}
    lines = [f"accuracy {found.accuracy} · {found.verdict}"]
    chances = (f"{each.move_count}:{each.chance:.0%}" for each in found.prospects)
    lines.append(f"  chance after each count of moves: {' '.join(chances)}")
    for fall, written in zip(found.falls, data["falls"], strict=True):
        written["why"] = why = str(found.explain(fall))
        lines.append(f"  moves {fall.start.move_count + 1} to {fall.end.move_count}: {why}")
    for mistake, written in zip(found.mistakes, data["mistakes"], strict=True):
        written["why"] = mistake.why
        lines.append(
            f"  move {mistake.move_count + 1} ({mistake.played}), {mistake.chance_before:.0%} to "
            f"{mistake.chance_after:.0%}: {mistake.why}"
        )
    return data, "\n".join(lines)
