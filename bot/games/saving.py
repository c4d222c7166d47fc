"""Saving what became of a game, with its attempt at the daily."""

from dataclasses import replace

from bot.core.app import App
from bot.games.policy import policy_of
from bot.games.results import end_attempt
from oddeven.game import Game
from storage import attempts, deal_codes, games
from storage.attempts import Outcome
from storage.database import Connection
from storage.games import FINISHED, UNDER_WAY, LastPress, State, StoredGame
from storage.revisions import ConflictError


async def save(
    app: App, stored: StoredGame, game: Game, state: State, *, helped: bool = False
) -> StoredGame:
    """Saves the game in play. Raises `ConflictError` if it is no longer as `stored` has it."""
    now = app.now()
    aided = helped or (policy_of(stored, now).cards_are_public and game != stored.game)
    if stored.state is state is State.PLAYING and not (stored.daily or aided):
        await games.save_steps(app.db, stored, game)
        return replace(stored, game=game, revision=stored.revision + 1)
    ends_daily = stored.daily and state in FINISHED
    async with app.changing(*[stored.server_id] if ends_daily else []) as tx:
        saved = await save_within(tx, stored, game, state, now)
        if aided:
            await games.mark_aided(tx, saved, helped=helped)
            saved = replace(saved, aided=True, helped=helped or saved.helped)
    return saved


async def save_within(
    tx: Connection, stored: StoredGame, game: Game, state: State, now: int
) -> StoredGame:
    if stored.daily and not stored.daily.is_closed and now >= stored.daily.closes_at:
        raise ConflictError  # its day must close first, on the table as it stood then
    is_undo = len(game.steps) < len(stored.game.steps)
    saved = replace(
        stored,
        game=game,
        state=state,
        revision=stored.revision + 1,
        ended_at=None if state in UNDER_WAY else now,
        last_press=None if game == stored.game else LastPress.UNDO if is_undo else LastPress.MOVE,
        outlook=None if is_undo else stored.outlook,
        is_put_by=stored.state is State.WAITING,
    )
    if saved.code is None and state in FINISHED:
        saved = replace(saved, code=await deal_codes.add(tx, game.deal))
    await games.save(tx, stored, saved)
    if policy_of(stored, now).is_competing:
        await attempts.follow(tx, stored.id, game.table.score, game.cards_turned)
    if stored.daily and state not in UNDER_WAY:
        await end_attempt(tx, stored.id, Outcome(state), now)
    return saved
