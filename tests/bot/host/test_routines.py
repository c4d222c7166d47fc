import pytest

from storage import outages

MARK_SECONDS = outages.MARK_SECONDS


@pytest.fixture
async def marks(world, monkeypatch):
    """Reads when the bot last recorded that it was up, which `world` otherwise switches off."""
    monkeypatch.setattr(outages, "MARK_SECONDS", MARK_SECONDS)

    async def read():
        return [seen_at for (seen_at,) in await world.db.run("SELECT seen_at FROM shards")]

    return read


async def test_a_bot_that_keeps_crashing_never_records_that_it_is_up(world, marks):
    for _ in range(3):
        await world.restart()
        await world.wait(MARK_SECONDS - 1)
    assert await marks() == []
    for seconds in (1, MARK_SECONDS):
        await world.wait(seconds)
        assert await marks() == [int(world.env.now().timestamp())]
