"""pytest fixtures. Import the ones you need into a conftest.py."""

import os

import pytest

from .schema import ApiDescription
from .server import Loopback


@pytest.fixture
async def loopback():
    async with Loopback() as rig:
        yield rig
        # pytest shows this only for a test that failed.
        for bot in rig.bots:
            print(bot.log)


@pytest.fixture(scope="session")
def api_description():
    path = os.environ.get("DISCORD_OPENAPI")
    if not path:
        pytest.skip("DISCORD_OPENAPI does not name Discord's OpenAPI description")
    return ApiDescription(path)
