"""Finding the stored game that a visit is about, and refusing if the visitor may not see it."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.core.app import App, Visit
from bot.core.refusals import NoGame, Refusal
from bot.games import closing
from bot.games.policy import policy_of
from oddeven.game import Game
from oddeven.wording import Phrase
from storage import attempts, dailies, games, standings
from storage.database import Connection
from storage.games import FINISHED, UNDER_WAY, DamagedGameError, State, StoredGame

log = logging.getLogger(__name__)

OLD_GAME_RESET = Phrase("An admin reset that game.")
NONE_FINISHED = Phrase("You have no finished game yet. Play one to its end, or resign it.")
_NOT_YOURS = Phrase("That is someone else's game. You can have one of your own.")


class Damaged(NoGame):
    """A game can't be read. It is left as it is until its player wants a new one."""

    def __init__(self, error: DamagedGameError) -> None:
        super().__init__(
            Phrase("That game's saved cards are damaged. Its result still counts.")
            if error.was_finished
            else Phrase("Your saved game was damaged and can't go on. It counts as no loss.")
        )
        self.game_id, self.server_id = error.game_id, error.server_id


async def own_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    stored = await _load(app, visit, partial(games.by_id, app.db, game_id))
    if stored is None:
        raise NoGame(Phrase("That game is no longer stored."))
    if stored.user_id != visit.user_id:
        raise NoGame(_NOT_YOURS)
    return stored


async def current_game(app: App, visit: Visit) -> StoredGame | None:
    """The game that the player's commands are about, finished or not."""
    return await _load(app, visit, partial(games.current, app.db, visit.user_id))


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


async def reviewable_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    """A finished game, or a daily that closed unfinished and so has nothing left to hide."""
    stored = await own_game(app, visit, game_id)
    if stored.state in UNDER_WAY and policy_of(stored, app.now()).cards_are_public:
        return stored
    return await finished_game(app, visit, game_id)


async def winning_game(db: Connection, daily_id: int) -> tuple[Game, str] | None:
    """Returns the game that ranks first at a daily, with its player's name, if it was won."""
    for first in (await standings.of_day(db, daily_id, range(1, 2))).lines:
        if (
            first.rank
            and first.wins
            and (ids := await attempts.games_of(db, daily_id, first.user_id))
        ):
            with suppress(DamagedGameError):
                if stored := await games.by_id(db, ids[0]):
                    return stored.game, first.name
    return None


async def finished_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    stored = await own_game(app, visit, game_id)
    policy = policy_of(stored, app.now())
    if stored.state is State.RESET:
        raise NoGame(OLD_GAME_RESET)
    if stored.state is State.PLAYING and policy.cards_are_public:
        raise Refusal(
            Phrase("That game is still going. Finish or resign it first: `/solitaire play`.")
        )
    if stored.state not in FINISHED and policy.why_secret:
        raise Refusal(policy.why_secret)
    return stored


async def last_finished(app: App, visit: Visit) -> StoredGame:
    if finished := await games.lately_finished(app.db, visit.user_id):
        return await own_game(app, visit, finished[0])
    raise NoGame(NONE_FINISHED)


async def revealed_game(app: App, visit: Visit, game_id: int | None) -> StoredGame:
    """A finished game whose cards may all be shown: that one, or else the last such to end."""
    if game_id is not None:
        stored = await finished_game(app, visit, game_id)
        if why_secret := policy_of(stored, app.now()).why_secret:
            raise Refusal(why_secret)
        return stored
    if not (finished := await games.lately_finished(app.db, visit.user_id)):
        raise NoGame(NONE_FINISHED)
    for game_id in finished:
        with suppress(Refusal):
            return await revealed_game(app, visit, game_id)
    return await revealed_game(app, visit, finished[0])  # which says why not


async def _load(
    app: App, visit: Visit, read: Callable[[], Awaitable[StoredGame | None]]
) -> StoredGame | None:
    """Reads a game as it stands now. If it is a daily past its time, its day is closed first."""
    try:
        stored = await read()
        daily = stored.daily if stored else None
        if daily and not daily.is_closed and daily.closes_at <= app.now():
            await closing.close(app, await dailies.by_id(app.db, daily.daily_id))
            return await read()
    except DamagedGameError as error:
        if error.user_id != visit.user_id:
            raise NoGame(_NOT_YOURS) from error
        log.warning("Game %d is damaged: %r", error.game_id, error.__cause__)
        raise Damaged(error) from error
    return stored
