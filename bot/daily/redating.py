"""Bringing back what was dated by a clock that ran far ahead, as earlier releases let it."""

import logging
from datetime import date, datetime, time, timedelta

from bot.core.app import App
from bot.daily.periods import totals_keys
from bot.daily.results import WIN_BONUS
from bot.daily.zones import tzinfo_of
from storage import dailies, future_dates, servers
from storage.dailies import Daily
from storage.database import Connection

log = logging.getLogger(__name__)

HORIZON_SECONDS = 3 * 24 * 3600
"""No daily closes further off than this, not even after a change of time zone."""


async def bring_back(app: App) -> None:
    """Such a daily keeps its deal and its results, and becomes today's, or else the next one."""
    now = app.now()
    horizon = now + HORIZON_SECONDS
    for server_id in await future_dates.servers_with_dailies_after(app.db, horizon):
        async with app.db.transaction() as tx:
            await servers.hold(tx, server_id)
            await _redate_dailies(tx, server_id, now)
    if await future_dates.pull_in_servers(app.db, horizon, now):
        app.wake_posts()


async def _redate_dailies(tx: Connection, server_id: int, now: int) -> None:
    ids, last_sound = await future_dates.dailies_after(tx, server_id, now + HORIZON_SECONDS)
    zone = tzinfo_of((await servers.get(tx, server_id)).timezone)
    day = max(datetime.fromtimestamp(now, zone).date() - timedelta(len(ids)), last_sound)
    for daily_id in ids:
        day += timedelta(1)
        closes_at = int(datetime.combine(day + timedelta(1), time(), zone).timestamp())
        await _redate(tx, await dailies.by_id(tx, daily_id), day, closes_at, now)


async def _redate(tx: Connection, daily: Daily, day: date, closes_at: int, now: int) -> None:
    log.warning(
        "The daily of %s in server %d was dealt by a wrong clock, and is now that of %s",
        *(daily.day, daily.server_id, day),
    )
    for old, new in zip(totals_keys(daily.day).values(), totals_keys(day).values(), strict=True):
        if old != new:
            await future_dates.move_points(tx, daily, old, new, WIN_BONUS)
    await future_dates.redate(tx, daily, day, closes_at, now)
