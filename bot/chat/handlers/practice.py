"""Requests about the course and puzzles. Both are always private."""

from dataclasses import replace

from bot.chat.custom_ids import Learn, LessonPress, Puzzle, PuzzlePress
from bot.chat.interactions import Context, handle
from bot.chat.messages import practice
from bot.chat.responses import Placement, Reply
from bot.phrases import trouble
from bot.practice import course, puzzles
from bot.practice.course import StepShown
from bot.refusals import Refusal
from oddeven.moves import Move
from oddeven.notation import MOVES
from oddeven.practice.course import Press

_IN_A_LESSON: dict[str, Move | Press] = {**MOVES, **{press.value: press for press in Press}}
_IN_A_PUZZLE: dict[str, Move | puzzles.Aid] = {**MOVES, **{aid.value: aid for aid in puzzles.Aid}}


@handle.register
async def _learn(request: Learn, context: Context) -> Reply:
    """As a new message, so that a board with this button stays where it is."""
    return await _lesson(context, await course.resume(context.app, context.visit))


@handle.register
async def _lesson_press(request: LessonPress, context: Context) -> Reply:
    if request.action not in _IN_A_LESSON:
        raise Refusal(trouble.UNKNOWN_BUTTON)
    pressed = request.user_id, request.step, _IN_A_LESSON[request.action]
    reply = await _lesson(context, await course.press(context.app, context.visit, *pressed))
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE)


@handle.register
async def _puzzle(request: Puzzle, context: Context) -> Reply:
    reply = await practice.puzzle(context.lang, await puzzles.current(context.app, context.visit))
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE)


@handle.register
async def _puzzle_press(request: PuzzlePress, context: Context) -> Reply:
    if request.action not in _IN_A_PUZZLE:
        raise Refusal(trouble.UNKNOWN_BUTTON)
    pressed = request.puzzle_id, request.revision, _IN_A_PUZZLE[request.action]
    shown = await puzzles.press(context.app, context.visit, *pressed)
    return replace(await practice.puzzle(context.lang, shown), placement=Placement.EDIT_IF_PRIVATE)


async def _lesson(context: Context, shown: StepShown | None) -> Reply:
    if shown is None:
        return practice.course_is_done(context.lang, context.visit.user_id)
    return await practice.lesson(context.lang, shown, context.visit.user_id)
