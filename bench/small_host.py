"""The memory of all the bot's processes on two cores: 30 players, hints and four reviews.

    python -m bench.small_host

Linux only. Pages that processes share are counted once (PSS).
"""

import asyncio
import os
import re
from contextlib import suppress
from pathlib import Path

from bench.busy_coach import play_to_the_end, review
from bench.players import Player, at_leisure, deal_to, gather_players
from bench.stage import open_stage
from bench.targets import Targets
from tests.loopback.process import BotProcess

PLAYERS, REVIEWERS = 30, 4
MOST_MIB = 160


def pss_mib(bot: BotProcess) -> list[float]:
    sizes = []
    for pid in (bot.pid, *bot.children):
        with suppress(OSError):
            rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
            sizes += [int(kib) / 1024 for kib in re.findall(r"^Pss:\s*(\d+)", rollup, re.M)]
    return sizes


async def be_coached(player: Player) -> None:
    while await review(player) is None:  # noqa: ASYNC110 - as a player who is told to try again
        await asyncio.sleep(1)
    board = await player.person.slash("solitaire new")
    await player.person.press(board, "Hint").answer(60)


async def measure() -> int:
    async with open_stage(history=True) as stage:
        everyone = gather_players(stage.discord, PLAYERS + REVIEWERS)
        players, reviewers = everyone[:PLAYERS], everyone[PLAYERS:]
        bot = await stage.start_bot()
        readings = [pss_mib(bot)]
        await asyncio.gather(*map(play_to_the_end, reviewers))
        await deal_to(players)
        coaching = asyncio.gather(*map(be_coached, reviewers))
        playing = asyncio.create_task(at_leisure(players, coaching))
        while not playing.done():
            await asyncio.wait([playing], timeout=0.5)
            readings.append(pss_mib(bot))
        playing.result()
    peak = max(readings, key=sum)
    print(f"At the start: {sum(readings[0]):.0f} MiB")
    print("At the peak, by process:", ", ".join(f"{size:.0f}" for size in peak), "MiB")
    targets = Targets()
    targets.at_most("All processes", sum(peak), MOST_MIB, "{:.0f} MiB")
    return targets.exit_code


if __name__ == "__main__":
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    raise SystemExit(asyncio.run(measure()))
