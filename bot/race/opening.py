"""Opening a race, a duel, a rematch or a server's race of the day."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.core.app import App, Visit
from bot.core.facts import Moment
from bot.core.refusals import Refusal
from bot.core.workers import Run
from bot.race import standings
from bot.race.standings import RaceView
from oddeven.practice.puzzles import new_puzzle
from oddeven.practice.racing import GRACE_SECONDS, GRADES, OPEN_SECONDS, easiest_first
from oddeven.wording import Phrase
from storage import members, public_messages, races, servers
from storage.dailies import Daily
from storage.public_messages import REST_SECONDS, Problem
from storage.races import StoredRace
from storage.revisions import ConflictError
from storage.servers import NO_SERVER

LIMITS = ((1, 60), (8, 3600))
"""A member may open so many races in so many seconds. Duels that both have run don't count."""
CANNOT_DUEL = Phrase("A duel takes two members, and neither can be a bot or hidden by an admin.")
MAKING_SECONDS = 15
"""If a race still has no puzzles after this long, the keeper makes them."""


class AlreadyOpen(Exception):
    """The duel or rematch that was asked for is open already."""

    def __init__(self, race: StoredRace) -> None:
        self.race = race


async def open_race(
    app: App,
    visit: Visit,
    announce: Callable[[RaceView], Awaitable[None]],
    rival: int | None = None,
    rematch_of: int | None = None,
) -> int:
    """Returns the race's id. Discord can't wait for the puzzles, so `announce` comes first."""
    with app.workers.quick.job(visit.user_id) as run:
        await _require_no_rematch(app, rematch_of)
        await _require_may_open(app, visit, rival)
        seats = [*filter(None, (visit.user_id, rival))]
        span = app.now(), app.now() + OPEN_SECONDS
        try:
            race_id = await _add(app, visit, span, seats, rematch_of=rematch_of)
        except ConflictError:
            await _require_no_rematch(app, rematch_of)
            raise
        await announce(await standings.look(app, visit.server_id, race_id))
        await make_puzzles(app, race_id, run)
    return race_id


async def race_of_day(
    app: App, visit: Visit, daily: Daily, say_wait: Callable[[], Awaitable[object]]
) -> int:
    """Returns the id of a daily's race. The first call creates it and makes its puzzles."""
    while not (race := await races.of_daily(app.db, daily.id)):
        if app.now() >= (closes_at := daily.closes_at - GRACE_SECONDS):
            raise Refusal(Phrase("That day is over, and nobody ran its race."))
        with app.workers.quick.job(visit.user_id) as run, suppress(ConflictError):
            race_id = await _add(app, visit, (app.now(), closes_at), [], daily_id=daily.id)
            await say_wait()
            await make_puzzles(app, race_id, run)
    return race.id


async def rival_in(app: App, visit: Visit, race_id: int) -> int | None:
    """Returns whom a rematch challenges: the other in a duel, and nobody after an open race."""
    race = await standings.required_race(app, visit.server_id, race_id)
    if not race.is_duel:
        return None
    duellists = {seat.user_id for seat in await races.seats(app.db, race_id)}
    if len(duellists) < 2:
        raise Refusal(
            Phrase("I no longer know who was in that duel. `/solitaire race` starts another.")
        )
    if visit.user_id not in duellists:
        raise Refusal(standings.NOT_YOUR_DUEL)
    return (duellists - {visit.user_id}).pop()


async def make_puzzles(app: App, race_id: int, run: Run) -> None:
    """Makes them one at a time, so that nobody's hint waits for all five."""
    made = [await run(new_puzzle, grade) for grade in GRADES]
    await races.set_puzzles(app.db, race_id, await run(easiest_first, made))


async def _add(
    app: App, visit: Visit, span: tuple[int, int], seats: Sequence[int], **ties: int | None
) -> int:
    await servers.add(app.db, visit.server_id)
    async with app.db.transaction() as tx:
        race_id = await races.add(tx, visit.server_id, visit.language.code, span, seats, **ties)
        due_at = app.now() + MAKING_SECONDS
        await public_messages.add(
            tx, "race", race_id, race_id, visit.server_id, due_at, app.now() + REST_SECONDS
        )
    app.wake_keeper()
    return race_id


async def _require_no_rematch(app: App, race_id: int | None) -> None:
    if race_id and (rematch := await races.rematch_of(app.db, race_id)):
        if not rematch.has_ended:
            raise AlreadyOpen(rematch)
        raise Refusal(
            Phrase("That race has its rematch already. `/solitaire race` starts another.")
        )


async def _require_may_open(app: App, visit: Visit, rival: int | None) -> None:
    if visit.server_id == NO_SERVER:
        raise Refusal(
            Phrase(
                "A race needs a server that I have been added to. `/solitaire puzzle` works here."
            )
        )
    if not visit.may_post:
        raise Refusal(Phrase("You can't post in this channel, so start the race in another."))
    if rival:
        hidden = set(await members.excluded(app.db, visit.server_id))
        if len({visit.user_id, rival} - hidden) < 2:
            raise Refusal(CANNOT_DUEL)
        if duel := await races.awaiting(app.db, visit.server_id, visit.user_id, rival):
            kept = await public_messages.get(app.db, duel.id)
            if kept and kept.message_id and kept.problem is not Problem.DELETED:
                raise AlreadyOpen(duel)
    opened = await races.opened_by(app.db, visit.user_id)
    waits = [opened[most - 1] + seconds for most, seconds in LIMITS if len(opened) >= most]
    if (free_at := max(waits, default=0)) > app.now():
        raise Refusal(Phrase("You can start another race {when}.")(when=Moment(free_at)))
