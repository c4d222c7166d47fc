import pytest

from tests.bot.club import Club


@pytest.fixture
def club(db, workers):
    """The use cases on a real database, once for each kind, with a clock that the test moves."""
    return Club(db, workers)
