"""Dealing a server's daily, on the day and ahead of it."""

from datetime import timedelta

from bot.core.app import App
from bot.games.calendar import Day
from bot.games.closing import close_overdue, current_day, day_lock
from oddeven.grading import GradedDeal, daily_deal
from oddeven.wording import Phrase
from storage import dailies
from storage.dailies import Daily

NO_SUCH_DAILY = Phrase("That daily is no longer stored, or belongs to another server.")


async def open_today(app: App, server_id: int) -> Daily:
    """Turns a server's day if that is due, and returns the daily that is then open."""
    while True:
        day = await current_day(app, server_id)
        await close_overdue(app, server_id)
        if daily := await dailies.on_day(app.db, server_id, day.date):
            return daily
        async with day_lock(server_id):
            await _deal(app, server_id, day)  # another process may deal first


async def deal_ahead(app: App) -> None:
    """Gives every server that has an open daily its next deal, one at a time."""
    while lacking := await dailies.lacking_next(app.db, app.now(), limit=20):
        for server_id, day in lacking:
            level = (day + timedelta(days=1)).isoweekday()
            dealt = await app.workers.slow.think(None, daily_deal, level)
            await dailies.add_next(app.db, server_id, level, dealt)


async def deal_before_a_change(app: App, server_id: int) -> None:
    """Deals today in a server that has had a daily, before a new zone or hour can skip it."""
    if await dailies.latest(app.db, server_id):
        await open_today(app, server_id)


async def _deal(app: App, server_id: int, day: Day) -> None:
    if await dailies.on_day(app.db, server_id, day.date):
        return
    level = day.date.isoweekday()
    dealt = await _next_deal(app, server_id, level)
    await dailies.add(app.db, server_id, *day, dealt.deal, dealt.line, level)


async def _next_deal(app: App, server_id: int, level: int) -> GradedDeal:
    if made_ahead := await dailies.pop_next(app.db, server_id, level):
        return made_ahead
    return await app.workers.quick.think(None, daily_deal, level)
