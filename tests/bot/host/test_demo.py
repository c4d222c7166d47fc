import asyncio
from datetime import UTC, datetime

import aiohttp

from bot.host import demo
from tests.loopback import until


async def test_the_demo_serves_a_board_on_loopback_and_its_clock_follows_real_time(monkeypatch):
    monkeypatch.setattr(demo, "TICK_SECONDS", 0.02)
    launched = datetime.now(UTC).replace(microsecond=0)
    async with demo.demo_server(port=None) as (env, page):
        assert page.url.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession() as session, session.get(page.url) as response:
            assert response.status == 200
        shown = str(await page.snapshot())
        for part in (
            "Stock 95",
            "Start",
            "Entry closes",
            "race.png",
            "Standings so far",
            "simulated",
            "Oddeven",
        ):
            assert part in shown
        began, clock = env.now(), asyncio.create_task(demo.follow_real_time(env, page))
        await until(lambda: (env.now() - began).total_seconds() > 0.2 or clock.done())
        clock.cancel()
        await asyncio.wait([clock])
        assert clock.cancelled()
        assert launched <= began < env.now() <= datetime.now(UTC)
