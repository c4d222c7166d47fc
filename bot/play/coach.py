"""Looking back at a finished game: the review, hindsight and the replay."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.app import App, Visit
from bot.phrases import coaching
from bot.play.board import deck_of
from bot.play.games import revealed_game
from bot.refusals import Refusal
from bot.workers import Pool
from oddeven.game import Game, change_from
from oddeven.hindsight import Hindsight, hindsight
from oddeven.moves import Move
from oddeven.position import Position
from oddeven.review import Review
from render.frame import Deck, Frame
from render.replay import draw_replay
from storage import dailies, players
from storage.games import StoredGame

Progress = Callable[[float], Awaitable[None]]
"""Told how much of the work is done, from 0 to 1."""


@dataclass(frozen=True)
class Reviewed:
    stored: StoredGame
    review: Review


@dataclass(frozen=True)
class InHindsight:
    stored: StoredGame
    found: Hindsight


async def review(app: App, visit: Visit, game_id: int | None, progress: Progress) -> Reviewed:
    stored = await revealed_game(app, visit, game_id)
    if not stored.game.steps:
        raise Refusal(coaching.NOTHING_TO_REVIEW)
    with app.workers.job(app.workers.slow, visit.user_id) as pool:
        work = Review.begin(stored.game)
        while not work.done:
            await progress(work.progress)
            work = await pool.run(Review.advance, work)
    return Reviewed(stored, work)


async def look_back(app: App, visit: Visit, game_id: int, progress: Progress) -> InHindsight:
    stored = await revealed_game(app, visit, game_id)
    with app.workers.job(app.workers.slow, visit.user_id) as pool:
        await progress(0)
        return InHindsight(stored, await pool.run(hindsight, stored.game))


async def replay(app: App, visit: Visit, game_id: int, winning: bool, progress: Progress) -> bytes:
    """An animation of the player's game, or of a line that wins its deal."""
    stored = await revealed_game(app, visit, game_id)
    with app.workers.job(app.workers.slow, visit.user_id) as pool:
        await progress(0)
        moves = await _winning_line(app, pool, stored) if winning else stored.game.moves
        start = Position.dealt(stored.game.deal)
        return await pool.run(_animate, start, moves, deck_of(stored.preferences))


async def film(app: App, visit: Visit, game: Game, progress: Progress) -> bytes:
    """An animation of any game, in the visitor's deck."""
    deck = deck_of(await players.preferences(app.db, visit.user_id))
    with app.workers.job(app.workers.slow, visit.user_id) as pool:
        await progress(0)
        return await pool.run(_animate, Position.dealt(game.deal), game.moves, deck)


async def _winning_line(app: App, pool: Pool, stored: StoredGame) -> tuple[Move, ...]:
    if stored.daily:
        return await dailies.winning_line(app.db, stored.daily.daily_id)
    if line := (await pool.run(hindsight, stored.game)).line:
        return line
    raise Refusal(coaching.NO_WINNING_LINE)


def _animate(position: Position, moves: tuple[Move, ...], deck: Deck) -> bytes:
    frames = [Frame(position.table, deck)]
    for move in moves:
        change = change_from(position, (move,))
        position = position.play(move)
        frames.append(Frame(position.table, deck, change=change))
    return draw_replay(frames)
