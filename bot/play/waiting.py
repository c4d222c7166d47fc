"""Games that wait for a daily, and their coming back.

A game comes back only when its player asks for it, by Play or by its own board. So no command
ever lands on a game that they haven't been shown.
"""

from contextlib import suppress

from bot.core.app import App, Visit
from bot.games.endings import end_unasked
from bot.games.finding import Damaged, current_game, own_game
from bot.games.policy import policy_of
from oddeven.wording import Phrase
from storage import games
from storage.games import State, StoredGame
from storage.revisions import ConflictError

_ENDED_BY_OTHERS = (State.RESET, State.WON)


async def resume_waiting(app: App, visit: Visit) -> tuple[list[StoredGame], list[Phrase]]:
    """Resumes the waiting game, unless another is in play.

    Returns the current game, if there is one, followed by those that still wait; and what the
    player should be told of games that have ended without them.
    """
    notes: list[Phrase] = []
    while True:
        try:
            current = await current_game(app, visit)
            ids = await games.under_way(app.db, visit.user_id)
            under_way = [await own_game(app, visit, game_id) for game_id in ids]
        except Damaged as damage:
            await _set_aside(app, damage)
            notes.append(damage.phrase)
            continue
        waiting = [each for each in under_way if not each.is_current]
        is_open = current and policy_of(current, app.now()).is_open
        if current and current.state is State.RESET:
            notes.append(_how_it_ended(current))
        if unseen := next((each for each in waiting if each.state in _ENDED_BY_OTHERS), None):
            notes.append(_how_it_ended(unseen))
            with suppress(ConflictError):
                await games.make_way(app.db, unseen)
            continue
        if is_open or not waiting:
            return [*filter(None, [current]), *waiting], [*dict.fromkeys(notes)]
        with suppress(ConflictError):
            async with app.db.transaction() as tx:
                if current:
                    await games.make_way(tx, current)
                await games.bring_back(tx, waiting[0].id)


async def pressed_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    """The game of a button. If it has been waiting and its turn has come, it is back in play."""
    stored = await own_game(app, visit, game_id)
    if not stored.is_waiting:
        return stored
    await resume_waiting(app, visit)
    return await own_game(app, visit, game_id)


def _how_it_ended(stored: StoredGame) -> Phrase:
    if stored.state is State.WON:
        return Phrase("Your waiting game was ended with Finish on offer, so it counts as won.")
    if stored.daily and not stored.ended_late:
        return Phrase("An admin ended your attempt at the daily, at its score so far.")
    if not stored.is_current:
        return Phrase("An admin reset your waiting game. It counts as no loss.")
    return Phrase("An admin reset your last game. It counts as no loss.")


async def _set_aside(app: App, damage: Damaged) -> None:
    """Takes a damaged game out of play. An attempt at a daily keeps the score that it had."""
    async with app.changing(damage.server_id) as tx:
        await games.set_aside(tx, damage.game_id)
        await end_unasked(tx, damage.game_id, None, app.now())
