"""Animated GIFs: a whole game, and the cards going up at the end of one that is won."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PIL import GifImagePlugin, Image, ImageChops

from oddeven.changes import Change
from render.board import colours_of, lay_out
from render.frame import Frame

MAX_BYTES = 2 * 1024 * 1024

_RUNNING_MS, _SLOWEST_MS, _FASTEST_MS = 26_000, 600, 20
_FIRST_MS, _PAUSE_MS, _LAST_MS = 1000, 2500, 3000
_WIN_FRAMES, _WIN_MS = 16, 2600
_CLEAR = 255
"""A place that the palette leaves free, for pixels that stay as they were."""
_CLEAR_IF_SAME = [255] + [0] * 255
_KEEP_FRAME = 1


def draw_replay(frames: Sequence[Frame], pause_at: int | None = None) -> bytes:
    """`frames` as a GIF of about half a minute at most, which rests on the last and starts again.

    It also rests on the frame whose index is `pause_at`. Frames that would pass `MAX_BYTES`, as
    those of a long game by hand do, are thinned out evenly.
    """
    if not frames:
        raise ValueError("a replay needs at least one frame")
    while True:
        gif = bytearray()
        for part in _parts(frames, _durations(len(frames), pause_at), loops=True):
            gif += part
            if len(gif) > MAX_BYTES:
                break
        else:
            return bytes(gif)
        thinned = [*frames[:-1:2], frames[-1]]
        if pause_at is not None:
            paused, pause_at = frames[pause_at], (pause_at + 1) // 2
            if pause_at < len(thinned) - 1:
                thinned[pause_at] = paused
        frames = thinned


def draw_win(won: Frame) -> bytes:
    """The moves that led to `won`, played once, between two frames of the won table.

    The first is for clients that show only one, and is too brief to spoil the rest.
    """
    tables = won.change.tables[:-1]
    count = min(len(tables), _WIN_FRAMES)
    shown = (tables[len(tables) * number // count] for number in range(count))
    rising = [
        replace(won, table=table, change=Change(), highlights=False, is_finishing=True)
        for table in shown
    ]
    durations = [_FASTEST_MS, *[_WIN_MS // count // 10 * 10] * count, _LAST_MS]
    return b"".join(_parts([won, *rising, won], durations, loops=False))


def _parts(frames: Sequence[Frame], durations: Sequence[int], *, loops: bool) -> Iterator[bytes]:
    """The file, a frame at a time. Pillow's `save_all` would hold every frame in memory."""
    first_colours = colours_of(frames[0])
    last, last_colours = None, first_colours
    for frame, duration in zip(frames, durations, strict=True):
        picture, colours = lay_out(frame).image, colours_of(frame)
        if last is not None and colours == last_colours:
            patch, offset = _difference(last, picture)
        else:
            patch, offset = picture.copy(), (0, 0)
        patch.putpalette(colours.ljust(3 * 256, b"\0"))
        if last is None:
            yield from GifImagePlugin.getheader(patch, info={"loop": 0} if loops else {})[0]
        yield from GifImagePlugin.getdata(
            patch,
            offset,
            duration=duration,
            disposal=_KEEP_FRAME,
            transparency=_CLEAR,
            include_color_table=colours != first_colours,
        )
        last, last_colours = picture, colours
    yield b";"


def _durations(count: int, pause_at: int | None) -> list[int]:
    # GIF counts in hundredths of a second, and browsers slow down anything under two.
    each = max(_FASTEST_MS, min(_SLOWEST_MS, _RUNNING_MS // count // 10 * 10))
    durations = [each] * count
    durations[0] = _FIRST_MS
    if pause_at is not None:
        durations[pause_at] = _PAUSE_MS
    durations[-1] = _LAST_MS
    return durations


def _difference(old: Image.Image, new: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest patch that makes `new` of `old`, and where it goes."""
    changed = ImageChops.difference(old, new)
    bounds = changed.getbbox() or (0, 0, 1, 1)
    patch = new.crop(bounds)
    patch.paste(_CLEAR, mask=changed.crop(bounds).point(_CLEAR_IF_SAME, "1"))
    return patch, bounds[:2]
