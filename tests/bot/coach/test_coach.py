import io

from discord import ButtonStyle
from PIL import Image, ImageSequence

from oddeven.hindsight import hindsight as look_back
from oddeven.hints import hint
from oddeven.strategies import greedy, patient, play_out
from oddeven.wording.moments import name_of_table
from render.board import draw_table
from render.frame import Frame
from storage.games import Kind
from tests.recorded import LOST, THROWN


async def test_a_hint_is_marked_on_the_picture_and_its_button_with_a_reason(world, ann):
    board = await ann.press(await ann.deal(LOST), "Hint")
    table = LOST.up_to(0).table
    advice = hint(table)
    assert advice.why in board.words
    assert board.button_for(advice.move).style is ButtonStyle.success
    assert await world.file(board) == draw_table(Frame(table, hint=advice.move))
    assert (await ann.slash("hint")).text == board.text


async def test_a_difficulty_deals_that_grade(ann):
    assert "Normal deal" in (await ann.slash("new", difficulty="normal")).text
    start = (await ann.stored()).game.position
    wins = [start.after(play_out(start, rule)).table.score == 104 for rule in (greedy, patient)]
    assert wins == [False, True]


async def test_a_review_leads_to_hindsight_replays_and_a_retry(world, ann):
    await ann.deal(THROWN)
    lost = await ann.play(await ann.jump_to(THROWN, len(THROWN.moves) - 1), THROWN.moves[-1:])
    before = len(world.env.http_requests)
    review = await ann.press(lost, "Review")
    progress = [str(request.json) for request in world.env.http_requests[before:-1]]
    assert 2 <= len(progress) <= 5
    assert all("Reviewing your game" in body for body in progress)
    mistakes = review.labels.count("Retry from here")
    assert (review.private, 1 <= mistakes <= 3) == (True, True)
    assert len(review.pictures) == 1 + mistakes
    assert "**Coach:**" in review.text
    assert "**Accuracy " in review.text

    before = len(world.env.http_requests)
    assert (await ann.press(lost, "Review")).text == review.text
    assert "Reviewing" not in str([request.json for request in world.env.http_requests[before:]])

    hindsight = await ann.press(review, "Hindsight")
    assert "could be won" in hindsight.text
    assert "The winning move was" in hindsight.text
    lengths, turn = [], look_back(THROWN).last_winnable
    for shown, label in ((review, "Replay"), (hindsight, "Replay a win")):
        film = await world.file(await ann.press(shown, label))
        assert len(film) <= 2 * 1024 * 1024
        frames = ImageSequence.Iterator(Image.open(io.BytesIO(film)))
        lengths.append([frame.info["duration"] for frame in frames])
    assert (lengths[0].index(2500), len(lengths[0])) == (turn, len(THROWN.moves) + 1)
    assert 1 <= lengths[1].index(2500) <= 3
    assert 10 < len(lengths[1]) < len(look_back(THROWN).line) - turn, "a frame for each stop"

    retry = await ann.press(review, "Retry from here")
    stored = await ann.stored()
    assert (retry.id != review.id, "unranked" in retry.text, stored.kind) == (
        True,
        True,
        Kind.RETRY,
    )
    assert f"**{name_of_table(stored.game.table)}**" in review.text
    assert stored.game.moves == THROWN.moves[: len(stored.game.moves)]


async def test_the_review_command_takes_the_last_finished_game(ann):
    assert "no finished game" in (await ann.slash("review")).text
    await ann.deal(LOST)
    await ann.jump_to(LOST, 3)
    await ann.resign()
    await ann.slash("play")
    assert "Review · 3/104" in (await ann.slash("review")).text
