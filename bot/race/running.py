"""One racer's run, and their look back at what they missed. Every `at_ms` is Discord's time."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core import tables
from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from bot.core.tables import NO_NEWS, STALE, Action, News, TableView, saying
from bot.race import lines, standings
from bot.race.standings import RaceView, is_running, required_race
from oddeven.choices import Choice
from oddeven.game import change_from
from oddeven.wording import Phrase
from storage import members, players, races
from storage.races import Race, RaceRun
from storage.revisions import ConflictError

_NOT_A_RACER = Phrase("You have no run in this race.")


@dataclass(frozen=True, slots=True)
class RaceBoard:
    race_id: int
    run: RaceRun
    view: TableView


@dataclass(frozen=True, slots=True)
class RaceResult:
    """The standings, for somebody who has no puzzle to solve."""

    view: RaceView
    run: RaceRun | None


@dataclass(frozen=True, slots=True)
class MissedPage:
    """One choice in the answer to a puzzle."""

    number: int
    pages: int
    puzzle_number: int
    view: TableView
    choice: Choice


async def go(app: App, visit: Visit, race_id: int, at_ms: int) -> RaceBoard | RaceResult:
    """Begins the presser's one run, or shows it again."""
    race = await required_race(app, visit.server_id, race_id)
    is_open = not race.has_ended and at_ms < standings.closes_at(race) * 1000
    if is_open:
        await _begin(app, visit, race, at_ms)
    if run := await races.run_of(app.db, race_id, visit.user_id):
        return await _shown(app, visit, race, run, NO_NEWS, at_ms)
    if is_open and race.is_duel:
        raise Refusal(standings.NOT_YOUR_DUEL)
    if is_open:
        raise Refusal(Phrase("You have had your one run in this race."))
    return await result(app, visit, race_id)


async def press(
    app: App, visit: Visit, race_id: int, revision: int, action: Action, at_ms: int
) -> RaceBoard | RaceResult:
    async def load() -> RaceRun:
        if run := await races.run_of(app.db, race_id, visit.user_id):
            return run
        raise Refusal(_NOT_A_RACER)

    async def act(run: RaceRun) -> tuple[RaceRun, News]:
        if race.has_ended or not is_running(run, at_ms) or not isinstance(action, Choice):
            return run, STALE
        game, winning_lines = race.puzzles[len(run.marks)]
        position = lines.after(game.position, run.line)
        step = tables.step_for(position, action)
        run = replace(run, line=run.line + lines.LETTERS[action], pressed_ms=at_ms)
        is_solved = run.line in winning_lines
        if not is_solved and any(line.startswith(run.line) for line in winning_lines):
            await races.save_run(app.db, run)
            return replace(run, revision=revision + 1), News(change=change_from(position, step))
        run = replace(run, marks=run.marks + str(int(is_solved)), line="")
        async with app.db.transaction() as tx:
            await races.mark_changed(tx, race_id)
            await races.save_run(tx, run)
        app.wake_posts()
        if is_solved:
            verdict = Phrase("**Solved!** Here is the next.")
        else:
            verdict = Phrase("**That choice loses.** Here is the next puzzle.")
        return replace(run, revision=revision + 1), saying(verdict)

    race = await required_race(app, visit.server_id, race_id)
    return await _shown(app, visit, race, *await tables.press(load, revision, act), at_ms)


async def result(app: App, visit: Visit, race_id: int) -> RaceResult:
    view = await standings.look(app, visit.server_id, race_id)
    return RaceResult(view, await races.run_of(app.db, race_id, visit.user_id))


async def missed(app: App, visit: Visit, race_id: int, page: int) -> MissedPage:
    """Steps through the answers to the puzzles that the presser didn't solve, a choice a page."""
    shown = await result(app, visit, race_id)
    if not shown.view.race.has_ended:
        raise Refusal(Phrase("The answers stay secret until the race is over."))
    if shown.run is None:
        raise Refusal(_NOT_A_RACER)
    pages = [
        (number, game, winning_lines[0][: made + 1])
        for number, (game, winning_lines) in enumerate(shown.view.race.puzzles, start=1)
        if shown.run.marks[number - 1 : number] != "1"
        for made in range(len(winning_lines[0]))
    ]
    if not pages:
        raise Refusal(Phrase("You solved them all."))
    page = min(page, len(pages) - 1)
    number, game, line = pages[page]
    position, choice = lines.after(game.position, line[:-1]), lines.CHOICES[line[-1]]
    news = News(hint=tables.step_for(position, choice)[0])
    chosen = await players.preferences(app.db, visit.user_id)
    view = tables.view_of(position, visit, chosen, news, shows_all=True)
    return MissedPage(page, len(pages), number, view, choice)


async def _begin(app: App, visit: Visit, race: Race, at_ms: int) -> None:
    """Does nothing for somebody who has run, or has no part in the duel."""
    if race.is_duel and visit.user_id not in await races.yet_to_run(app.db, race.id):
        return
    if not race.puzzles:
        raise Refusal(Phrase("I'm still making the puzzles. Press Go again in a moment."))
    with suppress(ConflictError):
        async with app.db.transaction() as tx:
            await races.mark_changed(tx, race.id)
            await players.add(tx, visit.user_id)
            await members.add(tx, visit.server_id, visit.user_id, visit.name)
            await races.begin_run(tx, race.id, visit.user_id, at_ms)
        app.wake_posts()


async def _shown(
    app: App, visit: Visit, race: Race, run: RaceRun, news: News, at_ms: int
) -> RaceBoard | RaceResult:
    if race.has_ended or not is_running(run, at_ms):
        return RaceResult(await standings.look(app, visit.server_id, race.id), run)
    position = lines.after(race.puzzles[len(run.marks)].game.position, run.line)
    chosen = await players.preferences(app.db, visit.user_id)
    return RaceBoard(race.id, run, tables.view_of(position, visit, chosen, news, shows_all=True))
