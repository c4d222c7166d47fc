"""The clock, with a real client and the loopback's dates."""

import logging
from datetime import UTC, datetime, timedelta

import aiohttp
import discord
import pytest

from bot.host.clock import TOLERANCE_SECONDS, Clock
from tests.loopback import Loopback

DAY = 24 * 3600


class Host:
    """A machine whose clock is `error` seconds fast, and the Discord that it talks to."""

    def __init__(self, loopback):
        self.loopback, self.error = loopback, 0
        self.clock = Clock(on_set=lambda: None)

    def utcnow(self):
        return datetime.now(UTC) + timedelta(seconds=self.error)

    async def ask(self, path="/users/@me"):
        async with aiohttp.ClientSession(trace_configs=[self.clock.trace]) as session:
            await session.get(self.loopback.api_url + path)

    def is_right(self):
        return abs(self.clock.now() - self.loopback.clock.now().timestamp()) <= TOLERANCE_SECONDS


@pytest.fixture
async def host(monkeypatch):
    async with Loopback() as loopback:
        host = Host(loopback)
        monkeypatch.setattr(discord.utils, "utcnow", host.utcnow)
        yield host


@pytest.mark.parametrize(("error", "word"), [(200 * DAY, "ahead of"), (-200 * DAY, "behind")])
async def test_a_jump_changes_nothing_and_is_reported_once(host, caplog, error, word):
    caplog.set_level(logging.INFO)
    await host.ask()
    host.error = error
    assert host.is_right()
    for _ in range(2):
        await host.ask()
        assert host.is_right()
    assert caplog.text.count(f"{word} Discord's") == 1

    host.error = 0
    assert host.is_right()
    await host.ask()
    assert "agrees with Discord's" in caplog.text


async def test_after_a_suspension_an_interaction_gives_the_time_but_an_old_one_does_not(host):
    await host.ask()
    earlier = host.loopback.clock.now()
    host.error = host.loopback.clock.shift = DAY
    assert not host.is_right()
    for moment in (host.loopback.clock.now(), earlier):
        host.clock.has_passed(moment)
        assert host.is_right()


async def test_an_answer_that_a_cache_may_have_dated_is_ignored(host):
    await host.ask()
    before, host.loopback.clock.shift = host.clock.now(), -DAY
    await host.ask("/gateway")
    assert host.clock.now() >= before
