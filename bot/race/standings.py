"""How a race stands: who is where, and whether it is over."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core.app import App
from bot.core.refusals import Refusal
from oddeven.practice.racing import OPEN_SECONDS, Race, Run
from oddeven.wording import Phrase
from storage import races
from storage.races import StoredRace
from storage.revisions import ConflictError

KEPT_SECONDS = 8 * 24 * 3600
"""How long after its opening a race is deleted."""
REST_SECONDS = 4
"""The rest between two edits. The clock counts whole seconds, so this is at least three."""
TURN_SECONDS = 15
"""After this long, an edit that was never reported done is made again."""

NOT_YOUR_DUEL = Phrase("This duel is for two others. `/solitaire race` starts your own.")


@dataclass(frozen=True, slots=True)
class Racer:
    run: Run
    name: str
    place: int
    """From 1. Equal results share a place."""
    is_running: bool
    number: int
    """From 1, in the order in which they pressed Go."""


@dataclass(frozen=True, slots=True)
class RaceView:
    """What everyone may see of a race."""

    race: StoredRace
    racers: list[Racer]
    """In order, and without those whom the server has hidden."""
    awaited: list[int]
    """Those in a duel who have yet to press Go."""
    changes_at: int | None
    """When the clock alone will next change the race. It is None once the race is over."""

    winners: list[Racer]


def closes_at(race: StoredRace) -> int:
    return race.opened_at + OPEN_SECONDS


async def required_race(app: App, server_id: int, race_id: int) -> StoredRace:
    if race := await races.get(app.db, server_id, race_id):
        return race
    raise Refusal(Phrase("I no longer have that race. `/solitaire race` starts a new one."))


async def look(app: App, server_id: int, race_id: int) -> RaceView:
    """The race as it stands. Whoever first finds it over ends it, and counts its win."""
    while True:
        view = await _view(app, await required_race(app, server_id, race_id))
        if view.race.has_ended or view.changes_at:
            return view
        with suppress(ConflictError):
            async with app.db.transaction() as tx:
                await races.end(tx, view.race, [racer.run.user_id for racer in view.winners])
            app.wake_posts()


async def claim_edit(app: App, race_id: int) -> bool:
    """Takes the turn to edit the public message, if it has rested. `end_turn` gives it back."""
    return await races.claim(app.db, race_id, app.now(), app.now() + TURN_SECONDS)


async def end_turn(app: App, view: RaceView) -> None:
    due_at = view.changes_at or view.race.opened_at + KEPT_SECONDS
    await races.release(app.db, view.race, app.now() + REST_SECONDS, due_at)
    app.wake_posts()


async def _view(app: App, stored: StoredRace) -> RaceView:
    awaited = await races.yet_to_run(app.db, stored.id) if stored.is_duel else None
    runs = await races.runs(app.db, stored.id)
    names = {run.user_id: name for run, name in runs}
    numbers = {user_id: number for number, user_id in enumerate(names, start=1)}
    race = Race(
        closes_at(stored),
        tuple(run for run, _ in runs),
        None if awaited is None else tuple(awaited),
        frozenset(user_id for user_id, name in names.items() if name is None),
    )
    running = set() if stored.has_ended else {run.user_id for run in race.running(app.now())}
    racers = [
        Racer(run, names[run.user_id] or "", place, run.user_id in running, numbers[run.user_id])
        for place, run in race.places()
    ]
    changes_at, won = None if stored.has_ended else race.changes_at(app.now()), set(race.winners())
    winners = [racer for racer in racers if racer.run.user_id in won]
    return RaceView(stored, racers, awaited or [], changes_at, winners)
