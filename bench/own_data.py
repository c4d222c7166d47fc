"""Downloading and deleting a very long history, while others play.

python -m bench.own_data [--games 100000] [--database URL]
"""

import argparse
import asyncio
import json
import re
import time
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from bench.players import at_leisure, deal_to, gather_players
from bench.stage import add_database_option, open_stage
from bench.targets import Targets, latencies
from storage.backends.schema import open_database
from tests.bot.long_history import add_games
from tests.loopback import until

PLAYERS = 20
LONGEST_MS = 250
MIB = 2**20


def peak_mib(pid: int) -> float:
    (kib,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kib) / 1024


def games_in(data: bytes) -> int:
    if data.startswith(b"PK"):
        archive = ZipFile(BytesIO(data))
        data = archive.read(archive.namelist()[0])
    return len(json.loads(data).get("games", []))


async def measure(games: int, url: str | None) -> int:
    targets = Targets()
    async with open_stage(url, history=True) as stage:
        players, ann = gather_players(stage.discord, PLAYERS), stage.discord.person()
        db = await open_database(stage.database_url)
        await add_games(db, ann.id, games)
        await db.close()
        bot = await stage.start_bot(BACKUPS=0)
        await deal_to(players)
        print(f"Beforehand: {latencies(await at_leisure(players, asyncio.sleep(10)))}")
        page, before = await ann.slash("solitaire privacy"), peak_mib(bot.pid)

        began, press = time.monotonic(), ann.press(page, "Download my data")
        done = until(lambda: press.answers and "Everything" in press.answers[-1].text, 600)
        downloading = await at_leisure(players, done)
        files = [answer.files[0].data for answer in press.answers]
        print(
            f"{len(files)} files, {sum(map(len, files)) / MIB:.1f} MiB, in "
            f"{time.monotonic() - began:.0f} s; peak memory {before:.0f} MiB before, "
            f"{peak_mib(bot.pid):.0f} MiB after"
        )
        question = await ann.press(page, "Delete my data")
        deleting = await at_leisure(players, ann.press(question, "Confirm").answer(600))
    targets.at_least("Games that arrived", sum(map(games_in, files)), games, "{:,.0f}")
    for name, presses in (("download", downloading), ("deletion", deleting)):
        print(f"During the {name}: {latencies(presses)}")
        longest = 1000 * max(press.seconds for press in presses)
        targets.at_most(f"The longest press during the {name}", longest, LONGEST_MS, "{:.0f} ms")
    return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times presses during a large download.")
    parser.add_argument("--games", type=int, default=100_000)
    add_database_option(parser)
    options = parser.parse_args()
    return asyncio.run(measure(options.games, options.database))


if __name__ == "__main__":
    raise SystemExit(main())
