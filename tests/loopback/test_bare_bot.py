"""The rig against a real process."""

import asyncio
import signal

import pytest

from . import REPLY, UPDATE, Unanswered, until
from .samples import BOARD, PICTURE


@pytest.fixture(autouse=True)
def patience(loopback):
    """A busy machine must miss no deadline."""
    loopback.ack_window = 60


async def test_a_person_sees_what_the_bot_sent(loopback, subtests):
    guild = loopback.add_guild()
    bot = await loopback.bare_bot(BOARD, PICTURE).start()
    ann = loopback.person("Ann", guild.channel)

    command = ann.slash("solitaire play")
    board = await command
    assert command.ack.type == REPLY
    assert (board.text, board.private, board.allowed_mentions) == ("0/104", True, {"parse": []})
    assert board.rows == [[("Flip", "flip", False, 2), ("Undo", "undo", True, 2)]]
    assert [(file.data, file.alt) for file in board.attachments] == [(PICTURE, "A table")]
    assert guild.channel.messages == []

    with subtests.test("simultaneous presses"):
        presses = [ann.press(board, "Flip") for _ in range(5)]
        await asyncio.gather(*presses)
        assert {press.ack.type for press in presses} == {UPDATE}
        assert [len(press.requests) for press in presses] == [1] * 5
        assert ann.seen == board.versions
        assert (len(board.versions), len(board.latest.attachments)) == (6, 1)

    with subtests.test("a DM and a user install"):
        for channel in (ann.dm, loopback.add_guild(joined=False).channel):
            answer = await ann.at(channel).slash("solitaire play")
            assert (await ann.press(answer, "Flip")).post.channel is channel

    with subtests.test("a 429 is retried"):
        loopback.faults.next("429", "callback", seconds=0.01)
        press = ann.press(board, "Flip")
        await press
        assert [request.status for request in press.requests] == [429, 200]

    assert "Traceback" not in bot.log
    assert await bot.stop(signal.SIGINT) == 0


async def test_the_bot_comes_back_from_lost_connections_and_from_a_kill(loopback):
    bot = await loopback.bare_bot(BOARD, PICTURE).start()
    ann, gateway = loopback.person(), loopback.gateway
    board = await ann.slash("solitaire play")

    for interrupt in (gateway.reconnect, gateway.drop):
        interrupt()
        assert await ann.press(board, "Flip") is board.latest
    assert (gateway.logins, gateway.resumes, len(board.versions)) == (1, 2, 3)

    gateway.invalidate()
    lost = ann.press(board, "Flip")
    await loopback.caught_up()
    assert gateway.logins == 2

    assert await bot.kill() != 0
    await bot.start()
    assert await ann.press(board, "Flip") is board.latest
    loopback.ack_window = 0
    with pytest.raises(Unanswered):
        await lost


async def test_each_process_gets_only_its_own_shard(loopback):
    guilds = [loopback.add_guild() for _ in range(2000)]
    first, second = await asyncio.gather(
        *(loopback.bare_bot(BOARD, PICTURE, SHARD_COUNT=2, SHARD_IDS=n).start() for n in (0, 1))
    )
    assert [loopback.gateway.sessions[shard].sequence for shard in (0, 1)] == [1001, 1001]
    ann = loopback.person("Ann", loopback.add_guild(shard=(1, 2)).channel)
    assert await first.stop() == 0
    await until(lambda: 0 not in loopback.gateway.sessions)

    unheard = [ann.at(place).slash("solitaire play") for place in (ann.dm, guilds[0].channel)]
    assert (await ann.slash("solitaire play")).text == "0/104"
    assert [command.ack for command in unheard] == [None, None]
    assert "Traceback" not in second.log


async def test_a_wrong_token_is_refused(loopback):
    with pytest.raises(RuntimeError, match="Improper token"):
        await loopback.bare_bot(BOARD, PICTURE, DISCORD_TOKEN="wrong").start()
    assert [(request.route, request.status) for request in loopback.requests] == [("login", 401)]


async def test_bodies_are_checked_against_the_api_description(loopback, api_description):
    await loopback.bare_bot(BOARD, PICTURE).start()
    ann = loopback.person()
    await ann.press(await ann.slash("solitaire play"), "Flip")
    assert api_description.violations(loopback.requests) == []

    loopback.requests[-1].body["data"]["components"][0]["type"] = 99
    assert len(api_description.violations(loopback.requests)) == 1
