import io
import random
import zlib

import pytest
from PIL import Image, ImageSequence

from render import replay
from render.board import draw_table
from render.frame import Ending
from render.replay import draw_replay, draw_win
from tests.render.references import opened
from tests.render.scenes import LOSING, PRESSED, WINNING, by_the_rule


def shown(gif):
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(gif)))
    return [zlib.crc32(frame.convert("RGB").tobytes()) for frame in frames]


def still(frame):
    return zlib.crc32(opened(draw_table(frame)).tobytes())


@pytest.mark.parametrize(
    "frames",
    [WINNING[:1], WINNING[:1] * 2, WINNING[-6:], LOSING[-6:]],
    ids=["one frame", "no change", "a win", "a loss, in other colours"],
)
def test_each_frame_is_exactly_the_table_at_that_move(frames):
    assert shown(draw_replay(frames)) == [still(frame) for frame in frames]


def test_a_long_game_keeps_every_press_within_2_mib_and_half_a_minute():
    frames = max(map(by_the_rule, range(6)), key=len)
    gif = draw_replay(frames)
    animation = Image.open(io.BytesIO(gif))
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(animation)]
    assert len(gif) <= 2 * 1024 * 1024
    assert len(durations) == len(frames)
    assert 20_000 <= sum(durations) <= 30_000
    assert durations[-1] == max(durations) >= 3000


def test_frames_that_would_not_fit_are_thinned_out_but_keep_both_ends(monkeypatch):
    monkeypatch.setattr(replay, "MAX_BYTES", 200_000)
    frames = random.Random(3).sample(WINNING, 20)
    gif = draw_replay(frames)
    first, *_, last = shown(gif)
    assert len(gif) <= 200_000
    assert [first, last] == [still(frames[0]), still(frames[-1])]


def test_a_replay_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one frame"):
        draw_replay([])


@pytest.mark.parametrize("limit", [replay.MAX_BYTES, 200_000], ids=["whole", "thinned"])
def test_a_replay_rests_on_its_turning_point(monkeypatch, limit):
    monkeypatch.setattr(replay, "MAX_BYTES", limit)
    frames = random.Random(3).sample(WINNING, 20)
    gif = draw_replay(frames, pause_at=7)
    durations = [f.info["duration"] for f in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))]
    assert shown(gif)[durations.index(2500)] == still(frames[7])


def test_a_win_plays_once_in_three_seconds_between_two_frames_of_the_won_table():
    won = next(frame for frame in PRESSED if frame.ending is Ending.WON)
    file = draw_win(won)
    gif = Image.open(io.BytesIO(file))
    shown = [
        (each.convert("RGB").tobytes(), each.info["duration"])
        for each in ImageSequence.Iterator(gif)
    ]
    still = opened(draw_table(won)).tobytes()
    assert (shown[0][0] == still, shown[-1][0] == still) == (True, True)
    assert len({picture for picture, _ in shown}) == len(shown) - 1 > 10
    assert 2000 <= sum(duration for _, duration in shown[:-1]) <= 3000
    assert ("loop" in gif.info, len(file) <= 400 * 1024) == (False, True)
