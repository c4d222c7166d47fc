"""What a frame costs, against saving the same picture as a default RGB PNG.

    python -m bench.frame [--games N]

Every move of N recorded games is drawn, the games taking turns as players would. Each frame is
timed both ways, one straight after the other and in CPU time, so that a busy machine slows the
two alike.
"""

import argparse
import io
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import chain, zip_longest

import PIL
from PIL import Image

from render.board import draw_table, prepare
from tests.recorded import RECORDED, game_of
from tests.render.scenes import frames_of

TARGET_RATIO, TARGET_KIB = 15, 50

Sample = tuple[float, float]
"""Milliseconds and KiB."""


def save_default(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def timed(samples: list[Sample], make: Callable[[], bytes]) -> bytes:
    start = time.process_time()
    file = make()
    samples.append((1000 * (time.process_time() - start), len(file) / 1024))
    return file


def report(name: str, samples: list[Sample], baseline: list[Sample]) -> bool:
    """Prints a row of the table, and says whether it meets the target."""
    times, sizes = zip(*samples, strict=True)
    mean, slow = statistics.fmean(times), statistics.quantiles(times, n=100)[-1]
    ratio = statistics.fmean(ms for ms, _ in baseline) / mean
    print(
        f"{name:<18}{mean:8.2f}{slow:8.2f}{ratio:8.1f}x"
        f"{statistics.fmean(sizes):10.1f}{max(sizes):9.1f}"
    )
    return bool(ratio >= TARGET_RATIO and max(sizes) <= TARGET_KIB)


def main() -> int:
    parser = argparse.ArgumentParser(description="Times the picture of the table.")
    parser.add_argument("--games", type=int, default=10, choices=range(1, 81), metavar="1..80")
    games = [frames_of(game_of(game)) for game in RECORDED[: parser.parse_args().games]]
    frames = [frame for frame in chain.from_iterable(zip_longest(*games)) if frame]

    start = time.process_time()
    prepare()
    print(f"Pillow {PIL.__version__}; prepare() took {time.process_time() - start:.2f} s")

    in_play: list[Sample] = []
    default: list[Sample] = []
    for frame in frames:
        file = timed(in_play, partial(draw_table, frame))
        picture = Image.open(io.BytesIO(file)).convert("RGB")
        timed(default, partial(save_default, picture))

    print(f"{len(frames)} frames of {picture.width}x{picture.height} from {len(games)} games")
    print(f"{'':<18}{'mean ms':>8}{'p99 ms':>8}{'faster':>9}{'mean KiB':>10}{'max KiB':>9}")
    met = report("in play", in_play, default)
    report("default RGB PNG", default, default)
    print(f"Target, {TARGET_RATIO}x and {TARGET_KIB} KiB in play: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
