import pytest

from bot.workers import Workers
from tests.bot.club import Club


@pytest.fixture(scope="session")
def workers():
    workers = Workers()
    yield workers
    workers.close()


@pytest.fixture
def club(db, workers):
    """The use cases on a real database, once for each kind, with a clock that the test moves."""
    return Club(db, workers)
