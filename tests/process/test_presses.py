"""Presses that overlap, and answers that Discord spoils."""

import asyncio

import pytest

from tests.loopback import UPDATE, until

from .boards import read_board, stock
from .launcher import DRAWING_STALLS
from .stage import SHARES_A_BOT

pytestmark = SHARES_A_BOT

RECOVERABLE = ["429", "500", "503", "drop", "applied-502", "applied-drop"]


async def test_a_press_edits_its_board_with_one_request(stage):
    board = await stage.ann.slash("solitaire play")
    presses = []
    for _ in range(10):
        presses.append(stage.ann.press(board.latest, "Flip"))
        assert (await presses[-1]).id == board.id
    prompt = [press for press in presses if press.ack.type == UPDATE]  # a busy machine defers some
    assert {tuple(request.route for request in press.requests) for press in prompt} == {
        ("callback",)
    }
    assert stock(board.latest) == stock(board) - 10
    assert len(board.latest.attachments) == 1


async def test_five_simultaneous_presses_make_one_move(stage):
    board = await stage.ann.slash("solitaire play")
    answers = await asyncio.gather(*(stage.ann.press(board, "Flip") for _ in range(5)))
    assert [stock(answer) for answer in answers] == [stock(board) - 1] * 5
    assert sum("did nothing" in answer.text for answer in answers) == 4
    assert stage.revision_of(stage.ann) == 1


async def test_five_simultaneous_commands_deal_one_game(stage):
    boards = await asyncio.gather(*(stage.ann.slash("solitaire play") for _ in range(5)))
    assert len({read_board(board).game_id for board in boards}) == 1


@pytest.mark.parametrize("kind", RECOVERABLE)
async def test_a_spoilt_answer_still_arrives_once(stage, kind):
    board = await stage.ann.slash("solitaire play")
    fault = stage.faults.next(kind, "callback")
    press = stage.ann.press(board, "Flip")
    await press
    await until(lambda: len(press.requests) > 1 and press.requests[-1].status)
    assert fault.hits == 1
    assert [stock(answer) for answer in press.answers] == [stock(board) - 1]
    assert stage.revision_of(stage.ann) == 1


@pytest.mark.parametrize("kind", ["drop", "applied-drop"])
@pytest.mark.parametrize("route", ["callback", "edit_response"])
async def test_a_deferred_answer_arrives_though_either_request_is_spoilt(stage, route, kind):
    board = await stage.ann.slash("solitaire play")
    fault = stage.faults.next(kind, route)
    with stage.switched_on(DRAWING_STALLS):
        press = stage.ann.press(board, "Flip")
        await press.acknowledged()
    assert stock(await press) == stock(board) - 1
    assert fault.hits == 1


@pytest.mark.parametrize(("kind", "times"), [("expired", 1), ("drop", 100)])
async def test_after_a_lost_answer_the_next_press_shows_the_true_table(stage, kind, times):
    board = await stage.ann.slash("solitaire play")
    stage.faults.next(kind, "callback", times=times)
    lost = stage.ann.press(board, "Flip")
    await until(lambda: f"Could not answer interaction {lost.id}" in stage.log)
    stage.faults.clear()
    assert board.latest is board

    assert stock(await stage.ann.press(board, "Flip")) == stock(board) - 1
    assert stage.revision_of(stage.ann) == 1
    assert lost.token not in stage.log


@pytest.mark.parametrize("mishap", ["reconnect", "drop"])
async def test_a_press_made_while_the_gateway_is_away_is_applied_once(stage, mishap):
    gateway = stage.loopback.gateway
    board, logins = await stage.ann.slash("solitaire play"), gateway.logins
    getattr(gateway, mishap)()
    assert stock(await stage.ann.press(board, "Flip")) == stock(board) - 1
    assert gateway.logins == logins
    assert stage.revision_of(stage.ann) == 1


async def test_a_board_works_after_a_fresh_login(stage):
    board = await stage.ann.slash("solitaire play")
    stage.loopback.gateway.invalidate()
    await stage.loopback.caught_up()
    assert stock(await stage.ann.press(board, "Flip")) == stock(board) - 1
    assert not stage.loopback.requests.to("put_commands")[1:]
