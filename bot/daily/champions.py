"""Who came first in the week, or the month, that has just ended."""

from datetime import date, timedelta

from bot.daily.periods import Period, first_day, totals_keys
from storage import standings
from storage.database import Connection
from storage.standings import Standing

MOST = 100


async def before(db: Connection, server_id: int, period: Period, day: date) -> list[Standing]:
    """Of the period before the one that `day` lies in. A tie shares the title."""
    key = totals_keys(first_day(period, day) - timedelta(days=1))[period]
    listing = await standings.of_period(db, server_id, key, range(1, MOST + 1), asker=0)
    return [line for line in listing.lines if line.rank == 1 and line.points]
