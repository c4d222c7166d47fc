"""Games that wait for a daily, and their coming back.

A game comes back only when its player asks for it, by Play or by its own board. So no command
ever lands on a game that they haven't been shown.
"""

from contextlib import suppress

from bot.core.app import App, Visit
from bot.daily.results import end_attempt
from bot.play.games import Damaged, current_game, own_game
from bot.play.policy import policy_of
from bot.play.saving import as_left, save_within
from oddeven.wording import Phrase
from storage import games
from storage.attempts import Outcome
from storage.games import State, StoredGame
from storage.revisions import ConflictError


async def settle(app: App, visit: Visit) -> tuple[list[StoredGame], list[Phrase]]:
    """Has a waiting game come back if no other is being played.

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
        if current and current.state is State.RESET:
            notes.append(_of_a_reset(current))
        # The first to begin is the player's own game, even if it was once a daily.
        closed = [each for each in under_way[:-1] if policy_of(each, app.now()).cards_are_public]
        waiting = [each for each in under_way if not each.is_current]
        if not closed and (not waiting or (current and policy_of(current, app.now()).is_open)):
            return [*filter(None, [current]), *waiting], [*dict.fromkeys(notes)]
        with suppress(ConflictError):
            async with app.db.transaction() as tx:
                if closed:
                    await save_within(tx, closed[0], *as_left(closed[0]), app.now())
                    notes.append(Phrase("Your unfinished daily has closed, and is over."))
                    continue
                if current:
                    await games.make_way(tx, current)
                await games.bring_back(tx, waiting[0].id)


async def pressed_game(app: App, visit: Visit, game_id: int) -> StoredGame:
    """The game of a button. If it has been waiting and its turn has come, it is back in play."""
    stored = await own_game(app, visit, game_id)
    if not stored.is_waiting:
        return stored
    await settle(app, visit)
    return await own_game(app, visit, game_id)


def _of_a_reset(stored: StoredGame) -> Phrase:
    if stored.daily and not stored.ended_late:
        return Phrase("An admin ended your attempt at the daily, at its score so far.")
    return Phrase("An admin reset your last game. It counts as no loss.")


async def _set_aside(app: App, damage: Damaged) -> None:
    """Takes a damaged game out of play. An attempt at a daily keeps the score that it had."""
    async with app.changing(damage.server_id) as tx:
        await games.set_aside(tx, damage.game_id)
        await end_attempt(tx, damage.game_id, Outcome.UNFINISHED, app.now())
