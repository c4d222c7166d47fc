"""Giving a game up: what that costs, asking first, and resigning."""

from contextlib import suppress

from bot.core.app import App, Visit
from bot.core.refusals import Consent, confirm
from bot.core.tables import STALE
from bot.daily import streaks
from bot.play.board import Board, board_of, is_dead
from bot.play.games import own_game, policy_of, required_game, save
from bot.play.moves import GAME_IS_OVER, declined
from oddeven.wording import Phrase, Plural
from storage.games import ConflictError, State, StoredGame


async def resign(app: App, visit: Visit, consent: Consent | None) -> Board:
    stored = await required_game(app, visit)
    if stored.state is not State.PLAYING:
        pressed_twice = consent and stored.state is State.RESIGNED
        return await declined(app, visit, stored, *(() if pressed_twice else (GAME_IS_OVER,)))
    await ask_to_leave(app, Phrase("Resign this game?"), stored, consent)
    try:
        return await board_of(app, visit, await save(app, stored, stored.game, State.RESIGNED))
    except ConflictError:
        return await resign(app, visit, consent)


async def give_up(app: App, visit: Visit, game_id: int, revision: int) -> Board:
    """Resigns without a question, for a board that has said that the game is lost."""
    stored = await own_game(app, visit, game_id)
    if stored.state is not State.PLAYING:
        return await declined(app, visit, stored)
    if stored.revision == revision and await is_dead(app, stored, policy_of(stored, app.now())):
        with suppress(ConflictError):
            return await board_of(app, visit, await save(app, stored, stored.game, State.RESIGNED))
    return await declined(app, visit, await own_game(app, visit, game_id), STALE)


def is_at_stake(stored: StoredGame, now: int) -> bool:
    """Whether beginning another game would lose this one."""
    begun = not stored.is_untouched or policy_of(stored, now).counts_unplayed
    return stored.state is State.PLAYING and begun


async def ask_to_leave(
    app: App, question: Phrase, stored: StoredGame, consent: Consent | None
) -> None:
    """Raises `Question` unless `consent` was given for this game at this revision."""
    costs = await _costs(app, stored)
    confirm([question, *costs], f"{stored.id}.{stored.revision}", consent, app.now())


def has_been_used(consent: Consent | None, current: StoredGame) -> bool:
    """Whether Confirm has already replaced its game, with the still untouched `current`."""
    if consent is None or consent.about.partition(".")[0] == str(current.id):
        return False
    return current.is_untouched


async def _costs(app: App, stored: StoredGame) -> list[Phrase]:
    score = stored.game.table.score
    if not (stored.daily and policy_of(stored, app.now()).day_is_open):
        return [Phrase("It counts as a loss, at {score}/104.")(score=score)]
    cost = (
        Phrase("It counts as a loss, and your retry is listed in today's daily at {score}/104.")
        if stored.daily.is_retry
        else Phrase(
            "It counts as a loss, and your one attempt ranks in today's daily at {score}/104."
        )
    )
    costs = [cost(score=score)]
    if streak := await streaks.at_stake(app.db, stored.daily.daily_id, stored.user_id, app.now()):
        ends = Plural(
            "It also ends your streak of {count} day. Playing to the end keeps it, even if you "
            "lose.",
            "It also ends your streak of {count} days. Playing to the end keeps it, even if you "
            "lose.",
        )(count=streak.length)
        costs.append(
            Phrase(
                "It also uses up a forgiven day of your streak. Playing to the end doesn't, even "
                "if you lose."
            )
            if streak.forgiven_days
            else ends
        )
    return costs
