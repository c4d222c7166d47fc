"""Opening a race, a duel or a rematch."""

from collections.abc import Awaitable, Callable

from bot.core.app import App, Visit
from bot.core.facts import Moment
from bot.core.refusals import Refusal
from bot.core.workers import Run
from bot.race import standings
from bot.race.standings import TURN_SECONDS, RaceView
from oddeven.practice.puzzles import new_puzzle
from oddeven.practice.racing import GRADES, easiest_first
from oddeven.wording import Phrase
from storage import members, races, servers
from storage.revisions import ConflictError
from storage.servers import NO_SERVER

LIMITS = ((1, 60), (8, 3600))
"""A member may open so many races in so many seconds. Duels that both have run don't count."""
CANNOT_DUEL = Phrase("A duel takes two members, and neither can be a bot or hidden by an admin.")


async def open_race(
    app: App,
    visit: Visit,
    announce: Callable[[RaceView], Awaitable[None]],
    rival: int | None = None,
    rematch_of: int | None = None,
) -> int:
    """Returns the race's id. Discord can't wait for the puzzles, so `announce` comes first."""
    with app.workers.quick.job(visit.user_id) as run:
        await _require_leave_to_open(app, visit, rival)
        await servers.add(app.db, visit.server_id)
        who = visit.server_id, visit.language.code, visit.user_id, rival
        try:
            async with app.db.transaction() as tx:
                race_id = await races.add(tx, *who, rematch_of, app.now(), app.now() + TURN_SECONDS)
        except ConflictError:
            raise Refusal(
                Phrase("That race has its rematch already. `/solitaire race` starts another.")
            ) from None
        app.wake_posts()
        view = await standings.look(app, visit.server_id, race_id)
        await announce(view)
        await make_puzzles(app, race_id, run)
    await standings.end_turn(app, view)
    return race_id


async def rival_in(app: App, visit: Visit, race_id: int) -> int | None:
    """Whom a rematch challenges. It is an open race unless the presser ran a duel with another."""
    view = await standings.look(app, visit.server_id, race_id)
    others = {racer.run.user_id for racer in view.racers} - {visit.user_id}
    if not view.race.is_duel or len(view.racers) < 2:
        return None
    if len(others) > 1:
        raise Refusal(standings.NOT_YOUR_DUEL)
    return others.pop()


async def make_puzzles(app: App, race_id: int, run: Run) -> None:
    """Makes them one at a time, so that nobody's hint waits for all five."""
    made = [await run(new_puzzle, grade) for grade in GRADES]
    await races.set_puzzles(app.db, race_id, await run(easiest_first, made))


async def _require_leave_to_open(app: App, visit: Visit, rival: int | None) -> None:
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
        if await races.has_invited(app.db, visit.server_id, visit.user_id, rival):
            raise Refusal(Phrase("They have yet to run your last duel."))
    opened = await races.opened_by(app.db, visit.user_id)
    waits = [opened[most - 1] + seconds for most, seconds in LIMITS if len(opened) >= most]
    if (free_at := max(waits, default=0)) > app.now():
        raise Refusal(Phrase("You can start another race {when}.")(when=Moment(free_at)))
