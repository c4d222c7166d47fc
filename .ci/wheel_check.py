"""Run by an installed wheel's Python: the command and all its data files are in it."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

from oddeven.cards import DECK
from oddeven.notation import write_deal
from render import catalogues
from storage.backends import schema


async def open_a_database() -> None:
    database = await schema.open_database("wheel.db")
    tables = await database.tables()
    await database.close()
    assert {"games", "dailies"} <= tables, tables


assert Path(schema.__file__).is_relative_to(sys.prefix), f"{schema.__file__} is not the wheel's"
assert DECK[0].code.startswith("A")
assert "ja" in catalogues.sources()
assert all(catalogues.compiled_path(source).exists() for source in catalogues.sources().values())

command = [Path(sys.executable).with_name("oddeven"), "replay", "-", "--json", "--png", "table.png"]
record = f"deal: {write_deal(tuple(DECK) * 2)}\nmoves: 1"
table = json.loads(subprocess.check_output(command, input=record, text=True))
assert (table["score"], table["stock"]) == (1, 94), table
assert Path("table.png").read_bytes().startswith(b"\x89PNG")

asyncio.run(open_a_database())
print("The wheel played a move, drew the table and made a database.")
