"""A player's finished games, in pages."""

from dataclasses import dataclass

from bot.core.app import App, Visit
from bot.core.refusals import NoGame
from bot.games.finding import NONE_FINISHED, finished_game
from bot.play.board import Board, board_of
from storage import history
from storage.history import PastGame

PAGE_LINES = 10


@dataclass(frozen=True)
class HistoryPage:
    games: list[PastGame]
    has_newer: bool
    has_older: bool


async def page(app: App, visit: Visit, before: int | None = None) -> HistoryPage:
    games = await history.older(app.db, visit.user_id, before, PAGE_LINES + 1)
    if not games and before:
        return await page(app, visit)
    if not games:
        raise NoGame(NONE_FINISHED)
    newer = before and await history.newer_numbers(app.db, visit.user_id, games[0].number, 1)
    return HistoryPage(games[:PAGE_LINES], bool(newer), len(games) > PAGE_LINES)


async def newer_page(app: App, visit: Visit, after: int) -> HistoryPage:
    numbers = await history.newer_numbers(app.db, visit.user_id, after, PAGE_LINES)
    return await page(app, visit, numbers[-1] + 1 if numbers else None)


async def game(app: App, visit: Visit, game_id: int) -> Board:
    return await board_of(app, visit, await finished_game(app, visit, game_id))
