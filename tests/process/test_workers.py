"""Worker processes: they are replaced, they end with the bot, and they hold up no press."""

import os
import signal

import pytest

from bot.core.workers import Workers
from tests.loopback import until

from .boards import stock
from .errands import finished_board
from .launcher import REVIEWS_STALL
from .stage import SHARES_A_BOT
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


async def begin_review(person):
    review = person.press(await finished_board(person), "Review")
    await review
    return review


async def completes(review):
    await until(lambda: "## Review" in review.answers[-1].text, within=2 * PATIENT)


async def test_while_reviews_fill_the_queue_more_are_refused_and_presses_go_on(stage):
    capacity = Workers().slow.capacity
    with stage.switched_on(REVIEWS_STALL):
        *running, refused = [
            await begin_review(stage.person(f"Player {n}")) for n in range(capacity + 1)
        ]
        assert "busy, try again" in refused.answers[0].text
        assert "last request" in (await running[0].person.slash("solitaire review")).text

        board = await stage.ann.slash("solitaire play")
        board = await stage.ann.press(board, "Flip")
        assert "Hint:" in (await stage.ann.press(board, "Hint").answer(PATIENT)).text
        assert stock(board.latest) == stock(board)
        assert all("Reviewing" in review.answers[-1].text for review in running)
    for review in running:
        await completes(review)


async def test_a_killed_worker_is_replaced_and_its_job_is_done(stage):
    with stage.switched_on(REVIEWS_STALL) as has_stalled:
        review = await begin_review(stage.ann)
        await until(has_stalled, PATIENT)
        for pid in (killed := stage.bot.workers):
            os.kill(pid, signal.SIGKILL)
    await completes(review)
    assert "Hint:" in (await hint_for(stage.bob)).text
    assert set(killed).isdisjoint(stage.bot.workers)


async def hint_for(person):
    return await person.press(await person.slash("solitaire play"), "Hint").answer(PATIENT)


@pytest.mark.parametrize(("how", "code"), [("SIGKILL", -9), ("SIGTERM", 0)])
async def test_workers_end_with_the_bot_even_in_the_middle_of_a_job(stage, how, code):
    with stage.switched_on(REVIEWS_STALL) as has_stalled:
        review = await begin_review(stage.ann)
        await until(has_stalled, PATIENT)
        assert await stage.bot.stop(signal.Signals[how]) == code
        await until(lambda: not stage.bot.children, PATIENT)
    if how == "SIGTERM":
        assert "restarting" in review.answers[-1].text
