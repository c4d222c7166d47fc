import re

from discord import ButtonStyle

from oddeven.moves import REDEAL, Move
from oddeven.practice.course import COURSE
from oddeven.practice.puzzles import is_lost, shortest_to_finish
from storage import learners, puzzles
from tests.bot.simulated import forge


def right_button(shown, step):
    if isinstance(step.wanted, Move) and step.wanted != REDEAL:
        return shown.button_for(step.wanted)
    return "Redeal" if step.wanted == REDEAL else step.wanted.capitalize()


async def test_the_course_is_played_from_a_first_board_to_an_easy_deal_at_turbo(ann):
    board = await ann.slash("play")
    game, shown = await ann.stored(), await ann.press(board, "Learn in 3 minutes")
    assert shown.id != board.id
    for step in COURSE:
        assert str(step.says) in shown.words
        shown = await ann.press(shown, right_button(shown, step))
    assert await ann.stored() == game
    assert "Learn in 3 minutes" not in (await ann.slash("play")).labels
    await ann.press(shown, "Switch to turbo")
    assert "Easy deal" in (await ann.press(shown, "Play an easy deal")).text
    assert (await ann.stored()).preferences.pace == "turbo"
    assert "1/" in (await ann.press(await ann.slash("learn"), "Start again")).text


async def test_a_lesson_corrects_resumes_and_acts_once_for_its_own_player(world, ann, bob):
    await ann.prefer(text_board="on", deck="four-colour")
    first = await ann.slash("learn")
    corrected = await ann.press(first, "Flip")
    assert ("Not now" in corrected.text, corrected.pictures) == (True, [])
    assert corrected.button("A♥").style is ButtonStyle.success
    await ann.press(corrected, "A♥")
    pressed_twice = await forge(world, ann, first.button("A♥").custom_id)
    assert "isn't yours" in (await forge(world, bob, pressed_twice.button("3♥").custom_id)).text
    await world.restart()
    assert (await ann.slash("learn")).text == pressed_twice.text
    assert str(COURSE[1].says) in pressed_twice.words
    assert await ann.stored() is None


async def position_of(world, player):
    return (await puzzles.latest(world.db, player.id)).game.position


async def test_a_solved_puzzle_raises_the_rating_and_leaves_the_game_alone(world, ann):
    await ann.slash("daily")
    game, shown = await ann.stored(), await ann.slash("puzzle")
    start = await position_of(world, ann)
    await world.restart()
    assert (await ann.slash("puzzle")).labels == shown.labels
    shown = await ann.play(shown, shortest_to_finish(start))
    assert "Show the answer" not in shown.labels
    shown = await ann.press(shown, "Finish")
    assert re.search(r"\(\+\d+\)\n\*\*Solved", shown.text)
    assert "**Puzzle 2**" in (await ann.press(shown, "Next puzzle")).text
    assert await position_of(world, ann) != start
    record = (await ann.slash("stats")).text
    assert f"**Puzzle rating:** {(await learners.rating(world.db, ann.id)).value}" in record
    assert ("**Unaided:** played 0" in record, await ann.stored()) == (True, game)


async def test_a_losing_move_is_told_at_once_and_only_the_first_try_is_rated(world, ann, bob):
    shown = await ann.slash("puzzle")
    while not is_lost(position := await position_of(world, ann)):
        pressed = shown.button_for(position.table.legal_moves()[0])
        shown = await ann.press(shown, pressed)
    assert "That move loses" in shown.text
    rating = await learners.rating(world.db, ann.id)
    assert rating.value < 1500
    assert "did nothing" in (await forge(world, ann, pressed.custom_id)).text
    assert "isn't yours" in (await forge(world, bob, shown.button("Try again").custom_id)).text

    shown = await ann.press(await ann.press(shown, "Try again"), "Show the answer")
    while green := [button for button in shown.buttons if button.style is ButtonStyle.success]:
        shown = await ann.press(shown, green[0])
    assert "Only the first try is rated" in shown.text
    assert await learners.rating(world.db, ann.id) == rating
