"""One whole press, against only saving our picture at 1100x700 as a default RGB PNG.

    python -m bench.latency [--database URL] [--rounds N]

Each round has presses one at a time, then presses from 50 players flat out, then the saving.

Our canvas is smaller than 1100x700, and smooth scaling would add colours that slow the baseline.
So the picture is enlarged in the two ways that add none, with a margin of flat felt and by
repeating pixels, and the faster to save is the baseline. It is timed in CPU time, and the presses
by the clock, so a busy machine counts only against the presses.
"""

import argparse
import asyncio
import io
import statistics
import time
from collections.abc import Callable

from PIL import Image

from bench.frame import save_default
from bench.players import Press, deal_to, flat_out, gather_players
from bench.stage import add_database_option, open_stage
from bench.targets import Targets, latencies, mean_ms

SIZE = (1100, 700)
PLAYERS = 50
PRESSES_UNDER_LOAD = 15
SAVES_A_ROUND = 5
TARGET_ALONE, TARGET_UNDER_LOAD = 0.5, 4


def with_margin(picture: Image.Image) -> Image.Image:
    canvas = Image.new("RGB", SIZE, picture.getpixel((0, 0)))
    canvas.paste(picture)
    return canvas


def stretched(picture: Image.Image) -> Image.Image:
    return picture.resize(SIZE, Image.Resampling.NEAREST)


def ms_to_save(file: bytes, enlarge: Callable[[Image.Image], Image.Image]) -> float:
    picture = enlarge(Image.open(io.BytesIO(file)).convert("RGB"))
    start = time.process_time()
    save_default(picture)
    return 1000 * (time.process_time() - start)


async def measure(postgres_url: str | None, rounds: int) -> int:
    alone: list[Press] = []
    loaded: list[Press] = []
    seconds_loaded = 0.0
    saves: dict[Callable[[Image.Image], Image.Image], list[float]] = {
        with_margin: [],
        stretched: [],
    }
    async with open_stage(postgres_url) as stage:
        players = gather_players(stage.discord, PLAYERS)
        await stage.start_bot()
        await deal_to(players)
        for _ in range(rounds):
            alone += [await player.press() for player in players]
            presses, seconds = await flat_out(players, PRESSES_UNDER_LOAD)
            loaded += presses
            seconds_loaded += seconds
            for player in players[:SAVES_A_ROUND]:
                for enlarge, times in saves.items():
                    times.append(ms_to_save(player.board.files[0].data, enlarge))

    for enlarge, times in saves.items():
        print(f"Saving, {enlarge.__name__.replace('_', ' ')}: {statistics.fmean(times):.1f} ms")
    baseline, rate = min(map(statistics.fmean, saves.values())), len(loaded) / seconds_loaded
    print(f"Alone: mean {mean_ms(alone):.1f} ms; {latencies(alone)}")
    print(f"Under load: {rate:.0f} a second; {latencies(loaded)}")
    targets = Targets()
    targets.at_most("A press alone, against a save", mean_ms(alone) / baseline, TARGET_ALONE)
    targets.at_least(
        "Presses answered while Pillow saves one PNG",
        rate * baseline / 1000,
        TARGET_UNDER_LOAD,
        "{:.1f}",
    )
    return targets.exit_code


def main() -> int:
    parser = argparse.ArgumentParser(description="Times a whole press against saving a PNG.")
    add_database_option(parser)
    parser.add_argument("--rounds", type=int, default=16)
    options = parser.parse_args()
    return asyncio.run(measure(options.database, options.rounds))


if __name__ == "__main__":
    raise SystemExit(main())
