"""Streaks: runs of a server's dailies, each played to its end.

A missed day ends one, unless the bot was down on that day or a forgiven day is in hand.
"""

from dataclasses import replace

from bot.daily.calendar import Day
from storage import dailies, members, outages
from storage.dailies import Daily
from storage.database import Connection
from storage.members import Streak

DAYS_TO_EARN, MOST_FORGIVEN = 7, 2
_DAY = 24 * 3600
_DAILIES_SEARCHED, _CANDIDATES = 14, 200
"""How far the post looks for streaks that are still alive."""


async def on(db: Connection, server_id: int, user_id: int, day: Day, now: int) -> Streak:
    """As it stands on `day`, with the days missed before it paid for."""
    streak = await members.streak(db, server_id, user_id)
    return _after_missing(streak, await _missed(db, server_id, streak.last_daily, day, now))


async def extend(tx: Connection, daily: Daily, user_id: int, now: int) -> None:
    """Counts a daily played to its end. A second time for the same daily changes nothing."""
    streak = await on(tx, daily.server_id, user_id, _day_of(daily), now)
    if streak.last_daily < daily.number:
        earned, in_a_row = divmod((streak.days_in_a_row or 0) + 1, DAYS_TO_EARN)
        forgiven, length = (
            min((streak.forgiven_days or 0) + earned, MOST_FORGIVEN),
            streak.length + 1,
        )
        extended = Streak(length, max(length, streak.longest), daily.number, forgiven, in_a_row)
        await members.set_streak(tx, daily.server_id, user_id, extended)


async def at_stake(db: Connection, daily_id: int, user_id: int, now: int) -> Streak | None:
    """The streak, if it suffers unless this daily is played to its end."""
    daily = await dailies.by_id(db, daily_id)
    streak = await on(db, daily.server_id, user_id, _day_of(daily), now)
    is_excused = await outages.since(db, daily.server_id, daily.closes_at - _DAY, now)
    return streak if streak.length and streak.last_daily < daily.number and not is_excused else None


async def longest(db: Connection, daily: Daily, now: int, limit: int) -> list[tuple[str, int]]:
    """Names and lengths of the streaks of two or more that are alive on that daily."""
    missed: dict[int, int] = {}
    for number in range(daily.number, max(daily.number - _DAILIES_SEARCHED, 0), -1):
        missed[number] = await _missed(db, daily.server_id, number, _day_of(daily), now)
        if missed[number] > MOST_FORGIVEN:
            break
    stored = await members.longest_streaks(db, daily.server_id, min(missed), _CANDIDATES)
    alive = [(name, _after_missing(each, missed.get(each.last_daily, 0))) for name, each in stored]
    return [(name, streak.length) for name, streak in alive if streak.length][:limit]


def _day_of(daily: Daily) -> Day:
    return Day(daily.number, daily.day, daily.closes_at)


async def _missed(db: Connection, server_id: int, last_number: int, day: Day, now: int) -> int:
    """The days between a daily and `day` on which the bot was up."""
    if last_number >= day.number - 1 or not (
        last := await dailies.numbered(db, server_id, last_number)
    ):
        return 0
    down = await outages.since(db, server_id, last.closes_at, now)
    starts = (last.closes_at + _DAY * n for n in range(max((day.date - last.day).days - 1, 1)))
    return sum(not any(began < at + _DAY and at < ended for began, ended in down) for at in starts)


def _after_missing(streak: Streak, days: int) -> Streak:
    earned, in_a_row = divmod(streak.length, DAYS_TO_EARN)
    forgiven = min(earned, MOST_FORGIVEN) if streak.forgiven_days is None else streak.forgiven_days
    if streak.days_in_a_row is not None:
        in_a_row = streak.days_in_a_row
    if days > forgiven:
        return replace(streak, length=0, forgiven_days=0, days_in_a_row=0)
    return replace(streak, forgiven_days=forgiven - days, days_in_a_row=0 if days else in_a_row)
