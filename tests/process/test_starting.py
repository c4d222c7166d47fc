"""How the process starts and stops."""

import asyncio
import re
import signal
import sys
from contextlib import suppress

import pytest

from tests.loopback import until
from tests.loopback.process import ROOT

from .boards import stock
from .crowd import gather_crowd, more_tables, playing
from .launcher import DRAWING_STALLS, JOINING_STALLS
from .ledger import Ledger
from .tampering import LAUNCHER, switched_on
from .waiting import PATIENT

WRONG_TOKEN = "not.the.right-token"


async def test_a_missing_token_is_one_sentence_and_exit_78(loopback):
    bot = await loopback.bot(DISCORD_TOKEN=None).launch()
    assert await bot.exited(PATIENT) == 78
    (sentence,) = bot.log.splitlines()
    assert sentence.startswith("DISCORD_TOKEN is not set")
    assert not loopback.requests


@pytest.mark.parametrize("level", ["WARNING", "DEBUG"])
async def test_a_rejected_token_is_one_sentence_and_exit_78(loopback, level):
    bot = await loopback.bot(DISCORD_TOKEN=WRONG_TOKEN, LOG_LEVEL=level).launch()
    assert await bot.exited(PATIENT) == 78
    *logged, sentence = bot.log.splitlines()
    assert sentence.startswith("Discord rejected DISCORD_TOKEN")
    assert level == "DEBUG" or not logged
    assert WRONG_TOKEN not in bot.log
    assert "Traceback" not in bot.log
    assert len(loopback.requests) == 1


async def test_a_token_that_is_reset_while_the_bot_runs_ends_it_with_78(loopback):
    bot = await loopback.bot().start()
    loopback.token = "a.new.token"
    loopback.gateway.reconnect()
    assert await bot.exited(PATIENT) == 78
    assert bot.log.splitlines()[-1].startswith("Discord rejected DISCORD_TOKEN")


@pytest.mark.parametrize("route", ["login", "gateway"])
async def test_a_discord_that_is_down_at_the_start_is_waited_out(loopback, route):
    loopback.faults.next("503", route)
    bot = await loopback.bot(LAUNCHER).start()
    assert re.search("WARNING .* Can't reach Discord.* Trying again in 2 s", bot.log)
    assert "Traceback" not in bot.log
    assert await bot.stop() == 0


@pytest.mark.parametrize("route", ["login", "put_commands"])
async def test_a_ban_by_cloudflare_is_waited_out_in_full_until_a_signal(loopback, route):
    loopback.faults.next("banned", route)
    bot = await loopback.bot().launch()
    await until(lambda: "Trying again" in bot.log, PATIENT)
    assert re.search("Cloudflare.* has banned this address.* Trying again in 3600 s", bot.log)
    assert await bot.stop() == 0


async def test_a_database_that_is_down_at_the_start_is_waited_for(loopback):
    pytest.importorskip("asyncpg")
    bot = await loopback.bot(DATABASE_URL="postgresql://ann:s3cret@127.0.0.1:1/none").launch()
    await until(lambda: "Trying again in 4 s" in bot.log, PATIENT)
    assert ("Can't use the database" in bot.log, "s3cret" in bot.log) == (True, False)
    assert await bot.stop() == 0


async def test_commands_that_discord_refuses_are_named_with_the_field(loopback):
    loopback.faults.next("invalid-form", "put_commands")
    bot = await loopback.bot().launch()
    assert await bot.exited(PATIENT) == 78
    refusal = "Discord refused the commands .*50035.*solitaire.*description: Must be between"
    assert re.match(refusal, bot.log.splitlines()[-1])


@pytest.mark.parametrize(
    ("how", "route"), [(signal.SIGINT, "login"), (signal.SIGTERM, "put_commands")]
)
async def test_a_signal_during_start_up_exits_0(loopback, how, route):
    loopback.faults.next("delay", route, seconds=600)
    bot = await loopback.bot().launch()
    await until(lambda: loopback.requests.to(route), PATIENT)
    assert await bot.stop(how) == 0
    assert "Traceback" not in bot.log


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_while_discord_py_is_being_imported_exits_0(loopback, how):
    if signal.getsignal(how) is signal.SIG_IGN:
        pytest.skip("a shell's background job ignores SIGINT, and the bot would inherit that")
    bot = await loopback.bot(PYTHONPROFILEIMPORTTIME=1).launch()
    await until(lambda: re.search(r"\| +discord\.", bot.log), PATIENT)
    assert await bot.stop(how) == 0
    assert "Traceback" not in bot.log


async def test_sigint_answers_the_press_in_hand_and_turns_new_ones_away(loopback):
    loopback.ack_window = PATIENT
    ann, bot = loopback.person(), await loopback.bot(LAUNCHER).start()
    board = await ann.slash("solitaire play")
    with switched_on(loopback, DRAWING_STALLS):
        press = ann.press(board, "Flip")
        await loopback.caught_up()
        stopping = asyncio.create_task(bot.stop(signal.SIGINT))
        await until(lambda: "Stopping" in bot.log, PATIENT)
        assert "restarting" in (await ann.slash("solitaire flip")).text
    assert await stopping == 0
    assert stock(await press) == stock(board) - 1
    assert "Traceback" not in bot.log


async def test_an_event_in_hand_ends_with_the_bot_and_the_next_start_makes_it_good(loopback):
    bot, guild = await loopback.bot(LAUNCHER).start(), loopback.add_guild(joined=False)
    guild.system_channel = guild.channel
    await until(lambda: "Ready as" in bot.log, PATIENT)
    with switched_on(loopback, JOINING_STALLS) as has_stalled:
        guild.add_bot()
        await until(has_stalled, PATIENT)
        stopping = asyncio.create_task(bot.stop())
        await until(lambda: "Stopping" in bot.log, PATIENT)
        with suppress(TimeoutError):  # if the write joined a batch, the bot waits for its commit
            await until(lambda: not loopback.gateway.sessions, 2)
    assert (await stopping, guild.channel.messages) == (0, [])
    assert not re.search("Traceback|Could not", bot.log)
    await bot.start()
    (hello,) = await until(lambda: guild.channel.messages, PATIENT)
    assert hello.text.startswith("Hello!")


async def test_sigterm_in_a_crowd_exits_0_with_every_saved_move_shown(loopback):
    loopback.ack_window = PATIENT
    ledger = Ledger(loopback)
    crowd = gather_crowd(loopback, ledger, 20)
    bot = await loopback.bot(PRESS_LIMIT=0).start()
    async with playing(crowd):
        await more_tables(ledger, 60)
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log
    assert ledger.discrepancies(loopback.database) == []
    assert ledger.saved_unseen(loopback.database) == set()


async def test_a_panel_is_given_the_words_that_it_waits_for(loopback):
    bot = await loopback.bot((sys.executable, ROOT / "app.py")).start()
    await until(lambda: "change this text 1" in bot.log, PATIENT)
    assert await bot.stop() == 0
