"""Dealing a server's day, and closing the ones before it."""

import asyncio

from bot.app import App
from bot.daily import results
from bot.daily.calendar import Day, day_at
from oddeven.grading import Difficulty, graded_deal
from storage import attempts, dailies, servers
from storage.attempts import Outcome
from storage.dailies import Daily


async def current_day(app: App, server_id: int) -> Day:
    """Which day it is in a server, once every earlier one is closed. Deals nothing."""
    now = app.now()
    for daily in await dailies.overdue(app.db, now, server_id):
        await close(app, daily)
    server = await servers.get(app.db, server_id)
    return day_at(now, server.timezone, await dailies.latest(app.db, server_id))


async def today(app: App, server_id: int) -> Daily:
    """The open daily, dealt now if nobody has asked for it yet."""
    day = await current_day(app, server_id)
    while not (daily := await dailies.on_day(app.db, server_id, day.date)):
        dealt = await asyncio.to_thread(graded_deal, Difficulty.NORMAL)
        await dailies.add(app.db, server_id, *day, dealt.deal, dealt.line)
        day = await current_day(app, server_id)  # another process may have dealt first
    return daily


async def settle_today(app: App, server_id: int) -> None:
    """Deals today if streaks run on into it, so that a new time zone can't take it away."""
    day, latest = await current_day(app, server_id), await dailies.latest(app.db, server_id)
    if latest and day.number == latest.number + 1:
        await today(app, server_id)


async def close(app: App, daily: Daily) -> None:
    """Ranks the unfinished attempts at the score that they had. Safe to repeat."""
    async with app.db.transaction() as tx:
        await servers.hold(tx, daily.server_id)
        await dailies.mark_closed(tx, daily.id)
        for game_id in await attempts.games_in_progress(tx, daily.id):
            await results.end_attempt(tx, game_id, Outcome.UNFINISHED, app.now())
