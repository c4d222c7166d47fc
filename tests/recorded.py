"""80 games played through PySolFC's Odd and Even, with its view of the table along the way."""

import json
from pathlib import Path

from oddeven.notation import read_record

_LINES = (Path(__file__).parent / "data" / "pysolfc-games.jsonl").read_text().splitlines()
RECORDED = [json.loads(line) for line in _LINES]


def game_of(recorded):
    return read_record(f"deal: {recorded['deal']}\nmoves: {recorded['moves']}")


def _shortest(status):
    ended = (game for game in RECORDED if game["checkpoints"][-1]["status"] == status)
    return game_of(min(ended, key=lambda game: len(game["moves"])))


WON = _shortest("won")
LOST = _shortest("lost")
THROWN = game_of(RECORDED[40])
"""A loss by plain mistakes, which the coach reviews in a tenth of the time that LOST takes."""


def case(name):
    """A record of a game in which the coach or an aid once misled."""
    return read_record((Path(__file__).parent / "data" / "cases" / f"{name}.txt").read_text())
