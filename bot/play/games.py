"""A player's stored games: finding the one that a visit is about, and saving what became of it."""

import logging
from collections.abc import Awaitable
from dataclasses import replace

from bot.app import App, Visit
from bot.daily.results import end_attempt
from bot.phrases import play
from bot.play.policy import CLOSED_DAILY, ORDINARY, Policy, open_daily
from bot.refusals import NoGame, Refusal
from oddeven.game import Game
from storage import attempts, deal_codes, games, servers
from storage.attempts import Outcome
from storage.database import Connection
from storage.games import FINISHED, DamagedGameError, State, StoredGame

log = logging.getLogger(__name__)


class Damaged(NoGame):
    """A game can't be read. It is left as it is until its player wants a new one."""

    def __init__(self, error: DamagedGameError) -> None:
        super().__init__(play.DAMAGED_RECORD if error.was_finished else play.DAMAGED)
        self.game_id = error.game_id


def policy_of(stored: StoredGame, now: int) -> Policy:
    if stored.daily is None:
        return ORDINARY
    return open_daily(stored.daily.closes_at) if now < stored.daily.closes_at else CLOSED_DAILY


async def own_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    stored = await _load(visit, games.by_id(app.db, game_id))
    if stored is None:
        raise NoGame(play.NOT_STORED)
    if stored.user_id != visit.user_id:
        raise NoGame(play.NOT_YOURS)
    return stored


async def current_game(app: App, visit: Visit) -> StoredGame | None:
    """The player's latest game, finished or not."""
    return await _load(visit, games.current(app.db, visit.user_id))


async def has_game(app: App, visit: Visit) -> bool:
    try:
        return await games.current(app.db, visit.user_id) is not None
    except DamagedGameError:
        return True  # going back to it will tell them


async def required_game(app: App, visit: Visit) -> StoredGame:
    stored = await current_game(app, visit)
    if stored is None:
        raise NoGame(play.NO_GAME_YET)
    return stored


async def finished_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    stored = await own_game(app, visit, game_id)
    if stored.state is State.RESET:
        raise NoGame(play.OLD_GAME_RESET)
    if stored.state not in FINISHED:
        is_public = policy_of(stored, app.now()).cards_are_public and stored.state is State.PLAYING
        raise Refusal(play.FINISH_IT_FIRST if is_public else play.NOT_FINISHED)
    return stored


async def revealed_game(app: App, visit: Visit, game_id: int | None) -> StoredGame:
    """A finished game whose cards may all be shown: that one, or else the newest such."""
    if game_id is not None:
        stored = await finished_game(app, visit, game_id)
    elif newest := (
        await _load(visit, games.last_finished(app.db, visit.user_id, closed_by=app.now()))
        or await _load(visit, games.last_finished(app.db, visit.user_id))
    ):
        stored = newest
    else:
        raise NoGame(play.NONE_FINISHED)
    if why_secret := policy_of(stored, app.now()).why_secret:
        raise Refusal(why_secret)
    return stored


async def save(
    app: App, stored: StoredGame, game: Game, state: State, *, helped: bool = False
) -> StoredGame:
    """One transaction. Raises `ConflictError` if `stored` is no longer the latest revision."""
    aided = helped or (policy_of(stored, app.now()).cards_are_public and game != stored.game)
    if stored.state is state is State.PLAYING and not (stored.daily or aided):
        await games.save_steps(app.db, stored, game)
        return replace(stored, game=game, revision=stored.revision + 1)
    async with app.db.transaction() as tx:
        saved = await save_within(tx, stored, game, state, app.now())
        if aided:
            await games.mark_aided(tx, saved, helped=helped)
            saved = replace(saved, aided=True, helped=helped or saved.helped)
    if stored.daily and state is not State.PLAYING:
        app.standings_changed()
    return saved


async def save_within(
    tx: Connection, stored: StoredGame, game: Game, state: State, now: int
) -> StoredGame:
    code, ends_attempt = stored.code, stored.daily and state in FINISHED
    if ends_attempt:
        await servers.hold(tx, stored.server_id)
    if code is None and state in FINISHED:
        code = await deal_codes.add(tx, game.deal)
    await games.save(tx, stored, game, state, now, code)
    if policy_of(stored, now).day_is_open:
        await attempts.follow(tx, stored.id, game.table.score, game.cards_turned)
    if ends_attempt:
        await end_attempt(tx, stored.id, Outcome(state), now)
    ended_at = None if state is State.PLAYING else now
    outlook = None if len(game.steps) < len(stored.game.steps) else stored.outlook
    return replace(
        stored,
        game=game,
        state=state,
        revision=stored.revision + 1,
        code=code,
        ended_at=ended_at,
        outlook=outlook,
    )


async def set_aside(app: App, game_id: int) -> None:
    """Makes way for a new game. An attempt at a daily keeps the score that it had reached."""
    async with app.db.transaction() as tx:
        await games.set_aside(tx, game_id)
        await end_attempt(tx, game_id, Outcome.UNFINISHED, app.now())
    app.standings_changed()


async def _load(visit: Visit, query: Awaitable[StoredGame | None]) -> StoredGame | None:
    try:
        return await query
    except DamagedGameError as error:
        if error.user_id != visit.user_id:
            raise NoGame(play.NOT_YOURS) from error
        log.warning("Game %d is damaged: %r", error.game_id, error.__cause__)
        raise Damaged(error) from error
