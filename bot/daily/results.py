"""What an attempt earns when it ends."""

from bot.daily import streaks
from bot.daily.calendar import totals_keys
from storage import attempts, dailies, standings
from storage.attempts import Outcome
from storage.database import Connection

WIN_BONUS = 50
"""Over a week, a month or all time, a daily is worth its score, and a win this much more."""


async def end_attempt(tx: Connection, game_id: int, outcome: Outcome, now: int) -> None:
    """Does nothing if the game is no attempt, or its attempt has already ended.

    `tx` is from `App.changing`.
    """
    attempt = await attempts.end(tx, game_id, outcome, now)
    if attempt is None:
        return
    daily = await dailies.by_id(tx, attempt.daily_id)
    if attempt.number == 1:
        won = attempt.outcome is Outcome.WON
        points = attempt.score + WIN_BONUS * won
        periods = totals_keys(daily.day).values()
        await standings.add_points(tx, daily.server_id, periods, attempt.user_id, points, won)
    if attempt.outcome in (Outcome.WON, Outcome.LOST):
        await streaks.extend(tx, daily, attempt.user_id, now)
