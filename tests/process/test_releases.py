"""The boards, posts and database of each release work on today's code."""

import re

import pytest

from tests.loopback import until

from .boards import stock
from .errands import posts_in, resign
from .inspection import query
from .releases import FOLDER, restage
from .tampering import LAUNCHER, Clock
from .waiting import PATIENT

SLOW = ("Replay", "Hindsight")
RETIRED = r":skip$|^turbo$|^prefer:pace|(^|:)resign(:0)?$"
"""Buttons of formats 2 and 3, which now only offer the game."""


@pytest.mark.parametrize("release", sorted(FOLDER.iterdir()), ids=lambda folder: folder.name)
async def test_an_upgrade_in_the_middle_of_a_day_keeps_every_board_and_the_post(loopback, release):
    loopback.ack_window, clock = PATIENT, Clock(loopback)
    then, messages = restage(loopback, release)
    clock.advance(then - loopback.clock.now().timestamp())
    deals = query(loopback.database, "SELECT id, deal FROM dailies")
    bot = await loopback.bot(LAUNCHER, PRESS_LIMIT=0).start()

    for name in ("board", "daily"):
        player, board = messages[name]
        flipped = await player.press(board, "Flip")
        assert (flipped.id, stock(flipped)) == (board.id, stock(board) - 1)
    await resign(messages["daily"][0])
    _, post = messages["post"]
    await clock.hurry_until(lambda: "Bob" in post.latest.text)
    assert "Cyd" in post.latest.text
    assert posts_in(post.post.channel) == [post.latest]
    assert query(loopback.database, "SELECT id, deal FROM dailies") == deals
    assert "one attempt" in (await messages["ended daily"][0].press(post, "Play today")).text

    for name, (reader, message) in messages.items():
        for button in message.buttons:
            if not button.disabled and button.label not in SLOW:
                press = reader.press(message, custom_id=button.custom_id)
                await press
                await until(lambda: "▱" not in press.answers[-1].text, PATIENT)  # noqa: B023
                said = press.answers[-1].text
                if "don't know that button" in said:
                    assert re.search(RETIRED, button.custom_id), (name, button)
                    assert [each.label for each in press.answers[-1].buttons] == ["Play"]
    assert "Traceback" not in bot.log
    assert not loopback.requests.refused()
