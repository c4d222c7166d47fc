"""Beginning an attempt at the daily. The player's own game waits meanwhile."""

from contextlib import suppress
from operator import attrgetter

from bot.core.app import App, Visit
from bot.core.facts import Moment
from bot.core.refusals import Consent, Refusal
from bot.core.tables import saying
from bot.daily import days
from bot.games.endings import as_ended
from bot.games.finding import own_game
from bot.games.policy import RETRY_GRANTED, policy_of
from bot.games.saving import save_within
from bot.play.board import Board, board_of, show
from bot.play.dealing import DEALT, next_number
from bot.play.resigning import COUNTS_AS_WON, ask_about
from bot.play.waiting import resume_waiting
from oddeven.game import Game
from oddeven.wording import Phrase
from storage import attempts, dailies, games, members, players
from storage.attempts import Outcome
from storage.games import UNDER_WAY, Kind, Start, State, StoredGame
from storage.revisions import ConflictError
from storage.servers import NO_SERVER

_ENDS_THE_STALE = Phrase(
    "You have an unfinished daily from an earlier day, and another game waiting. End that daily, "
    "and begin today's? It counts as a loss, at {score}/104."
)


async def enter(app: App, visit: Visit, consent: Consent | None = None) -> Board:
    """The player's attempt at today's deal: begun, resumed, or shown as it ended."""
    for _ in range(3):
        with suppress(ConflictError):  # another press got in first, or the day has just closed
            return await _enter(app, visit, consent)
    raise Refusal(Phrase("The day is just turning. Try again in a moment."))


async def _enter(app: App, visit: Visit, consent: Consent | None) -> Board:
    is_known = await players.exists(app.db, visit.user_id)
    today = await days.open_today(app, visit.server_id)
    attempt = await attempts.latest(app.db, today.id, visit.user_id)
    begun = None
    if attempt and attempt.outcome is not Outcome.GRANTED:
        spent = Phrase("The daily is one attempt, and you have had yours. The next is {when}.")
        spent = spent(when=Moment(today.closes_at))
        if attempt.game_id is None:
            raise Refusal(spent)
        begun = await own_game(app, visit, attempt.game_id)
        if begun.state is not State.WAITING:
            news = saying() if begun.state is State.PLAYING else saying(spent)
            return await board_of(app, visit, begun, news)
    held, notes = await resume_waiting(app, visit)
    current = held[0] if held else None
    if not begun:
        notes.append(RETRY_GRANTED if attempt else DEALT)
    waits = current is not None and policy_of(current, app.now()).is_open
    stale = _stale(app, [each for each in held if not (begun and each.id == begun.id)])
    if current and waits and current is not stale:
        if current.daily and current.daily.daily_id == today.id:
            return await board_of(app, visit, current)  # another press got in first
        if current.state is State.LOST:
            notes.append(Phrase("Your lost game waits, so that you can still undo it."))
        else:
            notes.append(Phrase("Your other game waits until this one ends."))
    if stale and as_ended(stale)[1] is State.WON:
        notes.append(COUNTS_AS_WON)
    elif stale:
        ask_about(app, stale, [_ENDS_THE_STALE(score=stale.game.table.score)], consent)
    start = Start(Kind.DAILY, Game(await dailies.deal(app.db, today.id)), aided=bool(attempt))
    async with app.db.transaction() as tx:
        if not is_known:
            await players.add(tx, visit.user_id)
        number = None if begun else await next_number(tx, visit)
        if stale:
            await games.make_way(tx, await save_within(tx, stale, *as_ended(stale), app.now()))
        if current and current is not stale:
            await games.make_way(tx, current, is_put_by=waits and current.state is State.LOST)
        if begun:
            await games.bring_back(tx, begun.id)
        elif number:
            game_id = await games.begin(
                tx, visit.user_id, number, visit.server_id, start, app.now()
            )
            name = "" if visit.server_id == NO_SERVER else visit.name
            await members.add(tx, visit.server_id, visit.user_id, name)
            await attempts.begin(tx, today.id, visit.user_id, game_id, app.now())
    return await show(app, visit, saying(*notes))


def _stale(app: App, held: list[StoredGame]) -> StoredGame | None:
    """Returns a closed daily that must end, since otherwise one more would wait each day.

    The first of a player's games to begin always waits, even if it was once a daily.
    """
    unfinished = sorted(
        (each for each in held if each.state in UNDER_WAY), key=attrgetter("number")
    )
    return next(
        (each for each in unfinished[1:] if policy_of(each, app.now()).cards_are_public), None
    )
