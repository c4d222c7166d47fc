"""Runs of a server's dailies, each played to its end."""

from storage import dailies, members
from storage.database import Connection


async def at_stake(db: Connection, daily_id: int, user_id: int) -> int:
    """The length of the streak that ends unless this daily is played to its end."""
    daily = await dailies.by_id(db, daily_id)
    streak = await members.streak(db, daily.server_id, user_id)
    return streak.length if streak.last_daily == daily.number - 1 else 0
