"""Looking into the bot's SQLite file from outside, as another program would."""

import sqlite3
from contextlib import closing


def connect(path):
    return closing(sqlite3.connect(path, timeout=30, isolation_level=None))


def query(path, sql, *values):
    with connect(path) as db:
        return db.execute(sql, values).fetchall()


def revision_of(path, person):
    """Of the person's current game."""
    sql = "SELECT revision FROM games WHERE user_id = ? AND is_current = 1"
    ((revision,),) = query(path, sql, person.id)
    return revision
