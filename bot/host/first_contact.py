"""Logging in to Discord, and saying in one sentence why that failed."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord

from bot.chat.permissions import invite_link
from bot.core.settings import Settings, SettingsError, TryLaterError
from bot.host.library_internals import configure_library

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
        with naming_the_cause(settings):
            await asyncio.wait_for(client.login(token), PATIENCE_SECONDS)
        yield client


async def check_token(settings: Settings) -> str:
    """Names the token's application. Raises `SettingsError` if that is set up wrongly."""
    async with logged_in(settings) as client:
        application = client.application or await client.application_info()
    if lacks_bot_scope(application):
        raise SettingsError(NO_BOT_SCOPE)
    if application.interactions_endpoint_url:
        raise SettingsError(
            "Discord would send every command elsewhere: clear the Interactions Endpoint URL on "
            "the Developer Portal's General Information page."
        )
    return f"Discord knows it as {application.name}. Invite it with {invite_link(application.id)}"


def lacks_bot_scope(application: discord.AppInfo) -> bool:
    """An install link that is switched off, or is the host's own, lacks nothing."""
    install = application.guild_integration_config
    link = install.oauth2_install_params if install else None
    return link is not None and not application.custom_install_url and "bot" not in link.scopes


@contextmanager
def naming_the_cause(settings: Settings) -> Iterator[None]:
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
        raise _outage(error, settings) from error
    except discord.RateLimited as error:
        raise TryLaterError("Discord is limiting the bot's requests.", error.retry_after) from error


def _outage(error: Exception, settings: Settings) -> TryLaterError:
    answer = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
    asked = (
        answer.response.headers.get("Retry-After", "")
        if isinstance(answer, discord.HTTPException)
        else ""
    )
    seconds = int(asked) if asked.isdecimal() else 0
    return TryLaterError(_cause(error, answer, seconds, settings), seconds)


def _cause(error: Exception, answer: BaseException | None, seconds: int, settings: Settings) -> str:
    if isinstance(answer, discord.HTTPException) and answer.code:
        return f"Discord refused a request ({answer.code}: {' '.join(answer.text.split())})."
    # Discord's own refusals have a code, and discord.py waits out its rate limits.
    if isinstance(answer, discord.HTTPException) and answer.status in (403, 429):
        return (
            f"Cloudflare, in front of Discord, has banned this address (HTTP {answer.status}), "
            "perhaps because of others who share it: use another address, or wait "
            + (f"{seconds} s." if seconds else "and try again.")
        )
    cause = str(error).partition("\n")[0][:200] or "no answer in time"
    suspects = "the proxy and the network" if settings.proxy else "the network"
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        suspects = f"this machine's clock, and {suspects}"
        if sys.platform == "darwin":
            suspects = f"that you have run Python's Install Certificates.command, {suspects}"
    return f"Can't reach Discord ({cause}): check {suspects}."
