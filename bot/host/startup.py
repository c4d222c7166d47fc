"""The bot as a process: from its settings, through any outage, to a clean exit."""

import asyncio
import logging
import signal
import time
from contextlib import AsyncExitStack, ExitStack, suppress
from functools import partial
from pathlib import Path

from bot.core import metrics
from bot.core.logs import redact
from bot.core.settings import Settings, TryLaterError
from bot.host import housekeeping, logins
from bot.host.client import Oddeven
from bot.host.first_contact import NO_BOT_SCOPE, lacks_bot_scope, naming_the_cause
from bot.host.library_internals import configure_library
from render.board import prepare
from storage.backends.disks import refuse_if_deploys_erase
from storage.backends.schema import is_postgres, open_database
from storage.backends.sqlite import Sqlite
from storage.database import UnavailableError
from storage.maintenance.inspection import refuse_if_lost

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 2, 300
"""The seconds before another try at starting. Each failure in a row doubles them."""


def on_stop_signal() -> asyncio.Event:
    """Returns an event that SIGINT and SIGTERM set."""
    stop = asyncio.Event()
    # Windows has no such handlers; there Ctrl+C cancels the main task, which also cleans up.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def run_bot(settings: Settings) -> None:
    """Runs the bot until SIGINT or SIGTERM. It waits out Discord and the database."""
    token, stop = settings.require_login(), on_stop_signal()
    # A Ctrl+C during the imports has cancelled this task: let that land before anything is open.
    await asyncio.sleep(0)
    configure_library(settings)
    prepare()
    if not is_postgres(settings.database_url):
        refuse_if_deploys_erase(Path(settings.database_url))
        refuse_if_lost(Path(settings.database_url))
    running = asyncio.create_task(_keep_trying(settings, token))
    stopping = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped")


async def _keep_trying(settings: Settings, token: str) -> None:
    wait = FIRST_WAIT
    while True:
        began = time.monotonic()
        try:
            return await _run(settings, token)
        except TryLaterError as error:
            cause, asked = str(error), error.retry_after
        except UnavailableError as error:
            cause, asked = (
                f"Can't use the database ({error}): check DATABASE_URL, and that it is up.",
                0,
            )
        if time.monotonic() - began > LONGEST_WAIT:
            wait = FIRST_WAIT
        log.warning("%s Trying again in %d s.", cause, max(wait, asked))
        await asyncio.sleep(max(wait, asked))
        wait = min(2 * wait, LONGEST_WAIT)


async def _run(settings: Settings, token: str) -> None:
    """Runs until it fails or is cancelled, and then winds down while Discord is still connected."""
    async with AsyncExitStack() as stack:
        db = await open_database(settings.database_url)
        stack.push_async_callback(db.close)
        client = await stack.enter_async_context(Oddeven(settings, db))
        sqlite = housekeeping.SqliteCare(client.app, db) if isinstance(db, Sqlite) else None
        if sqlite:
            stack.callback(asyncio.create_task(sqlite.watch()).cancel)
        if settings.metrics_port:
            _watch_queues(client)
            health = partial(_health_problem, client, sqlite)
            await stack.enter_async_context(
                metrics.serve_metrics(settings.metrics_host, settings.metrics_port, health)
            )
        connection = asyncio.create_task(_connect(client, token, sqlite))
        try:
            await asyncio.shield(connection)
        finally:
            await client.wind_down()
            connection.cancel()
            await asyncio.gather(connection, return_exceptions=True)


async def _connect(client: Oddeven, token: str, sqlite: housekeeping.SqliteCare | None) -> None:
    with naming_the_cause(client.settings), ExitStack() as stack:
        await client.login(token)
        if client.application and lacks_bot_scope(client.application):
            log.warning(NO_BOT_SCOPE)
        await logins.wait_to_start(client)
        if sqlite:  # only now does the clock go by Discord's
            stack.callback(asyncio.create_task(sqlite.keep_backups()).cancel)
        await client.connect()


def _watch_queues(client: Oddeven) -> None:
    workers = client.app.workers
    metrics.QUEUE_DEPTH.labels("presses").set_function(lambda: client.dispatcher.at_work)
    metrics.QUEUE_DEPTH.labels("hints").set_function(lambda: workers.quick.jobs)
    metrics.QUEUE_DEPTH.labels("reviews").set_function(lambda: workers.slow.jobs)
    metrics.QUEUE_DEPTH.labels("posts").set_function(lambda: len(client.keeper.turns))


async def _health_problem(client: Oddeven, sqlite: housekeeping.SqliteCare | None) -> str | None:
    shards = client.shards
    wanted = client.shard_ids or range(client.shard_count or 1)
    if any(number not in shards or shards[number].is_closed() for number in wanted):
        return "not connected to Discord"
    try:
        await client.app.db.probe()
    except UnavailableError as error:
        return f"the database is unavailable: {redact(str(error), client.settings)}"
    if sqlite and sqlite.backup_problem:
        return f"the daily backup failed: {sqlite.backup_problem}"
    return None
