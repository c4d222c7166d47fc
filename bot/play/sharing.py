"""Showing a finished game to others."""

from dataclasses import dataclass

from bot.app import App, Visit
from bot.phrases import play
from bot.play.board import Board, board_of
from bot.play.games import finished_game, policy_of, revealed_game
from bot.refusals import Refusal
from oddeven.notation import write_record
from storage import games

REPEAT_SECONDS = 60
"""A second press of Share within this time is taken for a slip."""


@dataclass(frozen=True)
class Record:
    file_name: str
    text: str
    board: Board


async def share(app: App, visit: Visit, game_id: int) -> Board:
    stored = await finished_game(app, visit, game_id)
    if not visit.may_post:
        raise Refusal(play.MAY_NOT_POST)
    if policy_of(stored, app.now()).is_secret and stored.server_id != visit.server_id:
        raise Refusal(play.SHARE_AT_HOME)
    if not await games.mark_shared(app.db, stored.id, app.now(), app.now() - REPEAT_SECONDS):
        raise Refusal(play.JUST_SHARED)
    return await board_of(app, visit, stored)


async def export(app: App, visit: Visit, game_id: int | None) -> Record:
    stored = await revealed_game(app, visit, game_id)
    name = f"oddeven-game-{stored.number}.txt"
    return Record(name, write_record(stored.game), await board_of(app, visit, stored))
