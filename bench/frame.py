"""What the picture of the table costs."""

import io
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import chain, zip_longest

import PIL
from PIL import Image

from render.board import draw_table, prepare
from render.frame import Ending
from render.replay import draw_win
from tests.render.scenes import by_the_rule, forget_what_was_drawn

Sample = tuple[float, float]
"""Milliseconds and KiB."""


def frame(size: int = 100) -> None:
    """A frame's CPU time and size, against saving the same picture as a default RGB PNG.

    Every press of `size` games, played with Take and Leave by the taught rule, is drawn, with the
    games taking turns as players would. Each frame is timed both ways, one straight after the
    other, so that a busy machine slows the two alike. Each Finish is also drawn as its animation.
    """
    games = [by_the_rule(seed) for seed in range(size)]
    frames = [each for each in chain.from_iterable(zip_longest(*games)) if each]
    forget_what_was_drawn()
    prepare()
    drawn: list[Sample] = []
    saved: list[Sample] = []
    for each in frames:
        picture = Image.open(io.BytesIO(_timed(drawn, partial(draw_table, each)))).convert("RGB")
        _timed(saved, partial(_save, picture))

    wins: list[Sample] = []
    for *_, last in games:
        if last.ending is Ending.WON:
            _timed(wins, partial(draw_win, last))

    print(f"{len(frames)} frames of {picture.width}x{picture.height}, Pillow {PIL.__version__}")
    print(f"{'':<18}{'mean ms':>8}{'p99 ms':>8}{'faster':>9}{'mean KiB':>10}{'max KiB':>9}")
    baseline = statistics.fmean(ms for ms, _ in saved)
    for name, samples in (("drawn and encoded", drawn), ("default RGB PNG", saved)):
        times, sizes = zip(*samples, strict=True)
        mean, slow = statistics.fmean(times), statistics.quantiles(times, n=100)[-1]
        print(
            f"{name:<18}{mean:8.2f}{slow:8.2f}{baseline / mean:8.1f}x"
            f"{statistics.fmean(sizes):10.1f}{max(sizes):9.1f}"
        )
    if wins:
        times, sizes = zip(*wins, strict=True)
        print(
            f"{len(wins)} wins, animated: {statistics.fmean(times):.0f} ms and "
            f"{statistics.fmean(sizes):.0f} KiB, at most {max(times):.0f} and {max(sizes):.0f}"
        )


def _save(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _timed(samples: list[Sample], make: Callable[[], bytes]) -> bytes:
    start = time.process_time()
    file = make()
    samples.append((1000 * (time.process_time() - start), len(file) / 1024))
    return file


BENCHMARKS = (frame,)
TINY = {"frame": 1}
