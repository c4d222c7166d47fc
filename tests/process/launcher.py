"""`oddeven run`, in a world that a test can tamper with: `python -m tests.process.launcher`.

The product has no hooks for this. The launcher wraps what the product stands on, and obeys the
files that tampering.py puts in its working directory.
"""

import shutil
import sqlite3
import time
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

CLOCK = "clock"
DRAWING_STALLS = "drawing-stalls"
DRAWING_FAILS = "drawing-fails"
DATABASE_STALLS = "database-stalls"
JOINING_STALLS = "joining-stalls"
REVIEWS_STALL = "reviews-stall"
LAUNCHES = "launches"
BUSY = "busy"
"""A folder that holds a file for each piece of background work that is under way."""


def _wait_while(switch):
    while Path(switch).exists():
        Path(f"{switch}.reached").touch()
        time.sleep(0.02)


def _shift_the_clock():
    import discord

    def utcnow():
        shift = float(Path(CLOCK).read_text()) if Path(CLOCK).exists() else 0
        return datetime.fromtimestamp(time.time() + shift, UTC)

    discord.utils.utcnow = utcnow


def _seed_the_deals():
    """Each launch in a folder has its own seed, so that a restart repeats no deal."""
    from tests.seeding import seed_deals

    with Path(LAUNCHES).open("ab") as launches:
        launches.write(b".")
        seed_deals(launches.tell())


def _hurry_the_logins():
    """discord.py waits 5 s before a second login, and 2 s after each for further servers."""
    import discord

    begin = discord.Client.__init__

    def begin_in_a_hurry(client, **options):
        begin(client, guild_ready_timeout=0.2, **options)

    async def log_in_at_once(client, shard_id, *, initial=False):
        pass

    discord.Client.__init__ = begin_in_a_hurry
    discord.Client.before_identify_hook = log_in_at_once


def _tamper_with_drawing():
    from render import board

    draw = board.draw_table

    def draw_if_allowed(frame):
        _wait_while(DRAWING_STALLS)
        if Path(DRAWING_FAILS).exists():
            raise RuntimeError("the launcher broke the brush")
        return draw(frame)

    board.draw_table = draw_if_allowed


def _tamper_with_the_database():
    """The stall is on the connection's own thread, as a slow disk's would be."""
    connect = sqlite3.connect

    def before_each(sql):
        if not sql.lstrip().startswith("SELECT"):
            _wait_while(DATABASE_STALLS)
        if "left_at = NULL" in sql:
            _wait_while(JOINING_STALLS)

    def connect_and_watch(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(before_each)
        return connection

    sqlite3.connect = connect_and_watch


def _tamper_with_reviews():
    from oddeven.review import Review

    think = Review.advance

    def advance(review):  # pickled by this name
        _wait_while(REVIEWS_STALL)
        return think(review)

    advance.__module__, advance.__qualname__ = think.__module__, think.__qualname__
    Review.advance = advance


def _show_background_work():
    from bot.chat.keeper import Keeper
    from bot.host import client

    shutil.rmtree(BUSY, ignore_errors=True)
    Path(BUSY).mkdir()

    def shown(work):
        def begin(*arguments):  # not a coroutine, so that the sign is up before a task starts
            sign = Path(BUSY, uuid4().hex)
            sign.touch()
            return finish(sign, arguments)

        async def finish(sign, arguments):
            try:
                return await work(*arguments)
            finally:
                sign.unlink(missing_ok=True)

        return begin

    Keeper._start_what_is_due = shown(Keeper._start_what_is_due)
    Keeper._turn = shown(Keeper._turn)
    client.log_failure_of = shown(client.log_failure_of)


if __name__ == "__main__":
    _shift_the_clock()
    _seed_the_deals()
    _hurry_the_logins()
    _tamper_with_drawing()
    _tamper_with_the_database()
    _tamper_with_reviews()
    _show_background_work()
    from bot.cli import main

    main(["run"])
elif __name__ == "__mp_main__":  # a worker
    _tamper_with_reviews()
