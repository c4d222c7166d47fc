"""Dealing a server's day, and closing the ones before it."""

import asyncio
from datetime import timedelta
from weakref import WeakValueDictionary

from bot.core.app import App
from bot.daily import streaks
from bot.daily.calendar import Day, day_at
from bot.play.saving import close_attempt
from oddeven.grading import GradedDeal, daily_deal
from oddeven.wording import Phrase
from storage import attempts, dailies, servers
from storage.dailies import Daily

NO_SUCH_DAILY = Phrase("That daily is no longer stored, or belongs to another server.")
CLOSED_AT_A_TIME = 20
"""One transaction ends this many attempts, so that other servers get their turns in between."""
_TURNS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def current_day(app: App, server_id: int) -> Day:
    """Tells which day it is in a server, whether or not that has been dealt. Changes nothing."""
    server = await servers.get(app.db, server_id)
    return day_at(app.now(), server, await dailies.latest(app.db, server_id))


async def open_today(app: App, server_id: int) -> Daily:
    """Turns a server's day if that is due, and returns the daily that is then open."""
    while True:
        day = await current_day(app, server_id)
        await close_overdue(app, server_id)
        if daily := await dailies.on_day(app.db, server_id, day.date):
            return daily
        async with _turn_of(server_id):
            await _deal(app, server_id, day)  # another process may deal first


async def close_overdue(app: App, server_id: int | None = None) -> None:
    """Closes the dailies of a server, or of all, whose time is up. Their ranks are then final."""
    for daily in await dailies.overdue(app.db, app.now(), server_id):
        await close(app, daily)


async def deal_ahead(app: App) -> None:
    """Gives every server that has an open daily its next deal, one at a time."""
    while lacking := await dailies.lacking_next(app.db, app.now(), limit=20):
        for server_id, day in lacking:
            level = (day + timedelta(days=1)).isoweekday()
            dealt = await app.workers.slow.think(None, daily_deal, level)
            await dailies.add_next(app.db, server_id, level, dealt)


async def settle_today(app: App, server_id: int) -> None:
    """Deals today in a server that has had a daily, before a new zone or hour can skip it."""
    if await dailies.latest(app.db, server_id):
        await open_today(app, server_id)


async def close(app: App, daily: Daily) -> None:
    """Ranks the unfinished attempts at the score that they had. Safe to repeat."""
    while True:
        async with _turn_of(daily.server_id), app.changing(daily.server_id) as tx:
            game_ids = await attempts.games_in_progress(tx, daily.id, CLOSED_AT_A_TIME)
            if is_last := len(game_ids) < CLOSED_AT_A_TIME:
                # From here no attempt can begin, so the list is read again.
                await dailies.mark_closed(tx, daily.id)
                game_ids = await attempts.games_in_progress(tx, daily.id, 2**31 - 1)
            for game_id in game_ids:
                await close_attempt(tx, game_id, daily.closes_at)
            if is_last:
                await streaks.drop_if_broken(tx, daily, app.now())
        if is_last:
            return


async def _deal(app: App, server_id: int, day: Day) -> None:
    if await dailies.on_day(app.db, server_id, day.date):
        return
    level = day.date.isoweekday()
    dealt = await _next_deal(app, server_id, level)
    await dailies.add(app.db, server_id, *day, dealt.deal, dealt.line, level)


async def _next_deal(app: App, server_id: int, level: int) -> GradedDeal:
    if made_ahead := await dailies.take_next(app.db, server_id, level):
        return made_ahead
    return await app.workers.quick.think(None, daily_deal, level)


def _turn_of(server_id: int) -> asyncio.Lock:
    """A crowd that arrives for a new day takes turns, so that it doesn't repeat the same work."""
    return _TURNS.setdefault(server_id, asyncio.Lock())
