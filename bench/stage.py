"""Where the speed benchmarks run: the bot's real process, a loopback Discord and a database."""

import argparse
import gc
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from storage.backends.schema import connect
from tests.loopback import Loopback, until
from tests.loopback.process import BotProcess

# Not the system's temporary folder, which may be in memory, where a commit costs nothing.
_ON_DISK = Path(__file__).parents[1] / "data"


@dataclass(frozen=True)
class Stage:
    discord: Loopback
    database_url: str

    async def start_bot(self, **settings: object) -> BotProcess:
        """Returns once the bot has done all that it does on starting."""
        bot = self.discord.bot(DATABASE_URL=self.database_url, PRESS_LIMIT=0, **settings)
        await bot.start()
        await until(lambda: "Ready as" in bot.log, within=60)
        return bot


def add_database_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database",
        metavar="URL",
        help="a PostgreSQL server, on which a schema is made and then dropped; SQLite by default",
    )


@asynccontextmanager
async def open_stage(
    postgres_url: str | None = None, *, history: bool = False, log: bool = False
) -> AsyncIterator[Stage]:
    """An empty database, and a Discord with `Loopback`'s `history` and `log`."""
    # A full collection in this process would be timed as a slow answer from the bot's.
    gc.set_threshold(700, 10, 2**30)
    database = _scratch_schema(postgres_url) if postgres_url else _scratch_file()
    async with database as url, Loopback(history=history, log=log) as discord:
        discord.ack_window = 60  # a late answer is a figure to report, not the end of the run
        yield Stage(discord, url)


def cpu_seconds(bot: BotProcess) -> float:
    """Without the coach's workers'. Not a number where there is no /proc."""
    try:
        stat = Path(f"/proc/{bot.pid}/stat").read_text()
    except FileNotFoundError:
        return float("nan")
    ticks = map(int, stat.rpartition(")")[2].split()[11:13])
    return sum(ticks) / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def _scratch_file() -> AsyncIterator[str]:
    _ON_DISK.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=_ON_DISK) as folder:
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
