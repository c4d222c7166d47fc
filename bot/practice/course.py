"""Taking the course, a press at a time."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.core import tables
from bot.core.app import App, Visit
from bot.core.refusals import Refusal
from bot.core.tables import NO_NEWS, STALE, Action, Aid, News, TableView, declining
from oddeven.practice.course import COURSE, CourseStep, Press
from oddeven.wording import Phrase
from storage import players, practice


class Progress(NamedTuple):
    revision: int
    """The number of the learner's step, from 0. Past the last, they have finished."""


@dataclass(frozen=True, slots=True)
class StepShown:
    number: int
    step: CourseStep
    view: TableView


async def resume(app: App, visit: Visit) -> StepShown | Progress:
    """The step where the player left off or, if they have finished, only their progress."""
    return await _shown(app, visit, await _progress(app, visit), NO_NEWS)


async def press(
    app: App, visit: Visit, user_id: int, number: int, action: Action
) -> StepShown | Progress:
    """After the last step, any press begins the course again."""

    async def act(progress: Progress) -> tuple[Progress, News]:
        is_done = number >= len(COURSE)
        if not is_done and str(action) != COURSE[number].wanted:
            return progress, declining(
                COURSE[number].why_not(Press.NEXT if isinstance(action, Aid) else action)
            )
        following = 0 if is_done else number + 1
        await practice.move_on(app.db, user_id, number, following)
        return Progress(following), NO_NEWS

    if user_id != visit.user_id:
        raise Refusal(Phrase("That isn't your lesson. `/solitaire learn` gives you your own."))
    progress, news = await tables.press(partial(_progress, app, visit), number, act)
    return await _shown(app, visit, progress, NO_NEWS if news is STALE else news)


async def _progress(app: App, visit: Visit) -> Progress:
    return Progress(await practice.course_step(app.db, visit.user_id))


async def _shown(app: App, visit: Visit, progress: Progress, news: News) -> StepShown | Progress:
    if progress.revision >= len(COURSE):
        return progress
    step = COURSE[progress.revision]
    # With highlights whatever the setting, as the lessons point to them.
    chosen = replace(await players.preferences(app.db, visit.user_id), highlights=True)
    view = tables.view_of(step.position, visit, chosen, replace(news, change=step.change))
    return StepShown(progress.revision, step, view)
