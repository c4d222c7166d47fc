"""Streaks: a player's run of dailies played to the end, and a server's run of days with a win.

A missed day ends either, unless the bot had an outage on it. A player can also have a forgiven day.
"""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from bot.games import calendar
from bot.games.calendar import Day, closing_times, day_of
from storage import dailies, members, outages, servers
from storage.dailies import Daily
from storage.database import Connection
from storage.members import Streak

DAYS_TO_EARN, MOST_FORGIVEN = 7, 2
_DAILIES_SEARCHED, _CANDIDATES = 14, 5000
"""The post looks this far for streaks that are still alive."""


async def on(db: Connection, server_id: int, user_id: int, day: Day, now: int) -> Streak:
    """Returns a streak as it stands on `day`. Missed days use up forgiven days, or end it."""
    streak = await members.streak(db, server_id, user_id)
    if not streak.length or streak.last_daily >= day.number - 1:
        return streak
    missed = await _missed(db, server_id, streak.last_daily, day, now)
    return _after_missing(streak, missed.get(streak.last_daily, 0))


async def today(db: Connection, server_id: int, user_id: int, now: int) -> Streak:
    return await on(db, server_id, user_id, await calendar.today(db, server_id, now), now)


async def extend(tx: Connection, daily: Daily, user_id: int, now: int) -> None:
    """Counts a daily played to its end. A second time for the same daily changes nothing."""
    streak = await on(tx, daily.server_id, user_id, day_of(daily), now)
    if streak.last_daily < daily.number:
        earned, in_a_row = divmod(streak.days_in_a_row + 1, DAYS_TO_EARN)
        forgiven, length = min(streak.forgiven_days + earned, MOST_FORGIVEN), streak.length + 1
        extended = Streak(length, max(length, streak.longest), daily.number, forgiven, in_a_row)
        await members.set_streak(tx, daily.server_id, user_id, extended)


async def at_stake(db: Connection, daily_id: int, user_id: int, now: int) -> Streak | None:
    """Returns the streak if it suffers unless this daily is played to its end."""
    daily = await dailies.by_id(db, daily_id)
    streak = await on(db, daily.server_id, user_id, day_of(daily), now)
    if not streak.length or streak.last_daily >= daily.number:
        return None
    days = await _days(db, daily.server_id, streak.last_daily, day_of(daily))
    counted = await _without_outage(db, daily.server_id, days, now)
    return streak if daily.closes_at in counted else None


async def longest(db: Connection, daily: Daily, now: int) -> list[tuple[str, int]]:
    """Returns the names and lengths of the streaks of two or more that are alive on that daily."""
    first = daily.number - _DAILIES_SEARCHED
    missed = await _missed(db, daily.server_id, first, day_of(daily), now)
    first = min(number for number in missed if missed[number] <= MOST_FORGIVEN)
    stored = await members.longest_streaks(db, daily.server_id, first, _CANDIDATES)
    alive = [(name, _after_missing(each, missed.get(each.last_daily, 0))) for name, each in stored]
    return [(name, streak.length) for name, streak in alive if streak.length > 1]


async def of_server(db: Connection, daily: Daily, now: int) -> Streak:
    """Returns the server's streak as it stands on that daily."""
    server = await servers.get(db, daily.server_id)
    if server.streak and server.streak_daily < daily.number - 1:
        missed = await _missed(db, server.id, server.streak_daily, day_of(daily), now)
        if missed[server.streak_daily]:
            return Streak()
    return Streak(server.streak, last_daily=server.streak_daily)


async def count_win(tx: Connection, daily: Daily, user_id: int, now: int) -> None:
    """Adds the day to the server's streak, unless the winner is hidden.

    The day then stays counted, even if the winner is hidden later or deletes their data.
    """
    streak = await of_server(tx, daily, now)
    is_first = streak.last_daily < daily.number
    if is_first and not await members.is_excluded(tx, daily.server_id, user_id):
        await servers.set_streak(tx, daily.server_id, streak.length + 1, daily.number)


async def drop_if_broken(tx: Connection, daily: Daily, now: int) -> None:
    """Forgets a server's broken streak, so that no later day has to look back to it."""
    if not (await of_server(tx, daily, now)).length:
        await servers.set_streak(tx, daily.server_id, 0, 0)


async def _missed(db: Connection, server_id: int, first: int, day: Day, now: int) -> dict[int, int]:
    """Counts, for each daily from number `first`, the days without an outage from it to `day`."""
    days = await _days(db, server_id, first, day)
    past = [end for end in await _without_outage(db, server_id, days, now) if end < day.closes_at]
    return {each.number: len(past) - bisect_right(past, each.closes_at) for each in days}


async def _days(db: Connection, server_id: int, first: int, last: Day) -> list[Day]:
    dealt = await dailies.from_number(db, server_id, first)
    return [*(day_of(daily) for daily in dealt if daily.number < last.number), last]


async def _without_outage(db: Connection, server_id: int, days: list[Day], now: int) -> list[int]:
    """Returns the closing times of the days with no outage, leaving out the first of `days`."""
    ends, excused = list(closing_times(days)), {0}
    for began, ended in await outages.since(db, server_id, ends[0], now):
        excused.update(range(bisect_right(ends, began), bisect_left(ends, ended) + 1))
    return [end for index, end in enumerate(ends) if index not in excused]


def _after_missing(streak: Streak, days: int) -> Streak:
    if days > streak.forgiven_days:
        return replace(streak, length=0, forgiven_days=0, days_in_a_row=0)
    if days:
        return replace(streak, forgiven_days=streak.forgiven_days - days, days_in_a_row=0)
    return streak
