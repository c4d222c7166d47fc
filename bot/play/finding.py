"""Finding the game that a visit is about."""

import logging
from collections.abc import Awaitable

from bot.app import App, NoGame, Refusal, Visit
from bot.daily.results import end_attempt
from storage import games
from storage.attempts import Outcome
from storage.games import FINISHED, DamagedGameError, State, StoredGame

log = logging.getLogger(__name__)

_NOT_YOURS = "That is someone else's game. You can have one of your own."


class Damaged(NoGame):
    """The game has been set aside, so the player is free to start anew."""


async def own_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    stored = await _load(app, visit, games.by_id(app.db, game_id))
    if stored is None:
        raise NoGame("That game is no longer stored.")
    if stored.user_id != visit.user_id:
        raise NoGame(_NOT_YOURS)
    return stored


async def current_game(app: App, visit: Visit) -> StoredGame | None:
    """The player's latest game, finished or not."""
    return await _load(app, visit, games.current(app.db, visit.user_id))


async def required_game(app: App, visit: Visit) -> StoredGame:
    stored = await current_game(app, visit)
    if stored is None:
        raise NoGame("You have no game yet. `/solitaire play` deals one.")
    return stored


async def finished_game(app: App, visit: Visit, game_id: int | None) -> StoredGame:
    """That game or, without an id, the last that the player finished."""
    if game_id is not None:
        stored = await own_game(app, visit, game_id)
    elif last := await _load(app, visit, games.last_finished(app.db, visit.user_id)):
        stored = last
    else:
        raise NoGame("You have no finished game yet. Play one to its end, or resign it.")
    if stored.state is State.RESET:
        raise NoGame("An admin reset that game.")
    if stored.state not in FINISHED:
        raise Refusal("That game isn't finished, and its unturned cards are secret until it is.")
    return stored


async def revealed_game(app: App, visit: Visit, game_id: int | None) -> StoredGame:
    """A finished game whose cards may all be shown."""
    stored = await finished_game(app, visit, game_id)
    if stored.daily and stored.is_open_daily(app.now()):
        raise Refusal(
            f"The daily's cards stay secret until the day closes, <t:{stored.daily.closes_at}:R>."
        )
    return stored


async def _load(app: App, visit: Visit, query: Awaitable[StoredGame | None]) -> StoredGame | None:
    try:
        return await query
    except DamagedGameError as error:
        if error.user_id != visit.user_id:
            raise NoGame(_NOT_YOURS) from error
        log.warning("Setting aside game %d, which is damaged: %r", error.game_id, error.__cause__)
        async with app.db.transaction() as tx:
            await games.set_aside(tx, error.game_id)
            await end_attempt(tx, error.game_id, Outcome.UNFINISHED, app.now())
        app.standings_changed()
        raise Damaged(
            "Your saved game was damaged and can't go on. It counts as no loss."
        ) from error
