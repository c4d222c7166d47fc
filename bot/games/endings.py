"""Ending a game before its last move, whoever does: its player, the close, an admin or a restore.

One rule holds for them all: with Finish on offer, the game is won.
"""

from collections.abc import Mapping

from bot.games.results import end_attempt
from bot.games.saving import save_within
from oddeven import choices
from oddeven.game import Game
from storage import attempts, dailies, games
from storage.attempts import Outcome
from storage.database import Connection, Row
from storage.games import UNDER_WAY, DamagedGameError, State, StoredGame
from storage.revisions import ConflictError


def as_ended(stored: StoredGame, otherwise: State = State.RESIGNED) -> tuple[Game, State]:
    """Returns the game and its state, if it is ended now."""
    if rest := choices.finish(stored.game.position):
        return stored.game.take(rest), State.WON
    return stored.game, otherwise


async def end_unasked(
    tx: Connection, game_id: int, otherwise: State | None, now: int
) -> State | None:
    """Ends a game at whatever revision it has reached, and its attempt at a daily with it.

    Returns its new state, or None if that didn't change. If `otherwise` is None, a game that isn't
    won can be played on, and only its attempt ends.
    """
    state, outcome, ended_at = None, Outcome.UNFINISHED, now
    try:
        stored = await games.by_id(tx, game_id)
        if stored and stored.state in UNDER_WAY:
            game, ending = as_ended(stored, otherwise or stored.state)
            if ending not in UNDER_WAY:
                state = (await save_within(tx, stored, game, ending, now)).state
        elif stored:  # a restore can bring back an attempt whose game has since ended
            outcome, ended_at = Outcome(stored.state), stored.ended_at or now
    except ConflictError:  # its player pressed just now
        return await end_unasked(tx, game_id, otherwise, now)
    except DamagedGameError as error:
        if otherwise and not error.was_finished:
            await games.set_aside(tx, game_id)
            state = State.DAMAGED
    await end_attempt(tx, game_id, outcome, ended_at)
    return state


async def end_after_restore(tx: Connection, since: Mapping[Row, str], now: int) -> None:
    """Ends each restored attempt as it ended since the backup, if it did.

    Where that is unknown, it ends at the backup's table, since its player may have seen more.
    """
    for attempt in await attempts.unended(tx):
        closes_at = (await dailies.by_id(tx, attempt.daily_id)).closes_at
        later = since.get((attempt.daily_id, attempt.user_id, attempt.number))
        if later == attempt.outcome or (later is None and closes_at <= now):
            continue
        if attempt.game_id is None:
            await attempts.withdraw(tx, attempt)
        elif later:
            await end_attempt(tx, attempt.game_id, Outcome(later), min(now, closes_at - 1))
        else:
            await end_unasked(tx, attempt.game_id, State.RESIGNED, now)
