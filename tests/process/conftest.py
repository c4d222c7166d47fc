"""A start costs over a second of CPU, so tests that can share a bot do: see `stage`."""

import pytest
import pytest_asyncio

from tests.loopback import Loopback
from tests.loopback.fixtures import api_description, loopback

from .stage import Stage

__all__ = ["api_description", "loopback"]


@pytest.fixture(scope="module")
def bot_settings():
    """A module may override it."""
    return {"PRESS_LIMIT": 0}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def module_stage(bot_settings):
    async with Loopback() as rig:
        yield Stage(rig, bot_settings)


@pytest_asyncio.fixture(loop_scope="module")
async def stage(module_stage):
    """The module's running bot. Its tests need `pytestmark = SHARES_A_BOT`."""
    await module_stage.set()
    yield module_stage
    print(module_stage.log)  # pytest shows this only for a test that failed
    await module_stage.strike()
