"""The bot as a process: checking its token, and running it from its settings to a clean exit."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

import aiohttp
import discord

from bot.chat.permissions import invite_link
from bot.core import metrics
from bot.core.logs import redact
from bot.core.settings import Settings, SettingsError
from bot.host import logins, upkeep
from bot.host.client import Oddeven
from bot.host.library_internals import configure_library
from render.board import prepare
from storage.backends.schema import is_postgres, open_database
from storage.backends.sqlite import Sqlite
from storage.database import UnavailableError
from storage.maintenance.claims import claiming
from storage.maintenance.rotation import refuse_if_lost

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 20
REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN: press Reset Token on the Developer Portal's Bot page, "
    "and put the new one in .env."
)
NO_BOT_SCOPE = (
    "Discord's own install link would add the commands but not the bot: on the Developer Portal's "
    "Installation page, add the `bot` scope to Guild Install."
)
_REFUSED_LOGINS = {
    4004: REJECTED_TOKEN,
    4010: "Discord rejected the shards: check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT, or remove it.",
}


class UnreachableError(Exception):
    """Discord can't be reached. Trying again later may work."""


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """A client that never connects to the gateway, and registers nothing.

    Raises `SettingsError` or `UnreachableError`.
    """
    token = settings.require_token()
    configure_library(settings)
    async with discord.Client(intents=discord.Intents(guilds=True), proxy=settings.proxy) as client:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await client.login(token)
        except discord.LoginFailure:
            raise SettingsError(REJECTED_TOKEN) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise _unreachable(error, settings) from error
        yield client


async def check_token(settings: Settings) -> str:
    """Says whose the token is, if its application is set up as the bot needs."""
    async with logged_in(settings) as client:
        application = client.application or await client.application_info()
    if _lacks_bot_scope(application):
        raise SettingsError(NO_BOT_SCOPE)
    if application.interactions_endpoint_url:
        raise SettingsError(
            "Discord would send every command elsewhere: clear the Interactions Endpoint URL on "
            "the Developer Portal's General Information page."
        )
    return f"Discord knows it as {application.name}. Invite it with {invite_link(application.id)}"


def _lacks_bot_scope(application: discord.AppInfo) -> bool:
    """False too where the install link is switched off, or is the host's own."""
    install = application.guild_integration_config
    link = install.oauth2_install_params if install else None
    return link is not None and not application.custom_install_url and "bot" not in link.scopes


def _unreachable(error: Exception, settings: Settings) -> UnreachableError:
    cause = str(error).partition("\n")[0][:200] or "no answer in time"
    suspects = "the proxy and the network" if settings.proxy else "the network"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        suspects = f"this machine's clock, and {suspects}"
    return UnreachableError(f"Can't reach Discord ({cause}): check {suspects}.")


def on_stop_signal() -> asyncio.Event:
    """An event that SIGINT and SIGTERM set."""
    stop = asyncio.Event()
    # Windows has no such handlers; there Ctrl+C cancels the main task, which also cleans up.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def run_bot(settings: Settings) -> None:
    """Returns after SIGINT or SIGTERM."""
    token, stop = settings.require_token(), on_stop_signal()
    # A Ctrl+C during the imports has cancelled this task: let that land before anything is open.
    await asyncio.sleep(0)
    configure_library(settings)
    prepare()
    if not is_postgres(settings.database_url):
        refuse_if_lost(Path(settings.database_url))
    async with AsyncExitStack() as stack:
        db = await open_database(settings.database_url)
        stack.push_async_callback(db.close)
        if isinstance(db, Sqlite):
            stack.enter_context(claiming(db.path.parent))
        client = await stack.enter_async_context(Oddeven(settings, db))
        if settings.metrics_port:
            _watch_queues(client)
            await stack.enter_async_context(
                metrics.serve_metrics(
                    settings.metrics_host, settings.metrics_port, partial(_health_problem, client)
                )
            )
        running = asyncio.create_task(_connect(client, token))
        stopping = asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        finally:
            await client.wind_down()
            running.cancel()
            stopping.cancel()
            await asyncio.gather(running, stopping, return_exceptions=True)
    log.info("Stopped")


async def _connect(client: Oddeven, token: str) -> None:
    try:
        await client.login(token)
        if client.application and _lacks_bot_scope(client.application):
            log.warning(NO_BOT_SCOPE)
        await logins.wait_to_start(client)
        await _serve(client)
    except discord.LoginFailure:
        raise SettingsError(REJECTED_TOKEN) from None
    except discord.ConnectionClosed as error:
        if what_to_do := _REFUSED_LOGINS.get(error.code):
            raise SettingsError(what_to_do) from None
        raise UnreachableError(f"Discord closed the connection ({error.code}).") from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise _unreachable(error, client.settings) from error


async def _serve(client: Oddeven) -> None:
    db = client.app.db
    if not isinstance(db, Sqlite):
        return await client.connect()
    backups = asyncio.create_task(upkeep.keep_backups(client.app, db))
    watch = asyncio.create_task(upkeep.watch_file(db))
    try:
        await client.connect()
    finally:
        backups.cancel()
        watch.cancel()


def _watch_queues(client: Oddeven) -> None:
    workers = client.app.workers
    metrics.QUEUE_DEPTH.labels("presses").set_function(lambda: client.dispatcher.at_work)
    metrics.QUEUE_DEPTH.labels("hints").set_function(lambda: workers.quick.jobs)
    metrics.QUEUE_DEPTH.labels("reviews").set_function(lambda: workers.slow.jobs)
    metrics.QUEUE_DEPTH.labels("posts").set_function(lambda: len(client.scheduler.updating))


async def _health_problem(client: Oddeven) -> str | None:
    shards = client.shards
    wanted = client.shard_ids or range(client.shard_count or 1)
    if any(number not in shards or shards[number].is_closed() for number in wanted):
        return "not connected to Discord"
    try:
        await client.app.db.probe()
    except UnavailableError as error:
        return f"the database is unavailable: {redact(str(error), client.settings)}"
    return None
