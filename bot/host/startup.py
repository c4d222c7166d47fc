"""The bot as a process: checking its token, and running it from its settings to a clean exit."""

import asyncio
import logging
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path

import aiohttp
import discord

from bot.chat.permissions import invite_link
from bot.core import metrics
from bot.core.logs import redact
from bot.core.settings import Settings, SettingsError, TryLaterError
from bot.host import logins, upkeep
from bot.host.client import Oddeven
from bot.host.library_internals import configure_library
from render.board import prepare
from storage.backends.disks import refuse_if_deploys_erase
from storage.backends.schema import is_postgres, open_database
from storage.backends.sqlite import Sqlite
from storage.database import UnavailableError
from storage.maintenance.inspection import refuse_if_lost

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


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """Gives a client that never connects to the gateway, and registers nothing.

    Raises `SettingsError` or `TryLaterError`.
    """
    token = settings.require_login()
    configure_library(settings)
    async with discord.Client(intents=discord.Intents(guilds=True), proxy=settings.proxy) as client:
        with _naming_the_cause(settings):
            await asyncio.wait_for(client.login(token), PATIENCE_SECONDS)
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
    """An install link that is switched off, or is the host's own, lacks nothing."""
    install = application.guild_integration_config
    link = install.oauth2_install_params if install else None
    return link is not None and not application.custom_install_url and "bot" not in link.scopes


@contextmanager
def _naming_the_cause(settings: Settings) -> Iterator[None]:
    """Turns a failure to start talking to Discord into one sentence."""
    try:
        yield
    except discord.LoginFailure:
        raise SettingsError(REJECTED_TOKEN) from None
    except discord.ConnectionClosed as error:
        if what_to_do := _REFUSED_LOGINS.get(error.code):
            raise SettingsError(what_to_do) from None
        raise TryLaterError(f"Discord closed the connection ({error.code}).") from error
    except discord.app_commands.CommandSyncFailure as error:
        raise SettingsError(
            f"Discord refused the commands ({' '.join(str(error).split())}): "
            "upgrade Oddeven, or report this as a bug."
        ) from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise TryLaterError(_outage(error, settings)) from error


def _outage(error: Exception, settings: Settings) -> str:
    answer = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
    if isinstance(answer, discord.HTTPException) and answer.code:
        return f"Discord refused a request ({answer.code}: {' '.join(answer.text.split())})."
    # Discord's own refusals have a code, and discord.py waits out its rate limits.
    if isinstance(answer, discord.HTTPException) and answer.status in (403, 429):
        seconds = answer.response.headers.get("Retry-After", "")
        return (
            f"Cloudflare, in front of Discord, has banned this address (HTTP {answer.status}), "
            "perhaps because of others who share it: use another address, or wait "
            + (f"{seconds} s." if seconds.isdecimal() else "and try again.")
        )
    cause = str(error).partition("\n")[0][:200] or "no answer in time"
    suspects = "the proxy and the network" if settings.proxy else "the network"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        suspects = f"this machine's clock, and {suspects}"
        if sys.platform == "darwin":
            suspects = f"that you have run Python's Install Certificates.command, {suspects}"
    return f"Can't reach Discord ({cause}): check {suspects}."


def on_stop_signal() -> asyncio.Event:
    """Returns an event that SIGINT and SIGTERM set."""
    stop = asyncio.Event()
    # Windows has no such handlers; there Ctrl+C cancels the main task, which also cleans up.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def run_bot(settings: Settings) -> None:
    """Runs the bot until SIGINT or SIGTERM."""
    token, stop = settings.require_login(), on_stop_signal()
    # A Ctrl+C during the imports has cancelled this task: let that land before anything is open.
    await asyncio.sleep(0)
    configure_library(settings)
    prepare()
    if not is_postgres(settings.database_url):
        refuse_if_deploys_erase(Path(settings.database_url))
        refuse_if_lost(Path(settings.database_url))
    async with AsyncExitStack() as stack:
        db = await open_database(settings.database_url)
        stack.push_async_callback(db.close)
        client = await stack.enter_async_context(Oddeven(settings, db))
        keeper = upkeep.FileKeeper(client.app, db) if isinstance(db, Sqlite) else None
        if keeper:
            stack.callback(asyncio.create_task(keeper.watch()).cancel)
        if settings.metrics_port:
            _watch_queues(client)
            health = partial(_health_problem, client, keeper)
            await stack.enter_async_context(
                metrics.serve_metrics(settings.metrics_host, settings.metrics_port, health)
            )
        running = asyncio.create_task(_connect(client, token, keeper))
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


async def _connect(client: Oddeven, token: str, keeper: upkeep.FileKeeper | None) -> None:
    with _naming_the_cause(client.settings), ExitStack() as stack:
        await client.login(token)
        if client.application and _lacks_bot_scope(client.application):
            log.warning(NO_BOT_SCOPE)
        await logins.wait_to_start(client)
        if keeper:  # only now does the clock go by Discord's
            stack.callback(asyncio.create_task(keeper.keep_backups()).cancel)
        await client.connect()


def _watch_queues(client: Oddeven) -> None:
    workers = client.app.workers
    metrics.QUEUE_DEPTH.labels("presses").set_function(lambda: client.dispatcher.at_work)
    metrics.QUEUE_DEPTH.labels("hints").set_function(lambda: workers.quick.jobs)
    metrics.QUEUE_DEPTH.labels("reviews").set_function(lambda: workers.slow.jobs)
    metrics.QUEUE_DEPTH.labels("posts").set_function(lambda: len(client.scheduler.updating))


async def _health_problem(client: Oddeven, keeper: upkeep.FileKeeper | None) -> str | None:
    shards = client.shards
    wanted = client.shard_ids or range(client.shard_count or 1)
    if any(number not in shards or shards[number].is_closed() for number in wanted):
        return "not connected to Discord"
    try:
        await client.app.db.probe()
    except UnavailableError as error:
        return f"the database is unavailable: {redact(str(error), client.settings)}"
    if keeper and keeper.backup_problem:
        return f"the daily backup failed: {keeper.backup_problem}"
    return None
