"""The bot's real process, a loopback Discord and a database, and what Linux says of the process."""

import asyncio
import gc
import os
import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from storage.backends.schema import connect
from tests.loopback import Loopback, until
from tests.loopback.process import BotProcess

ROOT = Path(__file__).parents[1]
PATIENCE = 600
"""Seconds. A late answer is a figure to report, and not the end of the run."""


@dataclass(frozen=True)
class Stage:
    discord: Loopback
    database_url: str

    async def start_bot(self, **settings: object) -> BotProcess:
        """Returns once the bot has done all that it does on starting."""
        bot = self.discord.bot(DATABASE_URL=self.database_url, PRESS_LIMIT=0, **settings)
        await bot.start(PATIENCE)
        await until(lambda: "Ready as" in bot.log, PATIENCE)
        return bot


@asynccontextmanager
async def open_stage(postgres_url: str = "", *, remembers: bool = False) -> AsyncIterator[Stage]:
    """The database is empty. A Discord that `remembers` keeps every request and message."""
    # A full collection in this process would be timed as a slow answer from the bot's.
    gc.set_threshold(700, 10, 2**30)
    database = _scratch_schema(postgres_url) if postgres_url else _scratch_file()
    async with database as url, Loopback(history=remembers, log=remembers) as discord:
        discord.ack_window = PATIENCE
        yield Stage(discord, url)


def cpu_seconds(*pids: int) -> float:
    """The CPU time of these processes, and of their children that have ended."""
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")


async def come_to_rest(bot: BotProcess) -> None:
    """Returns once neither the bot nor a worker is using the CPU."""
    before = None
    while before != (before := cpu_seconds(bot.pid, *bot.children)):  # noqa: ASYNC110
        await asyncio.sleep(0.3)


def mib(pid: int, file: str, field: str) -> float:
    """A memory figure from /proc, or 0 for a process that has just ended."""
    with suppress(OSError):
        text = Path(f"/proc/{pid}/{file}").read_text()
        return sum(map(int, re.findall(rf"^{field}:\s*(\d+)", text, re.MULTILINE))) / 1024
    return 0


@asynccontextmanager
async def _scratch_file() -> AsyncIterator[str]:
    # The system's temporary folder may be in memory, where a commit costs nothing.
    (ROOT / "data").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=ROOT / "data") as folder:
        yield str(Path(folder, "oddeven.db"))


@asynccontextmanager
async def _scratch_schema(url: str) -> AsyncIterator[str]:
    schema, server = f"bench_{uuid4().hex}", await connect(url)
    await server.run(f"CREATE SCHEMA {schema}")
    try:
        yield f"{url}{'&' if '?' in url else '?'}search_path={schema}"
    finally:
        await server.run(f"DROP SCHEMA {schema} CASCADE")
        await server.close()
