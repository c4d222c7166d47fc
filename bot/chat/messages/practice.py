"""A step of the course, its end, and a puzzle."""

from discord import ButtonStyle

from bot.chat.custom_ids import LessonPress, New, Puzzle, PuzzlePress, button
from bot.chat.messages.boards import card_buttons, style_of, turbo_button, with_table
from bot.chat.messages.markup import tell
from bot.chat.responses import Item, Reply, row, text
from bot.practice.course import StepShown
from bot.practice.puzzles import Aid, PuzzleBoard
from oddeven.grading import Difficulty
from oddeven.moves import REDEAL, Move
from oddeven.practice.course import COURSE, Press
from oddeven.table import Status
from oddeven.wording.rule import RULE
from render import words
from render.language import Language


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
    puzzle = button(lang.say("Try a puzzle"), Puzzle())
    return Reply([summary, offer, row(easy, turbo_button(lang)), row(puzzle, again)])


async def puzzle(lang: Language, shown: PuzzleBoard) -> Reply:
    stored, frame = shown.stored, shown.frame

    def press(action: Move | Aid) -> PuzzlePress:
        return PuzzlePress(stored.id, stored.revision, str(action))

    answer = button(lang.say("Show the answer"), press(Aid.ANSWER))
    another = button(lang.say("Next puzzle"), Puzzle(), ButtonStyle.primary)
    rows: list[list[Item]]
    if frame.table.status is Status.WON:
        rows = [[another]]
    elif shown.why_lost:
        rows = [[button(lang.say("Try again"), press(Aid.TRY_AGAIN)), answer], [another]]
    else:
        finish = button(lang.say("Finish"), press(Aid.FINISH), ButtonStyle.success)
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
