"""How a race stands: who is where, and whether it is over."""

from contextlib import suppress
from dataclasses import dataclass

from bot.core.app import App
from bot.core.refusals import Refusal
from bot.race.lines import GRADES
from oddeven.wording import Phrase
from storage import races
from storage.races import Race, RaceRun
from storage.revisions import ConflictError

RUN_MS = 5 * 60 * 1000
OPEN_SECONDS = 24 * 3600
KEPT_SECONDS = 8 * 24 * 3600
"""How long after its opening a race is deleted."""
GRACE_SECONDS = 5
"""How long a press that was made in time may take to arrive."""
REST_SECONDS = 4
"""The rest between two edits. The clock counts whole seconds, so this is at least three."""
TURN_SECONDS = 15
"""After this long, an edit that was never reported done is made again."""

NOT_YOUR_DUEL = Phrase("This duel is for two others. `/solitaire race` starts your own.")


@dataclass(frozen=True, slots=True)
class Racer:
    run: RaceRun
    name: str
    place: int
    """From 1. Equal results share a place."""
    is_running: bool


@dataclass(frozen=True, slots=True)
class RaceView:
    """What everyone may see of a race."""

    race: Race
    racers: list[Racer]
    """In order, and without those whom the server has hidden."""
    awaited: list[int]
    """Those in a duel who have yet to press Go."""
    changes_at: int | None
    """When the clock alone will next change the race. It is None once the race is over."""

    @property
    def winners(self) -> list[Racer]:
        """A win takes a solved puzzle, and somebody else in the race."""
        first = [racer for racer in self.racers if racer.place == 1 and "1" in racer.run.marks]
        return first if len(self.racers) > 1 else []


def closes_at(race: Race) -> int:
    """The time after which nobody can press Go."""
    return race.opened_at + OPEN_SECONDS


def is_running(run: RaceRun, at_ms: int) -> bool:
    return len(run.marks) < len(GRADES) and at_ms <= run.began_ms + RUN_MS


def time_ms(run: RaceRun) -> int:
    """From Go to the end of the last puzzle, or all the time there was if that never came."""
    return run.pressed_ms - run.began_ms if len(run.marks) == len(GRADES) else RUN_MS


async def required_race(app: App, server_id: int, race_id: int) -> Race:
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


async def _view(app: App, race: Race) -> RaceView:
    def result(run: RaceRun) -> tuple[int, int]:
        return -run.marks.count("1"), time_ms(run)

    awaited = await races.yet_to_run(app.db, race.id) if race.is_duel else []
    runs, now = await races.runs(app.db, race.id), app.now() - GRACE_SECONDS
    running = [run for run, _ in runs if is_running(run, now * 1000) and not race.has_ended]
    listed = [(run, name) for run, name in runs if name is not None]
    listed.sort(key=lambda each: result(each[0]))
    results = [result(run) for run, _ in listed]
    racers = [
        Racer(run, name, results.index(result(run)) + 1, run in running) for run, name in listed
    ]
    deadlines = [(run.began_ms + RUN_MS) // 1000 + 1 for run in running]
    if now < closes_at(race) and (awaited or not race.is_duel) and not race.has_ended:
        deadlines.append(closes_at(race))
    return RaceView(race, racers, awaited, min(deadlines) + GRACE_SECONDS if deadlines else None)
