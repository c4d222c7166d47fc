"""A step of the course, its end, and a puzzle."""

from dataclasses import replace

from discord import ButtonStyle
from discord.app_commands import locale_str

from bot.chat.commands import solitaire
from bot.chat.interactions import Context, handle
from bot.chat.markup import tell
from bot.chat.replies import Item, Placement, Reply, button, row, text
from bot.chat.tables import card_buttons, style_of, with_table
from bot.core.refusals import Refusal
from bot.core.requests import UNKNOWN_BUTTON
from bot.play import New
from bot.play.chat.boards import turbo_button
from bot.practice import Learn, LessonPress, NextPuzzle, PuzzlePress, course, puzzles
from bot.practice.course import StepShown
from bot.practice.puzzles import PuzzleAid, PuzzleBoard
from oddeven.grading import Difficulty
from oddeven.moves import REDEAL, Move
from oddeven.notation import MOVES
from oddeven.practice.course import COURSE, Press
from oddeven.table import Status
from oddeven.wording.rule import RULE
from render import words
from render.language import Language

_IN_A_LESSON: dict[str, Move | Press] = {**MOVES, **{press.value: press for press in Press}}
_IN_A_PUZZLE: dict[str, Move | puzzles.PuzzleAid] = {
    **MOVES,
    **{aid.value: aid for aid in puzzles.PuzzleAid},
}


solitaire.offer("learn", locale_str("Learn the game by playing, in three minutes"), Learn())
solitaire.offer(
    "puzzle", locale_str("Win from here: a rated puzzle, about a minute long"), NextPuzzle()
)


@handle.register
async def _learn(request: Learn, context: Context) -> Reply:
    """As a new message, so that a board with this button stays where it is."""
    return await _lesson(context, await course.resume(context.app, context.visit))


@handle.register
async def _lesson_press(request: LessonPress, context: Context) -> Reply:
    if request.action not in _IN_A_LESSON:
        raise Refusal(UNKNOWN_BUTTON)
    pressed = request.user_id, request.step, _IN_A_LESSON[request.action]
    reply = await _lesson(context, await course.press(context.app, context.visit, *pressed))
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE)


@handle.register
async def _puzzle(request: NextPuzzle, context: Context) -> Reply:
    reply = await puzzle(context.lang, await puzzles.current(context.app, context.visit))
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE)


@handle.register
async def _puzzle_press(request: PuzzlePress, context: Context) -> Reply:
    if request.action not in _IN_A_PUZZLE:
        raise Refusal(UNKNOWN_BUTTON)
    pressed = request.puzzle_id, request.revision, _IN_A_PUZZLE[request.action]
    shown = await puzzles.press(context.app, context.visit, *pressed)
    return replace(await puzzle(context.lang, shown), placement=Placement.EDIT_IF_PRIVATE)


async def _lesson(context: Context, shown: StepShown | None) -> Reply:
    if shown is None:
        return course_is_done(context.lang, context.visit.user_id)
    return await lesson(context.lang, shown, context.visit.user_id)


async def lesson(lang: Language, shown: StepShown, user_id: int) -> Reply:
    step, frame = shown.step, shown.frame

    def press(action: Move | Press) -> LessonPress:
        return LessonPress(user_id, shown.number, str(action))

    rows: list[list[Item]]
    if step.wanted is Press.NEXT:
        rows = [[button(lang.say("Next"), press(Press.NEXT), ButtonStyle.primary)]]
    else:
        table, rows = frame.table, card_buttons(frame, press)
        rows[-1].append(button(lang.say("Skip"), press(Press.SKIP), enabled=table.stock_size > 0))
        if table.can_redeal:
            rows.append(
                [
                    button(
                        lang.say("Redeal"), press(REDEAL), style_of(frame, REDEAL, stands_out=True)
                    )
                ]
            )
        if step.wanted is Press.FINISH:
            rows.append([button(lang.say("Finish"), press(Press.FINISH), ButtonStyle.primary)])
    heading = text(
        f"**{tell(lang, step.title)}** · {shown.number + 1}/{len(COURSE)}",
        tell(lang, step.says),
        f"✋ {tell(lang, shown.correction)}" if shown.correction else "",
    )
    return await with_table(heading, frame, [row(*each) for each in rows], as_text=shown.is_text)


def course_is_done(lang: Language, user_id: int) -> Reply:
    summary = text(
        lang.say("**That is the course.** This one rule wins more than half of all deals:"),
        f"> {tell(lang, *RULE)}",
    )
    offer = text(
        lang.say("Try it on an easy deal. The turbo pace makes the obvious presses for you.")
    )
    easy = button(lang.say("Play an easy deal"), New(Difficulty.EASY), ButtonStyle.primary)
    again = button(lang.say("Start again"), LessonPress(user_id, len(COURSE), Press.NEXT))
    puzzle = button(lang.say("Try a puzzle"), NextPuzzle())
    return Reply([summary, offer, row(easy, turbo_button(lang)), row(puzzle, again)])


async def puzzle(lang: Language, shown: PuzzleBoard) -> Reply:
    stored, frame = shown.stored, shown.frame

    def press(action: Move | PuzzleAid) -> PuzzlePress:
        return PuzzlePress(stored.id, stored.revision, str(action))

    answer = button(lang.say("Show the answer"), press(PuzzleAid.ANSWER))
    another = button(lang.say("Next puzzle"), NextPuzzle(), ButtonStyle.primary)
    rows: list[list[Item]]
    if frame.table.status is Status.WON:
        rows = [[another]]
    elif shown.why_lost:
        rows = [[button(lang.say("Try again"), press(PuzzleAid.TRY_AGAIN)), answer], [another]]
    else:
        finish = button(lang.say("Finish"), press(PuzzleAid.FINISH), ButtonStyle.success)
        last = finish if shown.can_finish else another if stored.shows_answer else answer
        rows = [*card_buttons(frame, press), [last]]
    rating = lang.say("Your rating: {rating}", rating=str(shown.rating))
    if stored.rating_change is not None:
        rating += f" ({stored.rating_change:+})"
    title = lang.say("**Puzzle {number}**", number=stored.number)
    heading = text(
        f"{title} · {rating}", _news(lang, shown), tell(lang, shown.note) if shown.note else ""
    )
    return await with_table(heading, frame, [row(*each) for each in rows], as_text=shown.is_text)


def _news(lang: Language, shown: PuzzleBoard) -> str:
    stored = shown.stored
    if shown.frame.table.status is Status.WON:
        if stored.solved:
            return lang.say("**Solved!**")
        return lang.say("**Won.** Only the first try is rated.")
    if shown.why_lost:
        return lang.say("**That move loses.** {reason}", reason=tell(lang, shown.why_lost))
    if shown.can_finish:
        return lang.say("Playing whatever fits now wins: press Finish.")
    if stored.shows_answer:
        return lang.say("The green button is the next move of the answer.")
    if deeds := words.summary(shown.frame.change, lang):
        return deeds
    if stored.solved is None:
        return lang.say(
            "Win from here, with no redeal. Every card left is shown. A losing move, or asking "
            "for the answer, lowers your rating."
        )
    return lang.say("Your move.")
