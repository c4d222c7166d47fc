"""The bot as a process: checking its token, and running it from its settings to a clean exit."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress
from functools import partial

import aiohttp
import discord

from bot import metrics
from bot.chat.client import Oddeven
from bot.chat.daily_post.permissions import invite_link
from bot.chat.library_internals import configure_library
from bot.settings import Settings, SettingsError
from render.board import prepare
from storage.backends.schema import open_database
from storage.database import UnavailableError

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 20
REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN: press Reset Token on the Developer Portal's Bot page, "
    "and put the new one in .env."
)
_REFUSED_LOGINS = {
    4004: REJECTED_TOKEN,
    4010: "Discord rejected the shards: check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards: raise SHARD_COUNT, or remove it.",
}


class UnreachableError(Exception):
    """Discord can't be reached. Trying again later may work."""


async def check_token(settings: Settings) -> str:
    """Says whose the token is, without logging in to the gateway or registering anything.

    Raises `SettingsError` or `UnreachableError`.
    """
    token = settings.require_token()
    configure_library(settings)
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            discord.Client(intents=discord.Intents(guilds=True)) as client,
        ):
            await client.login(token)
            application = client.application or await client.application_info()
    except discord.LoginFailure:
        raise SettingsError(REJECTED_TOKEN) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        cause = str(error).partition("\n")[0][:200] or "no answer in time"
        raise UnreachableError(f"Can't reach Discord ({cause}): check the network.") from error
    if application.interactions_endpoint_url:
        raise SettingsError(
            "Discord would send every command elsewhere: clear the Interactions Endpoint URL on "
            "the Developer Portal's General Information page."
        )
    return f"Discord knows it as {application.name}. Invite it with {invite_link(application.id)}"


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
    async with AsyncExitStack() as stack:
        db = await open_database(settings.database_url)
        stack.push_async_callback(db.close)
        client = await stack.enter_async_context(Oddeven(settings, db))
        if settings.metrics_port:
            _watch_queues(client)
            await stack.enter_async_context(
                metrics.serve_metrics(
                    settings.metrics_host, settings.metrics_port, partial(_ailment, client)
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
        await client.start(token)
    except discord.LoginFailure:
        raise SettingsError(REJECTED_TOKEN) from None
    except discord.ConnectionClosed as error:
        if cure := _REFUSED_LOGINS.get(error.code):
            raise SettingsError(cure) from None
        raise UnreachableError(f"Discord closed the connection ({error.code}).") from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise UnreachableError(f"Can't reach Discord ({error}): check the network.") from error


def _watch_queues(client: Oddeven) -> None:
    workers = client.app.workers
    metrics.QUEUE_DEPTH.labels("presses").set_function(lambda: client.dispatcher.at_work)
    metrics.QUEUE_DEPTH.labels("hints").set_function(lambda: workers.quick.jobs)
    metrics.QUEUE_DEPTH.labels("reviews").set_function(lambda: workers.slow.jobs)
    metrics.QUEUE_DEPTH.labels("posts").set_function(lambda: len(client.scheduler.updating))


async def _ailment(client: Oddeven) -> str | None:
    if not client.shards or any(shard.is_closed() for shard in client.shards.values()):
        return "not connected to Discord"
    try:
        await client.app.db.tables()
    except UnavailableError:
        return "the database is unavailable"
    return None
