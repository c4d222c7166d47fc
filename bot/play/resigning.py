"""Giving a game up: what that costs, asking first, and resigning."""

from functools import partial

from bot.core import tables
from bot.core.app import App, Visit
from bot.core.refusals import Consent, confirm
from bot.core.tables import NO_NEWS, STALE, declining, saying
from bot.games import streaks
from bot.games.endings import as_ended
from bot.games.finding import own_game
from bot.games.policy import policy_of
from bot.games.saving import save
from bot.play.board import Board, board_of, in_place_of, is_dead
from bot.play.moves import GAME_IS_OVER, Pressed
from oddeven.wording import Phrase, Plural
from storage.games import State, StoredGame
from storage.revisions import ConflictError

COUNTS_AS_WON = Phrase("Finish was on offer, so the game that you left counts as won.")


async def resign(app: App, visit: Visit, game_id: int, consent: Consent | None) -> Board:
    """Asks first, unless Finish is on offer and so makes the game a win."""
    stored = await own_game(app, visit, game_id)
    if consent and stored.state is State.RESIGNED:  # by this same Confirm, pressed twice
        return await board_of(app, visit, stored, declining())
    if not stored.is_current:
        return await in_place_of(app, visit, stored)
    if stored.state is not State.PLAYING:
        return await board_of(app, visit, stored, GAME_IS_OVER)
    if costs := await costs_of_giving_up(app, stored):
        ask_about(app, stored, [Phrase("Resign this game?"), *costs], consent)
    try:
        saved = await save(app, stored, *as_ended(stored))
    except ConflictError:
        return await resign(app, visit, stored.id, consent)
    return await board_of(app, visit, saved, NO_NEWS if costs else saying(COUNTS_AS_WON))


async def give_up(app: App, visit: Visit, game_id: int, revision: int) -> Board:
    """Resigns without a question, for a board that has said that the game is lost."""

    async def act(stored: StoredGame) -> Pressed:
        if not is_dead(stored):
            return stored, STALE
        return await save(app, stored, stored.game, State.RESIGNED), NO_NEWS

    stored, news = await tables.press(partial(own_game, app, visit, game_id), revision, act)
    if news is STALE and stored.state is not State.PLAYING:
        news = declining()
    return await board_of(app, visit, stored, news)


def ask_about(
    app: App, stored: StoredGame, question: list[Phrase], consent: Consent | None
) -> None:
    """Raises `Question` unless `consent` was given for this game at this revision."""
    confirm(question, f"{stored.id}.{stored.revision}", consent, app.now())


def game_asked_about(consent: Consent | None) -> int:
    """The id of the game that `ask_about` named, or 0."""
    game_id = consent.about.partition(".")[0] if consent else ""
    return int(game_id) if game_id.isdecimal() and int(game_id) < 2**63 else 0


async def costs_of_giving_up(app: App, stored: StoredGame) -> list[Phrase]:
    """What giving up a game under way does. With Finish on offer, it costs nothing."""
    game, state = as_ended(stored)
    score, daily = game.table.score, stored.daily
    if state is State.WON:
        return []
    if not (daily and policy_of(stored, app.now()).is_competing):
        return [Phrase("It counts as a loss, at {score}/104.")(score=score)]
    if daily.is_retry:
        cost = Phrase(
            "It counts as a loss, and your retry is listed in today's daily at {score}/104."
        )
    else:
        cost = Phrase(
            "It counts as a loss, and your one attempt ranks in today's daily at {score}/104."
        )
    streak = await streaks.at_stake(app.db, daily.daily_id, stored.user_id, app.now())
    if streak is None:
        return [cost(score=score)]
    if streak.forgiven_days:
        also = Phrase(
            "It also uses up a forgiven day of your streak. Playing to the end doesn't, even if "
            "you lose."
        )
    else:
        also = Plural(
            "It also ends your streak of {count} day. Playing to the end keeps it, even if you "
            "lose.",
            "It also ends your streak of {count} days. Playing to the end keeps it, even if you "
            "lose.",
        )(count=streak.length)
    return [cost(score=score), also]
