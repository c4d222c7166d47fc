"""Taking a course, a press at a time."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.core import tables
from bot.core.app import App, Visit
from bot.core.refusals import NoGame, Refusal
from bot.core.requests import UNKNOWN_BUTTON
from bot.core.tables import NO_NEWS, STALE, Action, Aid, News, TableView, declining
from oddeven.changes import change_from
from oddeven.practice.course import COURSES, CourseStep, Press
from oddeven.wording import Phrase
from storage import players, practice


class Progress(NamedTuple):
    course: int
    revision: int
    """The number of the learner's step, from 0. Past the last, they have finished."""


@dataclass(frozen=True, slots=True)
class Lesson:
    progress: Progress
    step: CourseStep | None
    """It is None once the course is finished, and `view` is then its won table."""
    view: TableView


async def resume(app: App, visit: Visit, course: int) -> Lesson:
    return await _shown(app, visit, await _progress(app, visit, course), NO_NEWS)


async def press(
    app: App, visit: Visit, user_id: int, course: int, number: int, action: Action
) -> Lesson:
    """After the last step, any press begins the course again."""

    async def act(progress: Progress) -> tuple[Progress, News]:
        steps = COURSES[course]
        is_done = number >= len(steps)
        if not is_done and str(action) != steps[number].wanted:
            pressed = Press.NEXT if isinstance(action, Aid) else action
            return progress, declining(steps[number].why_not(pressed))
        following = 0 if is_done else number + 1
        await practice.move_on(app.db, user_id, course, number, following)
        return Progress(course, following), NO_NEWS

    if user_id != visit.user_id:
        raise Refusal(Phrase("That isn't your lesson. `/solitaire learn` gives you your own."))
    progress, news = await tables.press(partial(_progress, app, visit, course), number, act)
    return await _shown(app, visit, progress, NO_NEWS if news is STALE else news)


async def _progress(app: App, visit: Visit, course: int) -> Progress:
    if course >= len(COURSES):
        raise NoGame(UNKNOWN_BUTTON)
    return Progress(course, (await practice.course_steps(app.db, visit.user_id))[course])


async def _shown(app: App, visit: Visit, progress: Progress, news: News) -> Lesson:
    steps = COURSES[progress.course]
    if progress.revision < len(steps):
        step = steps[progress.revision]
        position, change = step.position, step.change
    else:
        step, last = None, steps[-1].position
        finish = tables.step_for(last, Aid.FINISH)
        position, change = last.after(finish), change_from(last, finish)
    # With highlights whatever the setting, as the lessons point to them.
    chosen = replace(await players.preferences(app.db, visit.user_id), highlights=True)
    view = tables.view_of(position, visit, chosen, replace(news, change=change))
    return Lesson(progress, step, view)
