import asyncio
import sqlite3
from dataclasses import replace

import asyncpg
import pytest

from oddeven.game import Game
from storage import games
from storage.backends.schema import open_database
from storage.games import DamagedGameError, State
from storage.revisions import ConflictError
from tests.recorded import WON
from tests.storage.rows import begin

REFUSED_BY_THE_SCHEMA = (sqlite3.IntegrityError, asyncpg.IntegrityConstraintViolationError)


async def test_sqlite_is_durable_and_checks_foreign_keys(sqlite_url):
    db = await open_database(sqlite_url)
    settings = [
        await db.run(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "foreign_keys")
    ]
    await db.close()
    assert settings == [[("wal",)], [(2,)], [(1,)]]


async def test_a_game_comes_back_with_its_presses_apart(db):
    stored = await begin(db)
    game = Game(WON.deal, (WON.moves[:1], WON.moves[1:7], WON.moves[7:9]))
    await games.save_steps(db, stored, game)
    again = await games.by_id(db, stored.id)
    assert (again.game, again.revision) == (game, 1)


async def test_a_second_game_in_progress_is_refused(db):
    await begin(db)
    with pytest.raises(ConflictError):
        await begin(db)


@pytest.mark.parametrize("is_current", [0, 1])
async def test_the_schema_itself_allows_one_game_in_progress(db, is_current):
    await begin(db)
    with pytest.raises(REFUSED_BY_THE_SCHEMA):
        await db.run(
            """INSERT INTO games (id, user_id, number, kind, deal, steps, started_at, is_current)
            VALUES (2, 1, 2, 'random', '', '', 0, $1)""",
            is_current,
        )


async def test_of_many_changes_to_one_revision_exactly_one_goes_through(db, ready_url):
    stored, other_process = await begin(db), await open_database(ready_url)
    outcomes = await asyncio.gather(
        *(games.save_steps(each, stored, WON.up_to(1)) for each in (db, other_process) * 4),
        return_exceptions=True,
    )
    await other_process.close()
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["ConflictError"] * 7 + [
        "NoneType"
    ]


async def test_a_failed_transaction_takes_nobody_elses_work_with_it(db):
    mine, theirs = await begin(db, 1), await begin(db, 2)
    inside = asyncio.Event()

    async def fail():
        async with db.transaction() as tx:
            await games.save_steps(tx, mine, WON.up_to(1))
            assert (await games.current(db, 1)).revision == 0  # not seen before it is committed
            inside.set()
            await asyncio.sleep(0)
            raise LookupError

    async def succeed():
        await inside.wait()
        await games.save_steps(db, theirs, WON.up_to(1))

    failure, _ = await asyncio.gather(fail(), succeed(), return_exceptions=True)
    assert isinstance(failure, LookupError)
    assert [(await games.current(db, user)).revision for user in (1, 2)] == [0, 1]


async def test_a_cancelled_transaction_is_rolled_back(db):
    stored, inside = await begin(db), asyncio.Event()

    async def stall():
        async with db.transaction() as tx:
            await games.save(tx, stored, replace(stored, state=State.RESIGNED, revision=1))
            inside.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(stall())
    await inside.wait()
    task.cancel()
    await asyncio.wait([task])
    await games.save_steps(db, stored, WON.up_to(1))
    assert (await games.current(db, 1)).state is State.PLAYING


@pytest.mark.parametrize(
    "damage",
    [
        "deal = 'AS AS'",
        "deal = REPLACE(deal, 'KH', 'KD')",
        "steps = 'f,x'",
        "steps = 'r'",
        "state = 'won'",
        "state = 'asleep'",
        "kind = ''",
        "revision = -4",
    ],
)
async def test_a_damaged_row_is_recognised(db, damage):
    stored = await begin(db)
    await db.run(f"UPDATE games SET {damage}")
    with pytest.raises(DamagedGameError) as caught:
        await games.current(db, 1)
    assert caught.value.game_id == stored.id
