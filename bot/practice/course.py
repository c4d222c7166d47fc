"""Taking the course, a press at a time."""

from dataclasses import dataclass

from bot.core.app import App, Visit
from bot.core.refusals import AS_A_SENTENCE, Refusal
from bot.core.tables import NOT_YOUR_PRACTICE, deck_of
from oddeven.moves import Move
from oddeven.position import IllegalMoveError
from oddeven.practice.course import COURSE, CourseStep, Press
from oddeven.wording import Phrase
from render.frame import Frame
from storage import learners, players


@dataclass(frozen=True, slots=True)
class StepShown:
    number: int
    """Of the step, from 0."""
    step: CourseStep
    frame: Frame
    is_text: bool
    correction: Phrase | None


async def resume(app: App, visit: Visit, correction: Phrase | None = None) -> StepShown | None:
    """Where the player left off. None once they have finished."""
    number = await learners.course_step(app.db, visit.user_id)
    if number >= len(COURSE):
        return None
    step, chosen = COURSE[number], await players.preferences(app.db, visit.user_id)
    hint = step.wanted if correction and isinstance(step.wanted, Move) else None
    # With highlights whatever the setting, as the lessons point to them.
    frame = Frame(
        step.position.table, deck_of(chosen), True, step.change, hint, False, visit.language
    )
    return StepShown(number, step, frame, chosen.text_board, correction)


async def press(
    app: App, visit: Visit, user_id: int, number: int, pressed: Move | Press
) -> StepShown | None:
    """Acts only on the step that its message showed. Next, after the last, begins again."""
    if user_id != visit.user_id:
        raise Refusal(NOT_YOUR_PRACTICE)
    if number != await learners.course_step(app.db, user_id):
        return await resume(app, visit)
    if number >= len(COURSE):
        await learners.move_on(app.db, user_id, number, to=0)
    elif pressed == COURSE[number].wanted:
        await learners.move_on(app.db, user_id, number, to=number + 1)
    else:
        try:
            why = COURSE[number].why_not(pressed)
        except IllegalMoveError as error:
            why = AS_A_SENTENCE(reason=error.phrase)
        return await resume(app, visit, why)
    return await resume(app, visit)
