"""The real bot on a simulated Discord, played in a browser. Nothing leaves this machine."""

import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import discord
import simcord

from bot.admin import actions
from bot.chat.replies import requests_in
from bot.core.app import Visit
from bot.core.settings import Settings
from bot.host import rivals
from bot.host.client import Oddeven
from bot.host.startup import on_stop_signal
from bot.race import Go
from render.board import prepare
from storage.backends.schema import open_database
from storage.public_messages import REST_SECONDS

TICK_SECONDS = 1
_RACE_EDIT_SECONDS = REST_SECONDS + 1
"""Skipped during the set-up, so that the race's message already shows the rivals."""


@asynccontextmanager
async def demo_server(port: int | None) -> AsyncIterator[tuple[simcord.Env, simcord.Preview]]:
    """One server with a player, an admin and rivals, on a database that is thrown away."""
    prepare()
    with tempfile.TemporaryDirectory() as folder:
        db = await open_database(str(Path(folder) / "demo.db"))
        bot = Oddeven(Settings(shard_count=1, press_limit=0, backups=0), db)
        # A review is the longest that the simulator has to wait for the bot.
        env = simcord.Env(bot, settle_timeout=60, check_errors=False)
        # Set before the bot starts, which would otherwise live through every hour since 2026.
        behind = (datetime.now(UTC) - env.now()).total_seconds()
        env.backend.advance_clock(max(0, behind - _RACE_EDIT_SECONDS))
        env.backend.bot_user.name = "Oddeven"
        try:
            await env.start()
            guild = env.create_guild("Oddeven demo")
            channel = guild.create_text_channel("solitaire")
            admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
            viewers = [
                guild.add_member(env.create_user("player")),
                guild.add_member(env.create_user("admin"), roles=[admins]),
            ]
            await env.settle()
            with env.time_context():
                await rivals.play_the_daily(bot.app, guild.id)
                await actions.setup(
                    bot.app,
                    Visit(viewers[1].id, "admin", guild.id, is_admin=True),
                    channel.id,
                    None,
                )
            await env.advance_time(TICK_SECONDS / 100)  # for the daily post
            await viewers[1].slash(channel, "solitaire race")
            offered = (each for message in channel.history() for each in requests_in(message))
            go = next(each for each in offered if isinstance(each, Go))
            with env.time_context():
                await rivals.run_the_race(bot.app, guild.id, go.race_id)
            await env.advance_time(_RACE_EDIT_SECONDS)
            await viewers[0].slash(channel, "solitaire play")
            # As on a phone: at a desktop's width the picture would push its buttons out of view.
            async with env.preview(
                channel,
                viewers=viewers,
                layout="channel",
                display="fixed",
                width=390,
                height=730,
                port=port,
            ) as page:
                yield env, page
        finally:
            await env.shutdown()
            bot.app.workers.close()
            await db.close()


async def run_demo(port: int | None, open_browser: bool) -> None:
    """Returns after SIGINT or SIGTERM, or when the page's session is ended."""
    stop = on_stop_signal()
    async with demo_server(port) as (env, page):
        print(f"Play in your browser: {page.url}")
        print(
            "Press a button, or type /solitaire. For /solitaire-admin, view as “admin”. "
            "Ctrl+C stops."
        )
        port = urlsplit(page.url).port
        print(
            "If this is a remote machine, first run this on your own: "
            f"ssh -L {port}:127.0.0.1:{port} USER@HOST",
            flush=True,
        )
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        clock = asyncio.create_task(follow_real_time(env, page))
        endings = [clock, asyncio.create_task(stop.wait()), asyncio.create_task(page.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        if clock.done():
            clock.result()
        for task in endings:
            task.cancel()
        await asyncio.gather(*endings, return_exceptions=True)


async def follow_real_time(env: simcord.Env, page: simcord.Preview) -> None:
    """The simulator's clock stands still unless it is moved."""
    # SimCord fails a click that arrives while its clock is moving, and has no public way to make
    # it wait. This is one reason for pinning its version.
    turn, act = asyncio.Lock(), page._action

    async def act_in_turn(*arguments: Any) -> Any:
        async with turn:
            return await act(*arguments)

    vars(page)["_action"] = act_in_turn
    began, began_there = time.time(), env.now()
    while True:
        await asyncio.sleep(TICK_SECONDS)
        async with turn:
            behind = time.time() - began - (env.now() - began_there).total_seconds()
            requests = len(env.http_requests)
            with suppress(simcord.SetupError):  # it is taking a screenshot; the next tick will do
                await env.advance_time(max(behind, 0))
                if len(env.http_requests) > requests:
                    await page.refresh()
