"""Committing what has happened to a game, with its result if it has ended."""

from dataclasses import replace

from bot.app import App
from bot.daily.results import end_attempt
from oddeven.game import Game
from storage import attempts, deal_codes, games, servers
from storage.attempts import Outcome
from storage.database import Connection
from storage.games import FINISHED, State, StoredGame


async def save(
    app: App, stored: StoredGame, game: Game, state: State, *, aided: bool = False
) -> StoredGame:
    """One transaction. Raises `ConflictError` if `stored` is no longer the latest revision."""
    # Once its day has closed, anyone can look up a daily's cards.
    aided = aided or (game != stored.game and stored.is_closed_daily(app.now()))
    if stored.state is state is State.PLAYING and not (stored.daily or aided):
        await games.save_steps(app.db, stored, game)
        return replace(stored, game=game, revision=stored.revision + 1)
    async with app.db.transaction() as tx:
        saved = await save_within(tx, stored, game, state, app.now())
        if aided and not stored.aided:
            await games.mark_aided(tx, saved)
            saved = replace(saved, aided=True)
    if stored.daily and state is not State.PLAYING:
        app.standings_changed()
    return saved


async def save_within(
    tx: Connection, stored: StoredGame, game: Game, state: State, now: int
) -> StoredGame:
    code = stored.code
    if stored.daily and state in FINISHED:
        await servers.hold(tx, stored.server_id)
    if code is None and state in FINISHED:
        code = await deal_codes.add(tx, game.deal)
    await games.save(tx, stored, game, state, now, code)
    if stored.is_open_daily(now):
        await attempts.follow(tx, stored.id, game.table.score, game.cards_turned)
    if stored.daily and state in FINISHED:
        await end_attempt(tx, stored.id, Outcome(state), now)
    return replace(stored, game=game, state=state, revision=stored.revision + 1, code=code)
