"""The commands for whoever hosts the bot: running it, checking it, and moving its data."""

import argparse
import asyncio
import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bot.cli.checkup import check
from bot.cli.exits import BAD_SETTING, Commands, add_command, run_with_settings, whole_number
from bot.core.settings import Settings, TryLaterError, how_to_copy_id
from bot.games.endings import end_after_restore
from storage.backends.schema import connected, is_postgres
from storage.database import UnavailableError, UnusableError
from storage.maintenance import backups, restoring
from storage.maintenance.files import MaintenanceError
from storage.maintenance.inspection import inspect
from storage.maintenance.transfer import transfer

Tool = Callable[[argparse.Namespace, Settings], Coroutine[None, None, None]]


def add_commands(commands: Commands) -> None:
    def add(name: str, summary: str, tool: Tool) -> argparse.ArgumentParser:
        return add_command(commands, name, summary, lambda o: run_with_settings(partial(tool, o)))

    run = add_command(commands, "run", "run the bot", _run)
    run.add_argument(
        "--or-demo", action="store_true", help="run the demo instead if no token is configured"
    )
    run.set_defaults(runs_until_stopped=True, port=None, browser=True)
    demo = add_command(commands, "demo", "play the real bot in a browser, without a token", _demo)
    port = partial(whole_number, 65535, "a port is a number from 1 to 65535")
    demo.add_argument("--port", type=port, help="on loopback; any free one by default")
    demo.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the address"
    )
    demo.set_defaults(runs_until_stopped=True)
    summary = "test the settings, database, backups, font, workers and token, changing nothing"
    find_it = f"to find a channel's ID, {how_to_copy_id('Channel')}"
    add_command(commands, "check", summary, check).add_argument(
        "--channel",
        type=partial(whole_number, 2**63 - 1, find_it),
        nargs="?",
        const="",  # so that a missing ID gets the same advice as a wrong one
        metavar="ID",
        help=f"also post, edit and delete a sample of every kind of message there; {find_it}",
    )
    backup = add("backup", "copy the SQLite database, even while the bot runs", _backup)
    backup.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a new file, or a folder for a dated one; by default, backups/ beside the database",
    )
    backup.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    restore = add("restore", "put a backup in the place of the SQLite database", _restore)
    restore.add_argument("file", type=Path, metavar="FILE", help="a backup")
    add("after-restore", "after pg_restore, allow for what followed the dump", _after_restore)
    move = add("migrate-to", "copy the SQLite database into an empty PostgreSQL", _migrate_to)
    move.add_argument("url", metavar="URL", help="postgresql://user:password@host:port/database")


def _run(options: argparse.Namespace) -> int:
    is_demo = False

    async def work(settings: Settings) -> None:
        # SIGTERM is held back: amid an import, it can be lost or spoil the exit code.
        heard = []
        usual = signal.signal(signal.SIGTERM, lambda number, _: heard.append(number))
        from bot.host.startup import run_bot

        signal.signal(signal.SIGTERM, usual)
        if heard:
            raise KeyboardInterrupt
        nonlocal is_demo
        if not (is_demo := options.or_demo and not settings.token):
            await run_bot(settings)

    code = run_with_settings(work)
    if not is_demo:
        return code
    print("No DISCORD_TOKEN is configured, so this is the demo. docs/setup.md gets you a token.")
    return _demo(options)


def _demo(options: argparse.Namespace) -> int:
    logging.basicConfig(force=True)
    # On the handler, because `run --or-demo` has already given discord.py's logger a level.
    logging.root.handlers[0].setLevel(logging.ERROR)
    try:
        if options.port:  # the simulator would report a busy port with a traceback
            socket.create_server(("127.0.0.1", options.port)).close()
        from bot.host.demo import run_demo

        asyncio.run(run_demo(options.port, options.browser))
    except ModuleNotFoundError:
        what_to_do = 'run `uv run --extra demo oddeven demo`, or `pip install ".[demo]"`'
        print(f"The demo needs the demo extra: {what_to_do}.", file=sys.stderr)
        return BAD_SETTING
    except OSError as error:
        print(f"The demo can't start ({error}): try another --port.", file=sys.stderr)
        return BAD_SETTING
    return 0


async def _backup(options: argparse.Namespace, settings: Settings) -> None:
    database = _sqlite_file(settings, "back it up with `pg_dump --format=custom --file=FILE URL`")
    backup = _backup_name(options.file, database)
    contents = backups.back_up(database, backup, overwrite=options.overwrite)
    print(f"Backed up to {backup} ({contents}).")


async def _restore(options: argparse.Namespace, settings: Settings) -> None:
    database = _sqlite_file(
        settings,
        "restore it with `pg_restore --clean --if-exists --single-transaction --no-owner "
        "--dbname=URL FILE`, then run `oddeven after-restore`",
    )
    contents, kept = await restoring.restore(
        options.file, database, int(time.time()), end_after_restore
    )
    print(f"Restored {database} from {options.file} ({contents}).")
    if kept:
        print(f"What it replaced is kept for {backups.SAFETY_COPY_DAYS} days, as {kept}.")


async def _after_restore(options: argparse.Namespace, settings: Settings) -> None:
    await inspect(settings.database_url)
    async with connected(settings.database_url) as db:
        if not await db.tables():
            raise MaintenanceError("The database is empty: restore it first.")
        await restoring.reconcile(db, int(time.time()), end_after_restore)
    print("Open boards will bring themselves up to date, and attempts under way have ended.")


async def _migrate_to(options: argparse.Namespace, settings: Settings) -> None:
    source = _sqlite_file(settings, "set it to the SQLite file that is to be copied")
    if not is_postgres(options.url):
        raise MaintenanceError(
            "The target must be a URL: postgresql://user:password@host:port/database."
        )
    try:
        rows = await transfer(source, options.url)
    except UnavailableError as error:
        raise TryLaterError(
            f"Can't use the target ({error}): check its URL, and that the server is running."
        ) from error
    except UnusableError as error:
        raise MaintenanceError(str(error)) from error
    print(f"Copied and verified {sum(rows.values()):,} rows in {len(rows)} tables.")
    print("Now set DATABASE_URL to the target and start the bot.")
    print(
        f"{source} and its backups keep their data, whatever users delete from now on: "
        "remove them once the bot works."
    )


def _sqlite_file(settings: Settings, what_to_do: str) -> Path:
    if is_postgres(settings.database_url):
        raise MaintenanceError(f"DATABASE_URL names a PostgreSQL database: {what_to_do}.")
    return Path(settings.database_url).absolute()


def _backup_name(given: str | None, database: Path) -> Path:
    if given and not given.endswith(("/", os.sep)) and not os.path.isdir(given):
        return Path(given).absolute()
    folder = Path(given).absolute() if given else backups.folder_of(database)
    return folder / f"{database.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
