"""Zones, outages and past days for the tests of the daily, in any format of database."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, time

from bot.games.calendar import totals_keys
from oddeven.notation import write_deal
from storage import outages, standings
from storage.backends.schema import MIGRATIONS, open_database
from tests.bot.club import DAY, SERVER
from tests.recorded import LOST

ZONES = [
    "UTC",
    "Etc/GMT+12",
    "Pacific/Kiritimati",
    "America/Havana",
    "America/Santiago",
    "Australia/Lord_Howe",
    "Asia/Kathmandu",
    "Europe/Berlin",
    "America/New_York",
    "Antarctica/Troll",  # its clocks move by two hours
]


@asynccontextmanager
async def opened(url, version=None):
    db = await open_database(url, MIGRATIONS[:version])
    try:
        yield db
    finally:
        await db.close()


async def insert(db, table, **row):
    places = ", ".join(f"${number + 1}" for number in range(len(row)))
    await db.run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", *row.values())


async def add_daily(db, number, day, *results):
    """Each result is a user, an outcome, a score and the cards turned."""
    closes_at = int(datetime.combine(day, time(), UTC).timestamp()) + DAY
    cards = {"deal": write_deal(LOST.deal), "winning_line": ""}
    dated = {"number": number, "day": str(day), "closes_at": closes_at}
    await insert(db, "dailies", id=number, server_id=SERVER, **dated, **cards)
    for user_id, outcome, score, turned in results:
        result = {"outcome": outcome, "score": score, "turned": turned, "listed": 1}
        await insert(db, "attempts", daily_id=number, user_id=user_id, number=1, **result)
        won = outcome == "won"
        periods = totals_keys(day).values()
        await standings.add_points(db, SERVER, periods, user_id, score + 50 * won, won)


async def add_member(db, user_id, **row):
    await insert(db, "players", user_id=user_id)
    await insert(db, "members", server_id=SERVER, user_id=user_id, name="Ann", **row)


async def go_down(club, began, seconds):
    """The bot is up before and after, and says so every minute."""
    for moment in (began, began + seconds):
        await outages.mark_alive(club.db, 1, 0, moment)
    await club.db.run("DELETE FROM shards")
