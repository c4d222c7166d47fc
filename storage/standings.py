"""Leaderboards: a day's results, and the running totals of the longer periods.

With those totals, a list costs more the more players are on it, but not the more days it covers.
"""

from collections.abc import Collection
from dataclasses import dataclass

from storage import servers
from storage.database import Connection, Value
from storage.members import NOT_EXCLUDED


@dataclass(frozen=True, slots=True)
class Standing:
    line: int
    """Its place in the list, from 1. Unlike ranks, lines are never shared."""
    rank: int | None
    """None for a retry."""
    user_id: int
    name: str
    points: int
    """On a day's list, the score."""
    wins: int
    played: int
    turned: int
    tie_break: int = 0


@dataclass(frozen=True, slots=True)
class Listing:
    lines: tuple[Standing, ...] = ()
    own: tuple[Standing, ...] = ()
    """The asker's lines, wherever they are in the list."""
    length: int = 0
    ranked: int = 0


_DAY = f"""
    SELECT m.user_id, m.name, score AS points, CAST(outcome = 'won' AS INTEGER) AS wins,
        1 AS played, turned, a.number - 1 AS retry, tie_break
    FROM attempts a
    JOIN dailies d ON d.id = a.daily_id
    JOIN members m ON m.server_id = d.server_id AND m.user_id = a.user_id
    WHERE a.daily_id = $1 AND listed = 1 AND {NOT_EXCLUDED}
"""
_PERIOD = f"""
    SELECT m.user_id, m.name, points, wins, played, 0 AS turned, 0 AS retry, 0 AS tie_break
    FROM totals t JOIN members m ON m.server_id = t.server_id AND m.user_id = t.user_id
    WHERE t.server_id = $1 AND period = $2 AND {NOT_EXCLUDED}
"""


async def of_day(db: Connection, daily_id: int, lines: range, asker: int = 0) -> Listing:
    """Lists by score, and then by the lower tie-break. Retries come last."""
    return await _listing(db, _DAY, (daily_id,), lines, asker)


async def of_period(
    db: Connection, server_id: int, period: str, lines: range, asker: int = 0
) -> Listing:
    return await _listing(db, _PERIOD, (server_id, period), lines, asker)


async def count_results(db: Connection, daily_id: int) -> dict[tuple[int, int], int]:
    """Counts a day's ranked players by their score and tie-break."""
    sql = (
        f"SELECT points, tie_break, COUNT(*) FROM ({_DAY}) AS results WHERE retry = 0 GROUP BY 1, 2"
    )
    return {(score, tie_break): count for score, tie_break, count in await db.run(sql, daily_id)}


async def ranked_plays(db: Connection, daily_id: int) -> list[tuple[str, bool]]:
    """Returns the stored moves of each ranked attempt, and whether it won.

    A game that was played on after the close is left out.
    """
    sql = f"""SELECT steps, outcome = 'won' FROM attempts a JOIN games g ON g.id = a.game_id
        JOIN members m ON m.server_id = g.server_id AND m.user_id = a.user_id
        WHERE daily_id = $1 AND listed = 1 AND a.number = 1 AND aided = 0 AND {NOT_EXCLUDED}"""
    return [(steps, bool(is_won)) for steps, is_won in await db.run(sql, daily_id)]


async def add_points(
    db: Connection, server_id: int, periods: Collection[str], user_id: int, points: int, won: bool
) -> None:
    rows = ", ".join(f"($1, ${5 + index}, $2, $3, $4, 1)" for index in range(len(periods)))
    sql = f"""INSERT INTO totals VALUES {rows} ON CONFLICT (server_id, period, user_id) DO UPDATE
        SET points = totals.points + $3, wins = totals.wins + $4, played = totals.played + 1"""
    await db.run(sql, server_id, user_id, points, int(won), *periods)


_LISTED_IN_SERVER = "listed = 1 AND daily_id IN (SELECT id FROM dailies WHERE server_id = $1)"


async def extent(db: Connection, server_id: int) -> tuple[int, int, int]:
    """Counts the results, players and days that `clear` would clear."""
    sql = f"""SELECT COUNT(*), COUNT(DISTINCT user_id), COUNT(DISTINCT daily_id) FROM attempts
        WHERE {_LISTED_IN_SERVER}"""
    ((results, players, days),) = await db.run(sql, server_id)
    return results, players, days


async def clear(tx: Connection, server_id: int) -> None:
    """Attempts are unlisted rather than deleted, so that nobody gains a second one today."""
    await tx.run(f"UPDATE attempts SET listed = 0 WHERE {_LISTED_IN_SERVER}", server_id)
    await tx.run("DELETE FROM totals WHERE server_id = $1", server_id)
    sql = """UPDATE members SET streak = 0, longest_streak = 0, forgiven_days = 0, days_in_a_row = 0
        WHERE server_id = $1"""
    await tx.run(sql, server_id)
    await servers.set_streak(tx, server_id, 0, 0)


async def _listing(
    db: Connection, results: str, values: tuple[Value, ...], lines: range, asker: int
) -> Listing:
    first, last, own = (f"${len(values) + offset}" for offset in (1, 2, 3))
    order = "ORDER BY retry, points DESC, tie_break"
    # Line 1 always comes back, to carry the counts when the page is past the end.
    sql = f"""SELECT * FROM (
            SELECT COUNT(*) OVER (), SUM(CASE retry WHEN 0 THEN 1 ELSE 0 END) OVER (),
                ROW_NUMBER() OVER ({order}, user_id) AS line,
                CASE retry WHEN 0 THEN RANK() OVER ({order}) END,
                user_id, name, points, wins, played, turned, tie_break
            FROM ({results}) AS results
        ) AS list
        WHERE line = 1 OR line BETWEEN {first} AND {last} OR user_id = {own} ORDER BY line"""
    rows = await db.run(sql, *values, lines.start, lines.stop - 1, asker)
    if not rows:
        return Listing()
    found = [Standing(*row[2:]) for row in rows]
    return Listing(
        lines=tuple(standing for standing in found if standing.line in lines),
        own=tuple(standing for standing in found if standing.user_id == asker),
        length=rows[0][0],
        ranked=rows[0][1],
    )
