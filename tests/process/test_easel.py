"""The process that draws for a crowd: players can't tell it from the thread, nor lose by it."""

import os
import signal

import pytest

from bot.easel import CROWD
from oddeven.notation import write_deal
from tests.loopback import until
from tests.recorded import WON

from .boards import read_board, stock
from .launcher import DRAWING_FAILS, DRAWING_STALLS
from .stage import SHARES_A_BOT
from .waiting import PATIENT

pytestmark = [
    SHARES_A_BOT,
    pytest.mark.skipif(os.cpu_count() == 1, reason="one core never starts a drawing process"),
]


async def draw_a_crowd(stage):
    """Returns the drawing process's id."""
    if not stage.bot.painter:
        if "Lost the drawing process" in stage.bot.log:
            await stage.bot.restart()  # sooner than sitting out its rest
        with stage.switched_on(DRAWING_STALLS):
            crowd = [stage.person(f"Player {n}").slash("solitaire play") for n in range(CROWD)]
            await until(lambda: stage.bot.painter, PATIENT)
        for command in crowd:
            assert read_board(await command.answer(PATIENT))
    return stage.bot.painter


async def picture_after_a_flip(person):
    board = await person.slash("solitaire new", deal=write_deal(WON.deal))
    (picture,) = (await person.press(board, "Flip")).attachments
    return picture.data, picture.alt


async def test_only_a_crowd_starts_it_and_it_draws_what_the_thread_does(stage):
    await stage.bot.restart()
    by_the_thread = await picture_after_a_flip(stage.ann)
    assert not stage.bot.workers
    await draw_a_crowd(stage)
    assert await picture_after_a_flip(stage.bob) == by_the_thread


async def test_each_of_a_crowd_gets_their_own_table(stage):
    people = [stage.person(f"Player {n}") for n in range(3 * CROWD)]
    await draw_a_crowd(stage)
    alone = [read_board(await person.slash("solitaire play")) for person in people]
    together = [person.slash("solitaire play") for person in people]
    assert [read_board(await command) for command in together] == alone
    assert len({board.table for board in alone}) == len(people)


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP])
async def test_the_thread_draws_what_a_killed_or_hung_process_leaves(stage, mishap):
    painter = await draw_a_crowd(stage)
    board = await stage.ann.slash("solitaire play")
    with stage.switched_on(DRAWING_STALLS):
        press = stage.ann.press(board, "Flip")
        await until(lambda: stage.revision_of(stage.ann) == 1, PATIENT)
        os.kill(painter, mishap)
    assert stock(await press.answer(PATIENT)) == stock(board) - 1
    assert "Lost the drawing process" in stage.log
    assert painter not in stage.bot.children
    assert stock(await stage.ann.press(board.latest, "Flip")) == stock(board) - 2


async def test_a_table_that_cannot_be_drawn_is_reported_as_without_it(stage):
    stage.expects_errors = True
    await draw_a_crowd(stage)
    board = await stage.ann.slash("solitaire play")
    with stage.switched_on(DRAWING_FAILS):
        assert "reference" in (await stage.ann.press(board, "Flip")).text
    assert stock(await stage.ann.press(board, "Flip")) == stock(board) - 1


@pytest.mark.parametrize(("how", "code"), [(signal.SIGKILL, -9), (signal.SIGTERM, 0)])
async def test_it_ends_with_the_bot(stage, how, code):
    await draw_a_crowd(stage)
    assert await stage.bot.stop(how) == code
    await until(lambda: not stage.bot.children, PATIENT)
