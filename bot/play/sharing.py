"""Showing a finished game to others."""

from dataclasses import dataclass

from bot.app import App, Refusal, Visit
from bot.play import finding
from bot.play.board import Board, board_of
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
    stored = await finding.finished_game(app, visit, game_id)
    if stored.is_open_daily(app.now()) and stored.server_id != visit.server_id:
        raise Refusal("Each server has its own daily, so share this one where you began it.")
    if not await games.mark_shared(app.db, stored.id, app.now(), app.now() - REPEAT_SECONDS):
        raise Refusal("You have just shared that game.")
    return await board_of(app, stored)


async def export(app: App, visit: Visit, game_id: int | None) -> Record:
    stored = await finding.revealed_game(app, visit, game_id)
    name = f"oddeven-game-{stored.number}.txt"
    return Record(name, write_record(stored.game), await board_of(app, stored))
