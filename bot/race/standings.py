"""How a race stands: who is where, and whether it is over."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core.app import App, Visit
from bot.core.refusals import Consent, Refusal, confirm
from oddeven.practice.racing import Race, Run
from oddeven.wording import Phrase
from storage import races
from storage.races import StoredRace, StoredRun
from storage.revisions import ConflictError

KEPT_SECONDS = 8 * 24 * 3600
"""How long after its opening a race is deleted."""

NOT_YOUR_DUEL = Phrase("This duel is for two others. `/solitaire race` starts your own.")


@dataclass(frozen=True, slots=True)
class Racer:
    run: StoredRun
    name: str
    """It is empty for somebody who has since been hidden, or has deleted their data."""
    number: int
    """From 1, in the order in which they pressed Go."""
    place: int
    """From 1. Equal results share a place."""
    is_running: bool


@dataclass(frozen=True, slots=True)
class RaceView:
    """What everyone may see of a race."""

    race: StoredRace
    racers: list[Racer]
    """In order, and without those who were hidden while the race was open."""
    winners: list[Racer]
    awaited: list[int]
    """Those in a duel who have yet to press Go."""
    opener: int | None
    changes_at: int | None
    """When the clock alone will next change the race. It is None once the race is over."""
    is_anyone_running: bool
    """Hidden racers count too."""

    @property
    def can_be_ended(self) -> bool:
        is_idle = not (self.race.has_ended or self.is_anyone_running)
        return is_idle and self.opener is not None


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
        await _end(app, view)


async def end_early(app: App, visit: Visit, race_id: int, consent: Consent | None) -> None:
    """Lets whoever opened a race end it, while nobody is running."""
    while not (view := await look(app, visit.server_id, race_id)).race.has_ended:
        if visit.user_id != view.opener:
            raise Refusal(Phrase("Only whoever opened this race can end it."))
        if view.is_anyone_running:
            raise Refusal(
                Phrase("Somebody is still running. You can end the race once they finish.")
            )
        question = Phrase(
            "End this race now? Nobody else can then run it, and its answers are shown."
        )
        confirm([question], str(len(view.racers)), consent, app.now())
        await _end(app, view)


async def _end(app: App, view: RaceView) -> None:
    """Does nothing if the race has changed since `view`."""
    with suppress(ConflictError):
        async with app.db.transaction() as tx:
            await races.end(
                tx,
                view.race,
                [each.run for each in view.racers],
                [each.run.user_id for each in view.winners],
            )
        app.wake_keeper()


async def _view(app: App, stored: StoredRace) -> RaceView:
    seats, is_open = await races.seats(app.db, stored.id), not stored.has_ended
    runs = await (races.runs(app.db, stored.id) if is_open else races.results(app.db, stored))
    awaited = [seat.user_id for seat in seats if stored.is_duel and is_open and not seat.has_run]
    race = Race(
        stored.closes_at,
        tuple(run for run, _ in runs),
        tuple(awaited) if stored.is_duel else None,
        frozenset(run.user_id for run, name in runs if name is None),
    )
    running, won = set(race.running(app.now()) if is_open else ()), set(race.winners())
    entries: dict[Run, tuple[StoredRun, str, int]] = {
        run: (run, name or "", number) for number, (run, name) in enumerate(runs, start=1)
    }
    racers = [Racer(*entries[run], place, run in running) for place, run in race.places()]
    return RaceView(
        stored,
        racers,
        [racer for racer in racers if racer.run in won],
        awaited,
        next((seat.user_id for seat in seats if seat.is_opener), None),
        race.changes_at(app.now()) if is_open else None,
        is_anyone_running=bool(running),
    )
