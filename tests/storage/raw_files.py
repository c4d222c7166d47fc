"""Reaching a SQLite file behind the bot's back."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from storage.maintenance.files import sidecar

CRASH = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.execute("PRAGMA journal_mode = WAL")
connection.execute("INSERT INTO players (user_id) VALUES (7)")
os._exit(0)
"""
DELETES_AN_OPEN_FILE = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows can't delete an open file"
)


def crash_after_a_write(path):
    subprocess.run([sys.executable, "-c", CRASH, path], check=True)
    assert sidecar(path, "-wal").stat().st_size


def sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return spoil
