"""``oddeven check``: whatever would keep the bot from starting, and how to fix it."""

import argparse
import asyncio
from collections.abc import Callable, Coroutine
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.cli.exits import BAD_SETTING, FAILURES, explain
from bot.core.settings import Settings, SettingsError, TryLaterError, load_settings
from bot.core.worker_process import WorkerDiedError
from bot.core.workers import BusyError, Workers
from oddeven.cards import shuffled_deal
from oddeven.game import Game
from oddeven.hints import hint
from storage.backends.schema import is_postgres
from storage.maintenance.inspection import inspect, inspect_backups

Part = Callable[[Settings], Coroutine[None, None, str]]


def check(options: argparse.Namespace) -> int:
    try:
        settings = load_settings()
    except SettingsError as error:
        print(f"FAIL  Settings: {error}")
        print("The rest is checked once the settings can be read.")
        return BAD_SETTING
    print("ok    Settings: all readable")
    parts: dict[str, Part] = {
        "Database": lambda settings: inspect(settings.database_url),
        "Backups": _backups,
        "Font": _font,
        "Workers": _workers,
        "Token": _token,
    }
    # The highest exit code wins: trying later won't help while a setting is bad.
    codes = {name: _report(name, part, settings) for name, part in parts.items()}
    if options.channel and not codes["Font"] and not codes["Token"]:
        codes["Channel"] = _report("Channel", partial(_channel, options.channel), settings)
    return max(codes.values())


def _report(name: str, part: Part, settings: Settings) -> int:
    try:
        finding, code = asyncio.run(part(settings)), 0
    except FAILURES as error:
        finding, code = explain(error, settings)
    print(f"{'FAIL' if code else 'ok':6}{name}: {finding}", flush=True)
    return code


async def _backups(settings: Settings) -> str:
    if is_postgres(settings.database_url):
        return "none are made of PostgreSQL: use pg_dump"
    return inspect_backups(Path(settings.database_url), settings.backups)


async def _font(settings: Settings) -> str:
    from render.board import prepare

    try:
        prepare()
    except OSError as error:
        raise SettingsError(f"Can't draw the cards ({error}): install Oddeven again.") from error
    return "the cards can be drawn"


async def _workers(settings: Settings) -> str:
    try:
        with closing(Workers(1)) as workers:
            await workers.quick.think(None, hint, Game(shuffled_deal()).table)
    except (OSError, WorkerDiedError, BusyError) as error:
        raise SettingsError(
            f"Can't get a hint from a worker process ({str(error) or 'it died'}): check this "
            "machine's limits on processes and memory."
        ) from error
    return "a worker process gave a hint"


async def _token(settings: Settings) -> str:
    from bot.host.first_contact import check_token

    return await check_token(settings)


async def _channel(channel_id: int, settings: Settings) -> str:
    from bot.host.channel_check import try_samples

    trials = []
    async for trial in try_samples(settings, channel_id):
        verdict = "FAIL" if trial.was_refused or trial.went_unanswered else "ok"
        print(f"{verdict:6}  {trial.name}: {', '.join(trial.steps)}", flush=True)
        trials.append(trial)
    if refused := sum(trial.was_refused for trial in trials):
        raise SettingsError(
            f"Discord refused {refused} of {len(trials)} kinds of message: check the bot's "
            "permissions there, and report any other reason as a bug."
        )
    if any(trial.went_unanswered for trial in trials):
        raise TryLaterError("Discord did not answer every request: a sample may still be there.")
    return f"Discord took all {len(trials)} kinds of message"
