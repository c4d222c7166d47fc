"""The courses and the puzzles in Discord. They are always private."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle
from discord.app_commands import locale_str

from bot.chat import tables
from bot.chat.commands import solitaire
from bot.chat.game_words import three_steps
from bot.chat.interactions import Context, handle
from bot.chat.markup import tell
from bot.chat.replies import Placement, Reply, button, row
from bot.core.requests import PlayDaily
from bot.core.tables import Aid
from bot.play import New
from bot.practice import Learn, LessonPress, NextPuzzle, PuzzlePress, course, puzzles
from bot.practice.course import Lesson
from bot.practice.puzzles import PuzzleBoard
from bot.race import OpenRace
from oddeven.grading import Difficulty
from oddeven.practice.course import COURSES, Press
from oddeven.table import Status
from oddeven.three_steps import RULE
from render.language import Language
from render.news import news as news_of
from storage.servers import NO_SERVER

solitaire.offer("learn", locale_str("Learn the game by playing, in two minutes"), Learn())
solitaire.offer(
    "puzzle", locale_str("Win from here: a rated puzzle, about a minute long"), NextPuzzle()
)


@handle.register
async def _learn(request: Learn, context: Context) -> Reply:
    """The lesson comes as a new message, so that a board with this button stays where it is."""
    return await _lesson(context, await course.resume(context.app, context.visit, request.course))


@handle.register
async def _lesson_press(request: LessonPress, context: Context) -> Reply:
    pressed = request.user_id, request.course, request.step, request.action
    reply = await _lesson(context, await course.press(context.app, context.visit, *pressed))
    return replace(reply, placement=Placement.EDIT_IF_PRIVATE)


async def _lesson(context: Context, shown: Lesson) -> Reply:
    lang, step, (which, number) = context.lang, shown.step, shown.progress
    press = partial(LessonPress, context.visit.user_id, number, course=which)
    if step is None:
        return await _finished(lang, shown, press(Aid.NEXT))
    if step.wanted is Press.NEXT:
        rows = [row(button(lang.say("Next"), press(Aid.NEXT), ButtonStyle.primary))]
    else:
        rows = [tables.choice_row(shown.view, press)]
    if which == number == 0:
        rows.append(row(button(lang.say("Learn steps 2 and 3"), Learn(course=1))))
    notes = shown.view.news.notes
    lines = [
        f"**{tell(lang, step.title)}** · {number + 1}/{len(COURSES[which])}",
        *(f"-# {line}" for line in news_of(shown.view.frame)[:1]),
        tell(lang, step.says),
        f"✋ {tell(lang, *notes)}" if notes else "",
    ]
    return await tables.with_table(lines, shown.view, rows)


async def _finished(lang: Language, shown: Lesson, start_again: LessonPress) -> Reply:
    others = row(
        button(lang.say("Try a puzzle"), NextPuzzle()), button(lang.say("Start again"), start_again)
    )
    if shown.progress.course == 0:
        summary = lang.say("**That is the first course.** Step 1 alone wins two deals in three:")
        easy = button(lang.say("Play an easy deal"), New(Difficulty.EASY), ButtonStyle.primary)
        lines, first = (
            [summary, f"> {tell(lang, RULE)}"],
            row(easy, button(lang.say("Learn steps 2 and 3"), Learn(course=1))),
        )
    else:
        summary = lang.say("**That is all three steps.** Together they win three deals in four:")
        daily = button(lang.say("Play today's deal"), PlayDaily(), ButtonStyle.primary)
        lines, first = [summary, *three_steps(lang)], row(daily)
    return await tables.with_table(lines, shown.view, [first, others])


@handle.register
async def _next_puzzle(request: NextPuzzle, context: Context) -> Reply:
    return await _puzzle(context, await puzzles.current(context.app, context.visit))


@handle.register
async def _puzzle_press(request: PuzzlePress, context: Context) -> Reply:
    pressed = request.puzzle_id, request.revision, request.action
    return await _puzzle(context, await puzzles.press(context.app, context.visit, *pressed))


async def _puzzle(context: Context, shown: PuzzleBoard) -> Reply:
    lang, visit, stored, view = context.lang, context.visit, shown.stored, shown.view
    press = partial(PuzzlePress, stored.id, stored.revision)
    answer = button(lang.say("Show the answer"), press(Aid.ANSWER))
    another = button(lang.say("Next puzzle"), NextPuzzle(), ButtonStyle.primary)
    if view.frame.table.status is Status.WON:
        race = button(lang.say("Start a race in this channel"), OpenRace())
        may_race = visit.server_id != NO_SERVER and visit.may_post
        rows = [row(another, race) if may_race else row(another)]
    elif shown.why_lost:
        rows = [row(button(lang.say("Try again"), press(Aid.TRY_AGAIN)), answer), row(another)]
    else:
        another.style = ButtonStyle.secondary
        answer.disabled = bool(view.finish)
        aids = row(another if stored.shows_answer else answer)
        rows = [tables.choice_row(view, press), aids, *tables.hand_rows(view, press)]
    rating = lang.say("Your rating: {rating}", rating=str(shown.rating))
    if stored.rating_change is not None:
        rating += f" ({stored.rating_change:+})"
    title = lang.say("**Puzzle {number}**", number=stored.number)
    is_over = shown.why_lost or view.frame.table.status is Status.WON
    news = tables.news(view) if is_over else tables.steady_news(view)
    lines = [f"{title} · {rating}", _how_it_stands(lang, shown), news]
    return replace(await tables.with_table(lines, view, rows), placement=Placement.EDIT_IF_PRIVATE)


def _how_it_stands(lang: Language, shown: PuzzleBoard) -> str:
    stored = shown.stored
    if shown.view.frame.table.status is Status.WON:
        if stored.solved:
            return lang.say("**Solved!**")
        return lang.say("**Won.** Only the first try is rated.")
    if shown.why_lost:
        return "❌ " + tell(lang, shown.why_lost)
    if shown.view.finish:
        return lang.say("**Finish** plays the rest and wins.")
    if shown.view.frame.hint:
        return lang.say("The green button is the next move of the answer.")
    if stored.solved is None:
        return "-# " + lang.say(
            "Win from here, with no redeal. Every card left is shown. A losing move, or asking "
            "for the answer, lowers your rating."
        )
    return "-# " + lang.say("Win from here. Only the first try is rated.")
