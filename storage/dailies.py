"""Each server's daily deals, and the next one, which is made ahead of time."""

import json
from dataclasses import dataclass
from datetime import date

from oddeven.cards import Deal
from oddeven.forks import Fork, Side
from oddeven.grading import GradedDeal
from oddeven.moves import FLIP, Move
from oddeven.notation import write_deal, write_moves
from storage import servers
from storage.database import Connection, Value
from storage.encoding import decode_deal, decode_game, decode_steps, encode_steps, new_id


@dataclass(frozen=True, slots=True)
class Daily:
    """A daily has no cards here: only `deal` and `winning_line` give those out."""

    id: int
    server_id: int
    number: int
    """Consecutive dailies have consecutive numbers, whatever their dates."""
    day: date
    closes_at: int
    missed: int = 0
    """How many days just before it were never dealt."""
    level: int | None = None
    """Its difficulty, from 1 to 7. A daily of format 2 has none, and no `par` either."""
    par: int | None = None


async def add(
    db: Connection,
    server_id: int,
    number: int,
    day: date,
    closes_at: int,
    missed: int,
    deal: Deal,
    line: tuple[Move, ...],
    level: int | None = None,
) -> None:
    """Does nothing if another process has dealt that day first. `line` sets the par."""
    await servers.add(db, server_id)
    await db.run(
        """INSERT INTO dailies
            (id, server_id, number, day, closes_at, missed, deal, winning_line, level, par)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING""",
        new_id(),
        server_id,
        number,
        day.isoformat(),
        closes_at,
        missed,
        write_deal(deal),
        write_moves(line),
        level,
        line.count(FLIP),
    )


async def by_id(db: Connection, daily_id: int) -> Daily:
    (daily,) = await _select(db, "id = $1", daily_id)
    return daily


async def find(db: Connection, daily_id: int) -> Daily | None:
    return await _first(db, "id = $1", daily_id)


async def latest(db: Connection, server_id: int) -> Daily | None:
    return await _first(db, "server_id = $1 ORDER BY number DESC", server_id)


async def from_number(db: Connection, server_id: int, number: int) -> list[Daily]:
    return await _select(db, "server_id = $1 AND number >= $2 ORDER BY number", server_id, number)


async def before(db: Connection, daily: Daily) -> Daily | None:
    where = "server_id = $1 AND number < $2 ORDER BY number DESC"
    return await _first(db, where, daily.server_id, daily.number)


async def on_day(db: Connection, server_id: int, day: date) -> Daily | None:
    return await _first(db, "server_id = $1 AND day = $2", server_id, day.isoformat())


async def overdue(db: Connection, now: int, server_id: int | None = None) -> list[Daily]:
    """Returns the dailies, of one server or of all, that are past their time and still open."""
    if server_id is None:
        return await _select(db, "closed = 0 AND closes_at <= $1", now)
    return await _select(db, "closed = 0 AND closes_at <= $1 AND server_id = $2", now, server_id)


async def redate_if_unplayed(tx: Connection, daily_id: int, day: date, closes_at: int) -> None:
    sql = """UPDATE dailies SET day = $2, closes_at = $3 WHERE id = $1 AND closed = 0
        AND NOT EXISTS (SELECT 1 FROM attempts WHERE daily_id = $1)
        AND NOT EXISTS (SELECT 1 FROM spent_attempts WHERE daily_id = $1)
        AND NOT EXISTS (SELECT 1 FROM races WHERE daily_id = $1)"""
    await tx.run(sql, daily_id, day.isoformat(), closes_at)


async def mark_closed(db: Connection, daily_id: int) -> None:
    await db.run("UPDATE dailies SET closed = 1 WHERE id = $1", daily_id)
    await db.run("DELETE FROM spent_attempts WHERE daily_id = $1", daily_id)


async def deal(db: Connection, daily_id: int) -> Deal:
    ((cards,),) = await db.run("SELECT deal FROM dailies WHERE id = $1", daily_id)
    return decode_deal(cards)


async def winning_line(db: Connection, daily_id: int) -> tuple[Move, ...]:
    ((line,),) = await db.run("SELECT winning_line FROM dailies WHERE id = $1", daily_id)
    return decode_steps(line)[0]


async def fork(db: Connection, daily_id: int) -> Fork | None:
    ((cards, stored),) = await db.run("SELECT deal, fork FROM dailies WHERE id = $1", daily_id)
    if stored is None:
        return None
    steps, took, left = json.loads(stored)
    return Fork(decode_game(cards, steps), Side(*took), Side(*left))


async def set_fork(db: Connection, daily_id: int, found: Fork) -> None:
    stored = json.dumps([encode_steps(found.game.steps), found.took, found.left])
    await db.run("UPDATE dailies SET fork = $2 WHERE id = $1", daily_id, stored)


async def add_next(db: Connection, server_id: int, level: int, dealt: GradedDeal) -> None:
    await db.run(
        """INSERT INTO next_deals SELECT id, CAST($2 AS INTEGER), $3, $4 FROM servers WHERE id = $1
        ON CONFLICT DO NOTHING""",
        server_id,
        level,
        write_deal(dealt.deal),
        write_moves(dealt.line),
    )


async def pop_next(db: Connection, server_id: int, level: int) -> GradedDeal | None:
    """Removes the deal that was made ahead, and returns it if it is of that level."""
    rows = await db.run(
        "DELETE FROM next_deals WHERE server_id = $1 RETURNING level, deal, winning_line", server_id
    )
    if not rows or rows[0][0] != level:
        return None
    return GradedDeal(decode_deal(rows[0][1]), decode_steps(rows[0][2])[0])


async def lacking_next(db: Connection, now: int, limit: int) -> list[tuple[int, date]]:
    """Returns some servers with an open daily and no next deal, each with that daily's date."""
    sql = """SELECT server_id, day FROM dailies d WHERE closed = 0 AND closes_at > $1
        AND NOT EXISTS (SELECT 1 FROM next_deals n WHERE n.server_id = d.server_id)
        ORDER BY closes_at, RANDOM() LIMIT $2"""
    rows = await db.run(sql, now, limit)
    return [(server_id, date.fromisoformat(day)) for server_id, day in rows]


async def _first(db: Connection, where: str, *values: Value) -> Daily | None:
    return next(iter(await _select(db, f"{where} LIMIT 1", *values)), None)


async def _select(db: Connection, where: str, *values: Value) -> list[Daily]:
    rows = await db.run(
        f"""SELECT id, server_id, number, day, closes_at, missed, level, par FROM dailies
        WHERE {where}""",
        *values,
    )
    return [
        Daily(daily_id, server_id, number, date.fromisoformat(day), *rest)
        for daily_id, server_id, number, day, *rest in rows
    ]
