"""METRICS_PORT, and the limit on one user's presses that it counts."""

import asyncio
import socket
from functools import partial

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.chat.interactions import MOST_AT_WORK

from .boards import read_board, stock
from .errands import first_post
from .launcher import DRAWING_STALLS
from .stage import SHARES_A_BOT
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


@pytest.fixture(scope="module")
def bot_settings():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return {"METRICS_PORT": probe.getsockname()[1]}


async def fetch(stage, path):
    url = f"http://127.0.0.1:{stage.bot.env['METRICS_PORT']}{path}"
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.text()


async def metric(stage, name, **labels):
    _, text = await fetch(stage, "/metrics")
    samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
    return next(s.value for s in samples if (s.name, s.labels) == (f"oddeven_{name}", labels))


async def eventually(probe, expected):
    async with asyncio.timeout(PATIENT):
        while await probe() != expected:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_metrics_count_presses_errors_posts_and_the_queue(stage):
    counters = [
        partial(metric, stage, "press_seconds_count"),
        partial(metric, stage, "errors_total", cause="delivery"),
        partial(metric, stage, "posts_total", result="sent"),
    ]
    queue = partial(metric, stage, "queue_depth", queue="presses")
    await eventually(queue, 0)
    before = [await counter() for counter in counters]

    await first_post(stage.loopback, stage.guild.channel)
    with stage.switched_on(DRAWING_STALLS):
        command = stage.ann.slash("solitaire play")
        command.expire()
        await eventually(queue, 1)
    await eventually(queue, 0)
    after = [await counter() for counter in counters]
    assert [new - old for new, old in zip(after, before, strict=True)] == [2, 1, 1]


async def test_health_fails_while_discord_is_away_and_recovers(stage):
    health = partial(fetch, stage, "/health")
    assert await health() == (200, "ok\n")
    with stage.loopback.gateway.outage():
        await eventually(health, (503, "not connected to Discord\n"))
    await eventually(health, (200, "ok\n"))


async def test_a_metrics_port_in_use_is_one_sentence_and_exit_78(stage, bot_settings):
    rival = await stage.loopback.bot(DATABASE_URL="rival.db", **bot_settings).launch()
    assert await rival.exited(PATIENT) == 78
    assert "choose another METRICS_PORT" in rival.log.splitlines()[-1]


async def test_a_flood_is_slowed_politely_and_others_are_served_meanwhile(stage):
    hers, his = [await person.slash("solitaire play") for person in (stage.ann, stage.bob)]
    shed = await metric(stage, "shed_total", cause="flood")
    flood = [stage.ann.press(hers, "Flip") for _ in range(2 * MOST_AT_WORK)]
    assert stock(await stage.bob.press(his, "Flip")) == stock(his) - 1

    answers = [await press for press in flood]
    slowed = [answer for answer in answers if "Stock" not in answer.text]
    assert slowed
    assert all(answer.private and "Wait a second" in answer.text for answer in slowed)
    assert await metric(stage, "shed_total", cause="flood") == shed + len(slowed)

    async with asyncio.timeout(PATIENT):
        while "Wait a second" in (answer := await stage.ann.press(hers.latest, "Flip")).text:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    assert stock(answer) == stock(hers) - 2


async def test_fifteen_presses_without_a_pause_are_within_the_limit(stage):
    board = await stage.ann.slash("solitaire play")
    for _ in range(15):
        assert read_board(await stage.ann.press(board.latest, "Flip"))
