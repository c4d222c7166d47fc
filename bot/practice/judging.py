"""What a press does to a puzzle. It searches, so it runs in a worker, which imports only this."""

from typing import NamedTuple

from oddeven import choices
from oddeven.choices import Choice
from oddeven.game import Game
from oddeven.moves import Move
from oddeven.practice import puzzles
from oddeven.table import Status
from oddeven.wording import Phrase


class Verdict(NamedTuple):
    game: Game
    why_lost: Phrase | None
    answer: Move | None
    """The next move of a way to Finish, if it was asked for."""


def judge(game: Game, pressed: Choice | Move | None, wants_answer: bool) -> Verdict:
    """The puzzle after a press, if any. Raises `IllegalMoveError`."""
    if pressed is not None:
        game = game.take(puzzles.press(game.position, pressed))
    if puzzles.is_lost(game.position):
        return Verdict(game, puzzles.why_it_loses(game.undo().table, game.steps[-1][0]), None)
    if wants_answer and game.table.status is Status.PLAYING and not choices.finish(game.position):
        return Verdict(game, None, puzzles.shortest_to_finish(game.position)[0])
    return Verdict(game, None, None)
