"""A database file of each format, with real play in it, for the migrations to be tested on.

Before a new format is released, give whatever it adds some rows in `_play`, and then run

    .venv/bin/python -m tests.storage.snapshots

and commit the new file in tests/data/databases/. The files already there never change. 1.db has
those rows and columns of 2.db that its format can hold.
"""

import asyncio
import shutil
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.account import preferences, privacy
from bot.admin import actions, resetting
from bot.coach import looking_back
from bot.core.app import App, Visit
from bot.core.refusals import Question
from bot.core.tables import Aid
from bot.core.workers import Workers
from bot.daily import days, entry
from bot.host import rivals
from bot.host.features import OWN_DATA
from bot.play import dealing, moves, sharing
from bot.practice import puzzles
from bot.race import opening, standings
from bot.relay import playing
from oddeven.choices import Choice
from oddeven.notation import read_record, write_deal
from storage import activity, games, outages, posts, role_grants, servers
from storage.backends.schema import MIGRATIONS, format_version, open_database
from storage.maintenance import backups
from storage.maintenance.files import tables
from storage.role_grants import Grant, Holder, Purpose
from tests.recorded import LOST, WON

FOLDER = Path(__file__).parents[1] / "data" / "databases"
LATEST = len(MIGRATIONS)
FORMATS = sorted(int(file.stem) for file in FOLDER.glob("*.db"))
"""Those that have a snapshot. The latest needs none until it is released."""

SERVER = 1_100_000_000_000_000_001
ANN, BOB, CAI, DEE = (
    Visit(1_200_000_000_000_000_000 + number, name, SERVER, is_admin=True)
    for number, name in enumerate(("Ann", "Bob", "蔡 🃏 O'Neil", "Dee"))
)
BOBS_MOVES = 40
"""Ann has won `WON`. Bob has lost `LOST`, and is this far into `WON`."""
NOW = 1_790_000_000
REWRITTEN = {
    "games": {"helped"},
    "players": {"pace", "slow_game"},
    "learners": {"course_step", "deviation"},
    "relays": {"findings"},
    "members": {"forgiven_days", "days_in_a_row"},
    "servers": {
        "post_problem",
        "post_due_at",
        "post_rests_until",
        "post_failures",
        "ping_role_is_own",
        "champion_role_is_own",
    },
    "races": {"channel_id", "message_id", "is_out_of_reach", "due_at", "rests_until"},
    "admin_actions": {"action"},
}
"""The columns that a migration rewrites on purpose. Each feature's tests say to what."""


def copy_snapshot(version, to):
    """A copy, because merely opening a database may write to it."""
    Path(to).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(FOLDER / f"{min(version, FORMATS[-1])}.db", to)
    if version not in FORMATS:
        _upgrade(to)
    return Path(to)


def _upgrade(path):
    async def open_and_close():
        await (await open_database(str(path))).close()

    with ThreadPoolExecutor() as thread:  # the caller's may have an event loop already
        thread.submit(asyncio.run, open_and_close()).result()
    Path(f"{path}.v{FORMATS[-1]}.bak").unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def rows_in(path):
    """Every table's rows, as dictionaries, in the order that the tables were made."""
    with closing(sqlite3.connect(path)) as connection:
        names = tables(connection)
        connection.row_factory = sqlite3.Row
        return {
            name: [dict(row) for row in connection.execute(f"SELECT * FROM {name}")]
            for name in names
        }


def players_and_moves(path):
    """Returns what a restore must bring back as it was, whatever the backup's format."""
    rows = rows_in(path)
    players = [
        (row["user_id"], row["games_begun"], row["deck"])
        for row in rows["players"]
        if row["games_begun"]
    ]
    return sorted(players), sorted((row["id"], row["deal"], row["steps"]) for row in rows["games"])


async def assert_holds(db, expected):
    """`db` has exactly these rows, whatever columns and tables it has besides."""
    is_upgraded = 0 < len(expected.get("migrations", ())) < await format_version(db)
    for name, rows in expected.items():
        if name != "migrations" and not (is_upgraded and name in ("reviews", "next_deals")):
            skipped = REWRITTEN.get(name, ()) if is_upgraded else ()
            columns = [column for column in rows[0] if column not in skipped] if rows else ["*"]
            found = await db.run(f"SELECT {', '.join(columns)} FROM {name}")
            wanted = [tuple(row[column] for column in columns) for row in rows]
            assert sorted(map(tuple, found), key=repr) == sorted(wanted, key=repr), name


async def _confirmed(action, *arguments):
    try:
        await action(*arguments, None)
    except Question as question:
        await action(*arguments, question.consent)


async def _play_through(app, visit, game, count=None):
    await dealing.chosen(app, visit, await dealing.code_for(app, write_deal(game.deal)), None)
    for move in game.moves[:count]:
        await moves.command(app, visit, move)


async def _unwatched(what):
    pass


async def _play(db, workers):
    now = NOW - 24 * 3600
    app = App(db, workers=workers, now=lambda: now, wake_keeper=lambda: None, own_data=OWN_DATA)
    await actions.setup(app, ANN, 42, "Europe/Paris")
    await servers.set_holding_commands(db, SERVER, True)
    await servers.begin_greeting(db, now)
    await _play_through(app, ANN, WON)
    await sharing.share(app, ANN, (await games.current(db, ANN.user_id)).id)
    await _play_through(app, BOB, LOST)
    await looking_back.review(app, BOB, None, _unwatched)
    await _play_through(app, BOB, WON, BOBS_MOVES)
    await preferences.choose(app, ANN, "by_hand", "off")
    puzzle = (await puzzles.current(app, ANN)).stored
    await puzzles.press(app, ANN, puzzle.id, puzzle.revision, Aid.ANSWER)
    await servers.set_role(db, SERVER, Purpose.PING, 77)
    await role_grants.record(db, SERVER, Purpose.PING, Holder(77, BOB.user_id), Grant.MADE)
    await outages.mark_alive(db, 1, 0, now)

    today = await days.open_today(app, SERVER)
    await posts.about_to_send(db, SERVER, today.id, 42, now)
    await posts.sent(db, today.id, 4242)
    await entry.enter(app, CAI)
    ((deal, line),) = await db.run("SELECT deal, winning_line FROM dailies")
    for move in read_record(f"deal: {deal} moves: {line}").moves:
        await moves.command(app, CAI, move)
    assert (await games.current(db, CAI.user_id)).game.table.score == 104

    now = NOW
    for visit in (CAI, DEE):
        await entry.enter(app, visit)
        await moves.command(app, visit, Choice.LEAVE)
    race_id = await opening.open_race(app, CAI, _unwatched)
    await rivals.run_the_race(app, SERVER, race_id, rivals=1)
    await _confirmed(standings.end_early, app, CAI, race_id)
    await activity.note(db, SERVER, CAI.user_id, now)
    relay = await playing.bring(app, BOB, partial(_unwatched, None))
    await playing.press(app, BOB, relay.id, relay.revision, Choice.TAKE)
    await _confirmed(privacy.erase, app, DEE)
    await resetting.set_excluded(app, ANN, BOB.user_id, True)
    await outages.mark_alive(db, 1, 0, now)
    await days.deal_ahead(app)


async def _main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "oddeven.db"
        db = await open_database(str(path))
        workers = Workers()
        try:
            await _play(db, workers)
        finally:
            workers.close()
            await db.close()
        print(backups.back_up(path, FOLDER / f"{LATEST}.db"))


if __name__ == "__main__":
    asyncio.run(_main())
