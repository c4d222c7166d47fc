"""``oddeven check``, ``backup``, ``restore`` and ``migrate-to``: for whoever hosts the bot."""

import argparse
import os
import time
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bot.cli.checkup import check
from bot.cli.exits import Commands, add_command, run_with_settings, whole_number
from bot.core.settings import Settings, TryLaterError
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

    summary = "test the settings, database, backups, font, workers and token, changing nothing"
    add_command(commands, "check", summary, check).add_argument(
        "--channel",
        type=partial(
            whole_number, 2**63 - 1, "right-click the channel, and choose Copy Channel ID"
        ),
        metavar="ID",
        help="also post, edit and delete a sample of every kind of message in this channel",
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
    contents, kept = await restoring.restore(options.file, database, int(time.time()))
    print(f"Restored {database} from {options.file} ({contents}).")
    if kept:
        print(f"What it replaced is kept for {backups.SAFETY_COPY_DAYS} days, as {kept}.")


async def _after_restore(options: argparse.Namespace, settings: Settings) -> None:
    await inspect(settings.database_url)
    async with connected(settings.database_url) as db:
        if not await db.tables():
            raise MaintenanceError("The database is empty: restore it first.")
        await restoring.settle(db, int(time.time()))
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
