"""Which day it is in a server, and closing the dailies whose time is up."""

import asyncio
from weakref import WeakValueDictionary

from bot.core.app import App
from bot.games import calendar, streaks
from bot.games.calendar import Day
from bot.games.endings import end_unasked
from storage import attempts, dailies
from storage.dailies import Daily

CLOSED_AT_A_TIME = 20
"""One transaction ends this many attempts, so that other servers get their turns in between."""
_LOCKS: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def current_day(app: App, server_id: int) -> Day:
    return await calendar.today(app.db, server_id, app.now())


async def close_overdue(app: App, server_id: int | None = None) -> None:
    """Closes the dailies of a server, or of all, whose time is up. Their ranks are then final."""
    for daily in await dailies.overdue(app.db, app.now(), server_id):
        await close(app, daily)


async def close(app: App, daily: Daily) -> None:
    """Ranks the unfinished attempts at the score that they had. Safe to repeat."""
    while True:
        async with day_lock(daily.server_id), app.changing(daily.server_id) as tx:
            game_ids = await attempts.games_in_progress(tx, daily.id, CLOSED_AT_A_TIME)
            if is_last := len(game_ids) < CLOSED_AT_A_TIME:
                # From here no attempt can begin, so the list is read again.
                await dailies.mark_closed(tx, daily.id)
                game_ids = await attempts.games_in_progress(tx, daily.id, 2**31 - 1)
            for game_id in game_ids:
                await end_unasked(tx, game_id, None, daily.closes_at - 1)
            if is_last:
                await streaks.drop_if_broken(tx, daily, app.now())
        if is_last:
            return


def day_lock(server_id: int) -> asyncio.Lock:
    """The server's lock for turning its day, so that a crowd doesn't repeat the work."""
    return _LOCKS.setdefault(server_id, asyncio.Lock())
