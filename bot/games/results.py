"""What an attempt earns when it ends."""

from bot.games import streaks
from bot.games.calendar import totals_keys
from storage import attempts, dailies, standings
from storage.attempts import Outcome
from storage.database import Connection

WIN_BONUS = 50
"""Over a week, a month or all time, a daily is worth its score, and a win this much more."""


async def end_attempt(tx: Connection, game_id: int, outcome: Outcome, now: int) -> None:
    """Lists an attempt, and adds what it earns. `tx` is from `App.changing`.

    Does nothing if the game is no attempt, or its attempt has already ended.
    """
    if (playing := await attempts.in_progress(tx, game_id)) is None:
        return
    daily = await dailies.by_id(tx, playing.daily_id)
    if now >= daily.closes_at:
        outcome = Outcome.UNFINISHED
    won = outcome is Outcome.WON
    # Only winners are told apart by the cards that they turned.
    attempt = await attempts.end(tx, game_id, outcome, tie_break=playing.turned if won else 0)
    if attempt is None:
        return
    if attempt.number == 1:
        points, periods = attempt.score + WIN_BONUS * won, totals_keys(daily.day).values()
        await standings.add_points(tx, daily.server_id, periods, attempt.user_id, points, won)
    if outcome in (Outcome.WON, Outcome.LOST):
        await streaks.extend(tx, daily, attempt.user_id, now)
    if won:
        await streaks.count_win(tx, daily, attempt.user_id, now)
