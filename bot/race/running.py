"""One racer's run, and their look back at what they missed. Every `at_ms` is Discord's time."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core import tables
from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from bot.core.tables import NO_NEWS, STALE, Action, News, TableView, saying
from bot.race import standings
from bot.race.standings import RaceView, required_race
from oddeven.changes import change_from
from oddeven.choices import Choice
from oddeven.practice.puzzles import why_it_loses
from oddeven.practice.racing import Try
from oddeven.wording import Phrase
from storage import members, players, races
from storage.races import StoredRace, StoredRun
from storage.revisions import ConflictError

_TOO_LATE = Phrase("That press came after your five minutes, so it doesn't count.")


@dataclass(frozen=True, slots=True)
class RaceBoard:
    race_id: int
    run: StoredRun
    view: TableView


@dataclass(frozen=True, slots=True)
class RaceResult:
    """The standings, for somebody who has no puzzle to solve."""

    view: RaceView
    run: StoredRun | None
    is_out_of_time: bool
    notes: tuple[Phrase, ...]
    """What became of the press that led here."""


@dataclass(frozen=True, slots=True)
class MissedPage:
    """One choice in the answer to a puzzle."""

    number: int
    pages: int
    puzzle_number: int
    view: TableView
    choice: Choice
    miss: Phrase | None
    """The racer's own choice here, and why it lost, if this is where they went wrong."""


async def go(app: App, visit: Visit, race_id: int, at_ms: int) -> RaceBoard | RaceResult:
    """Begins the presser's one run, or shows it again."""
    race = await required_race(app, visit.server_id, race_id)
    is_open = not race.has_ended and at_ms < race.closes_at * 1000
    if is_open:
        await _begin(app, visit, race, at_ms)
    if run := await races.run_of(app.db, race_id, visit.user_id):
        return await _shown(app, visit, race, run, NO_NEWS, at_ms)
    if is_open and race.is_duel:
        raise Refusal(standings.NOT_YOUR_DUEL)
    if is_open:
        raise Refusal(Phrase("You have had your one run in this race."))
    return await result(app, visit, race_id, at_ms)


async def press(
    app: App, visit: Visit, race_id: int, revision: int, action: Action, at_ms: int
) -> RaceBoard | RaceResult:
    async def load() -> StoredRun:
        if run := await races.run_of(app.db, race_id, visit.user_id):
            return run
        raise Refusal(Phrase("You have no run in this race."))

    async def act(run: StoredRun) -> tuple[StoredRun, News]:
        if not run.is_complete and at_ms > run.ends_ms:
            return run, saying(_TOO_LATE)
        if race.has_ended or not run.is_running(at_ms) or not isinstance(action, Choice):
            return run, STALE
        puzzle = race.puzzles[len(run.tries)]
        position = puzzle.after(run.line)
        step, after = tables.step_for(position, action), run.choose(race.puzzles, action, at_ms)
        if after.line:
            await races.save_run(app.db, after)
            return replace(after, revision=revision + 1), News(change=change_from(position, step))
        async with app.db.transaction() as tx:
            await races.mark_changed(tx, race)
            await races.save_run(tx, after)
        app.wake_keeper()
        if after.tries[-1].is_solved:
            verdict = Phrase("**You solved puzzle {number}!**")
        else:
            # Translators: {why} is two sentences, such as "Taking 7♠ loses. If taken, 7♠ gets…".
            verdict = Phrase("**You missed puzzle {number}.** {why}")
        why = None if after.tries[-1].is_solved else why_it_loses(position.table, step[0])
        return replace(after, revision=revision + 1), saying(
            verdict(number=len(after.tries), why=why)
        )

    race = await required_race(app, visit.server_id, race_id)
    return await _shown(app, visit, race, *await tables.press(load, revision, act), at_ms)


async def result(app: App, visit: Visit, race_id: int, at_ms: int, *notes: Phrase) -> RaceResult:
    view = await standings.look(app, visit.server_id, race_id)
    run = await races.run_of(app.db, race_id, visit.user_id)
    is_late = bool(run and not run.is_complete and at_ms > run.ends_ms)
    return RaceResult(view, run, is_late, notes)


async def missed(app: App, visit: Visit, race_id: int, page: int) -> MissedPage:
    """Steps through the answers to the puzzles that the presser didn't solve, a choice a page."""
    shown = await result(app, visit, race_id, app.now() * 1000)
    if not shown.view.race.has_ended:
        raise Refusal(Phrase("The answers stay secret until the race is over."))
    puzzles = shown.view.race.puzzles
    tries = [*(shown.run.tries if shown.run else ()), *[Try(False)] * len(puzzles)]
    pages = [
        (number, puzzle, answer[: made + 1], own.line)
        for number, (puzzle, own) in enumerate(zip(puzzles, tries, strict=False), start=1)
        if not own.is_solved and (answer := puzzle.answer(own.line[:-1]))
        for made in range(len(answer))
    ]
    if not pages:
        raise Refusal(Phrase("You solved them all."))
    page = min(page, len(pages) - 1)
    number, puzzle, line, own_line = pages[page]
    position, miss = puzzle.after(line[:-1]), None
    if len(line) == len(own_line):
        miss = why_it_loses(position.table, tables.step_for(position, own_line[-1])[0])
    news = News(hint=tables.step_for(position, line[-1])[0])
    chosen = await players.preferences(app.db, visit.user_id)
    view = tables.view_of(position, visit, chosen, news, shows_all=True)
    return MissedPage(page, len(pages), number, view, line[-1], miss)


async def _begin(app: App, visit: Visit, race: StoredRace, at_ms: int) -> None:
    """Does nothing for somebody who has run, or has no part in the duel."""
    if (
        race.is_duel
        and visit.user_id not in (await standings.look(app, race.server_id, race.id)).awaited
    ):
        return
    if not race.puzzles:
        raise Refusal(Phrase("I'm still making the puzzles. Press Go again in a moment."))
    with suppress(ConflictError):
        async with app.db.transaction() as tx:
            await races.mark_changed(tx, race)
            await players.add(tx, visit.user_id)
            await members.add(tx, visit.server_id, visit.user_id, visit.name)
            await races.begin_run(tx, race.id, visit.user_id, at_ms)
        app.wake_keeper()


async def _shown(
    app: App, visit: Visit, race: StoredRace, run: StoredRun, news: News, at_ms: int
) -> RaceBoard | RaceResult:
    if race.has_ended or not run.is_running(at_ms):
        return await result(app, visit, race.id, at_ms, *() if news.did_nothing else news.notes)
    position = race.puzzles[len(run.tries)].after(run.line)
    chosen = await players.preferences(app.db, visit.user_id)
    return RaceBoard(race.id, run, tables.view_of(position, visit, chosen, news, shows_all=True))
