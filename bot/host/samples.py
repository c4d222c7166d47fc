"""One message of every kind, made by the real handlers for a player in a scratch database."""

import tempfile
import time
from pathlib import Path

from bot.chat.rehearsal import Rehearsal
from bot.chat.replies import Reply
from bot.core.app import App
from bot.core.workers import Workers
from bot.host.features import FEATURES, OWN_DATA
from storage.backends.schema import open_database


async def make_samples() -> dict[str, Reply]:
    """Returns them by name. It takes a few seconds."""
    with tempfile.TemporaryDirectory() as folder:
        db, workers = await open_database(str(Path(folder) / "samples.db")), Workers(1)
        now = int(time.time())
        try:
            player = Rehearsal(App(db, workers, lambda: now, lambda: None, OWN_DATA))
            for feature in FEATURES:
                await feature.rehearse(player)
            return player.samples
        finally:
            workers.close()
            await db.close()
