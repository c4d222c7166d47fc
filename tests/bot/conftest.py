import re

import pytest
import simcord

from render import catalogues
from storage import outages
from storage.backends.schema import open_database
from tests.bot.club import Club
from tests.bot.pseudo_language import PSEUDO, forget_languages
from tests.bot.simulated import World, new_bot
from tests.catalogues import extract, write


class PatientEnv(simcord.Env):
    """SimCord gives a restart 5 s whatever its `settle_timeout`, and a busy machine needs more.

    It also looks only every 50 ms whether the bot has come to rest, which adds up over the timers
    of a simulated week. It has no option for either, and its version is pinned.
    """

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"timeout": None, "idle": 0.002})


@pytest.fixture
async def world(ready_sqlite_url, caplog, monkeypatch):
    # A write each simulated minute would take seconds for each simulated day.
    monkeypatch.setattr(outages, "MARK_SECONDS", 10**9)
    db = await open_database(ready_sqlite_url)
    env = PatientEnv(new_bot(db), settle_timeout=120)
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


@pytest.fixture
def pseudo_locale(tmp_path, monkeypatch):
    def disguised(text):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", text)

    catalogue = extract()
    catalogue.locale, catalogue.language_team, catalogue.fuzzy = PSEUDO, "ж", False
    for message in list(catalogue)[1:]:
        message.string = (
            tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
        )
    write(tmp_path / f"{PSEUDO}.po", catalogue)
    sources = catalogues.sources() | {PSEUDO: tmp_path / f"{PSEUDO}.po"}
    monkeypatch.setattr(catalogues, "sources", lambda: sources)
    forget_languages()
    yield
    forget_languages()
