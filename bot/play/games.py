"""A player's stored games: finding the one that a visit is about, and saving what became of it."""

import logging
from collections.abc import Awaitable
from dataclasses import replace

from bot.core.app import App, Visit
from bot.core.refusals import NoGame, Refusal
from bot.daily.results import end_attempt
from bot.play.policy import CLOSED_DAILY, ORDINARY, Policy, open_daily
from oddeven.game import Game
from oddeven.wording import Phrase
from storage import attempts, deal_codes, games
from storage.attempts import Outcome
from storage.database import Connection
from storage.games import FINISHED, DamagedGameError, State, StoredGame

OLD_GAME_RESET = Phrase("An admin reset that game.")
NOT_YOURS = Phrase("That is someone else's game. You can have one of your own.")
NONE_FINISHED = Phrase("You have no finished game yet. Play one to its end, or resign it.")


log = logging.getLogger(__name__)


class Damaged(NoGame):
    """A game can't be read. It is left as it is until its player wants a new one."""

    def __init__(self, error: DamagedGameError) -> None:
        super().__init__(
            Phrase("That game's saved cards are damaged. Its result still counts.")
            if error.was_finished
            else Phrase("Your saved game was damaged and can't go on. It counts as no loss.")
        )
        self.game_id, self.server_id = error.game_id, error.server_id


def policy_of(stored: StoredGame, now: int) -> Policy:
    if stored.daily is None:
        return ORDINARY
    return open_daily(stored.daily.closes_at) if now < stored.daily.closes_at else CLOSED_DAILY


async def own_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    stored = await _load(visit, games.by_id(app.db, game_id))
    if stored is None:
        raise NoGame(Phrase("That game is no longer stored."))
    if stored.user_id != visit.user_id:
        raise NoGame(NOT_YOURS)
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
        raise NoGame(Phrase("You have no game yet. `/solitaire play` deals one."))
    return stored


async def finished_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    stored = await own_game(app, visit, game_id)
    if stored.state is State.RESET:
        raise NoGame(OLD_GAME_RESET)
    if stored.state not in FINISHED:
        is_public = policy_of(stored, app.now()).cards_are_public and stored.state is State.PLAYING
        raise Refusal(
            Phrase("That game is still going. Finish or resign it first: `/solitaire play`.")
            if is_public
            else Phrase("That game isn't finished, and its unturned cards are secret until it is.")
        )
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
        raise NoGame(NONE_FINISHED)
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
    async with app.changing(*standings_of(stored, state)) as tx:
        saved = await save_within(tx, stored, game, state, app.now())
        if aided:
            await games.mark_aided(tx, saved, helped=helped)
            saved = replace(saved, aided=True, helped=helped or saved.helped)
    return saved


def standings_of(stored: StoredGame, state: State) -> list[int]:
    """The server, if any, whose standings change when the game comes to `state`."""
    return [stored.server_id] if stored.daily and stored.state is State.PLAYING is not state else []


async def save_within(
    tx: Connection, stored: StoredGame, game: Game, state: State, now: int
) -> StoredGame:
    code, ends_attempt = stored.code, stored.daily and state in FINISHED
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


async def set_aside(app: App, game_id: int, server_id: int) -> None:
    """Makes way for a new game. An attempt at a daily keeps the score that it had reached."""
    async with app.changing(server_id) as tx:
        await games.set_aside(tx, game_id)
        await end_attempt(tx, game_id, Outcome.UNFINISHED, app.now())


async def _load(visit: Visit, query: Awaitable[StoredGame | None]) -> StoredGame | None:
    try:
        return await query
    except DamagedGameError as error:
        if error.user_id != visit.user_id:
            raise NoGame(NOT_YOURS) from error
        log.warning("Game %d is damaged: %r", error.game_id, error.__cause__)
        raise Damaged(error) from error
