import re
from dataclasses import replace

import pytest
from discord import ButtonStyle

from bot.account import privacy
from bot.core.refusals import Refusal
from bot.core.tables import Aid
from bot.core.workers import BusyError
from bot.practice import puzzles
from oddeven.choices import Choice, finish
from oddeven.practice.course import FIRST_COURSE, SECOND_COURSE
from oddeven.practice.puzzles import is_lost, shortest_to_finish
from oddeven.three_steps import RULE, THREE_STEPS
from storage import practice
from tests.bot.club import confirmed
from tests.bot.interrupted import Interrupted
from tests.bot.simulated import forge
from tests.oddeven.games import next_choice


async def test_the_course_is_played_from_a_first_board_to_an_easy_deal(ann):
    board = await ann.slash("play")
    game, shown = await ann.stored(), await ann.press(board, "Learn in 2 minutes")
    assert shown.id != board.id
    for step in FIRST_COURSE:
        assert str(step.says) in shown.words
        shown = await ann.press(shown, shown.button_for(step.wanted))
    assert (await ann.stored(), str(RULE) in shown.text) == (game, True)
    assert "Learn in 2 minutes" not in (await ann.slash("play")).labels
    assert "Easy deal" in (await ann.press(shown, "Play an easy deal")).text
    assert "1/" in (await ann.press(await ann.slash("learn"), "Start again")).text


async def test_the_second_course_is_offered_after_a_loss_until_it_is_finished(world, ann):
    assert "Learn steps 2 and 3" in (await ann.slash("learn")).labels
    assert "Learn steps 2 and 3" not in (await ann.slash("play")).labels
    await ann.slash("flip")
    await ann.slash("flip")
    shown = await ann.press(await ann.resign(), "Learn steps 2 and 3")
    assert "Step 2: with 4♣ buried" in (await ann.press(shown, shown.button_for(Choice.TAKE))).words
    for step in SECOND_COURSE:
        shown = await ann.press(shown, shown.button_for(step.wanted))
    assert all(str(step) in shown.text for step in THREE_STEPS)
    assert (await world.file(shown)).startswith(b"GIF")
    assert "· 1/12" in (await ann.slash("learn")).text
    await ann.slash("play")
    await ann.slash("flip")
    assert "Learn steps 2 and 3" not in (await ann.resign()).labels


@pytest.mark.parametrize(
    ("elsewhere", "command"), [("puzzle", "take"), ("learn", "flip"), ("relay", "resign")]
)
async def test_a_move_typed_under_another_table_first_shows_the_game_that_it_means(
    ann, elsewhere, command
):
    await ann.slash("daily")
    before = await ann.stored()
    await ann.slash(elsewhere)
    assert "so that did nothing" in (await ann.slash(command)).text
    assert await ann.stored() == before
    await ann.slash("flip")
    assert (await ann.stored()).revision == before.revision + 1


async def test_a_lesson_corrects_resumes_and_acts_once_for_its_own_player(world, ann, bob):
    await ann.prefer(text_board="on", deck="four-colour")
    first = await ann.slash("learn")
    right = first.button_for(FIRST_COURSE[0].wanted).custom_id
    corrected = await forge(world, ann, right.replace(FIRST_COURSE[0].wanted, "f"))
    assert ("✋" in corrected.text, corrected.pictures) == (True, [])
    await forge(world, ann, right)
    pressed_twice = await forge(world, ann, right)
    assert "isn't your lesson" in (await forge(world, bob, right)).text
    await world.restart()
    assert (await ann.slash("learn")).text == pressed_twice.text
    assert str(FIRST_COURSE[1].says) in pressed_twice.words
    assert await ann.stored() is None


async def test_someone_who_finished_a_longer_course_can_start_again(world, ann):
    await practice.move_on(world.db, ann.id, 0, 0, 28)
    assert "· 1/" in (await ann.press(await ann.slash("learn"), "Start again")).text


async def position_of(world, player):
    return (await practice.latest_puzzle(world.db, player.id)).game.position


@pytest.mark.parametrize("by_hand", [False, True])
async def test_a_solved_puzzle_raises_the_rating_and_leaves_the_game_alone(world, ann, by_hand):
    await ann.slash("daily")
    game, shown = await ann.stored(), await ann.slash("puzzle")
    start = await position_of(world, ann)
    await world.restart()
    assert (await ann.slash("puzzle")).labels == shown.labels
    while not finish(position := await position_of(world, ann)):
        action = shortest_to_finish(position)[0] if by_hand else next_choice(position)
        shown = await ann.press(shown, shown.button_for(action))
    assert shown.button("Show the answer").disabled
    shown = await ann.press(shown, "Finish")
    assert re.search(r"\(\+\d+\)\n\*\*Solved", shown.text)
    assert "**Puzzle 2**" in (await ann.press(shown, "Next puzzle")).text
    assert await position_of(world, ann) != start
    record = (await ann.slash("stats")).text
    assert f"**Puzzle rating:** {(await practice.rating(world.db, ann.id)).value}" in record
    assert ("**All games:** played 0" in record, await ann.stored()) == (True, game)


async def test_a_losing_move_is_told_at_once_and_only_the_first_try_is_rated(world, ann, bob):
    shown = await ann.slash("puzzle")
    while not is_lost(position := await position_of(world, ann)):
        pressed = shown.button_for(position.table.legal_moves()[0])
        shown = await ann.press(shown, pressed)
    assert re.search(r"❌ \w+ing \w+[♣♦♥♠] loses\. .* gets stuck", shown.words)
    rating = await practice.rating(world.db, ann.id)
    assert rating.value < 1500
    assert "did nothing" in (await forge(world, ann, pressed.custom_id)).text
    assert "isn't yours" in (await forge(world, bob, shown.button("Try again").custom_id)).text

    shown = await ann.press(await ann.press(shown, "Try again"), "Show the answer")
    while green := [button for button in shown.buttons if button.style is ButtonStyle.success]:
        shown = await ann.press(shown, green[0])
    assert "Only the first try is rated" in shown.text
    assert await practice.rating(world.db, ann.id) == rating


@pytest.mark.parametrize("damage", ["deal = 'AS'", "steps = 'r'", "steps = ''", "steps = 'x'"])
async def test_a_damaged_puzzle_makes_way_for_the_next(club, damage):
    ann = club.visit(1)
    damaged = (await puzzles.current(club.app, ann)).stored
    await club.db.run(f"UPDATE puzzles SET {damage}")
    with pytest.raises(Refusal, match="can't be read"):
        await puzzles.press(club.app, ann, damaged.id, 0, Choice.LEAVE)
    assert (await puzzles.current(club.app, ann)).stored.number == 2


async def test_a_puzzle_that_is_being_made_does_not_bring_a_deleted_player_back(club):
    ann = club.visit(1)
    db = Interrupted(club.db, 4, lambda: confirmed(privacy.erase, club.app, ann))
    with pytest.raises(Refusal, match="has been deleted"):
        await puzzles.current(replace(club.app, db=db), ann)
    assert await club.db.run("SELECT * FROM players") == []


async def test_a_player_whose_puzzle_is_being_thought_about_gets_no_second_place(club):
    ann = club.visit(1)
    puzzle = (await puzzles.current(club.app, ann)).stored
    with club.app.workers.quick.job(ann.user_id):
        with pytest.raises(BusyError):
            await puzzles.press(club.app, ann, puzzle.id, 0, Aid.ANSWER)
        with pytest.raises(BusyError):
            await puzzles.current(club.app, ann)
        assert (await puzzles.current(club.app, club.visit(2))).stored.number == 1
