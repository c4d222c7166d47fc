import pytest
import simcord

from storage.backends.schema import open_database
from tests.bot.club import Club
from tests.bot.simulated import World, new_bot


@pytest.fixture
async def world(sqlite_url, caplog):
    db = await open_database(sqlite_url)
    env = simcord.Env(new_bot(db), settle_timeout=60)
    try:
        await env.start()
        world = World(env, db)
        await env.settle()
        yield world
    finally:
        await env.shutdown()
        world.stop_workers()
        await db.close()
    env.raise_errors()
    unexpected = [r for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert not unexpected or getattr(world, "expects_errors", False), unexpected[0].exc_text


@pytest.fixture
async def ann(world):
    return world.member("Ann")


@pytest.fixture
async def bob(world):
    return world.member("Bob")


@pytest.fixture
async def boss(world):
    return world.member("Boss", admin=True)


@pytest.fixture
def club(db, workers):
    """The use cases on a real database, once for each kind, with a clock that the test moves."""
    return Club(db, workers)
