from io import BytesIO

import pytest
from PIL import Image

from render.race_track import Lane, draw_track, drawable


def drawn(name="Ann", solved=(True, False), time="", **options):
    return draw_track([Lane(1, name, solved, time)], 5, **options)


def test_every_fact_of_a_lane_shows():
    pictures = [
        drawn(),
        drawn("Борис"),
        drawn(solved=(False, True)),
        drawn(solved=(True, False, False)),
        drawn(time="5:00.0"),
        drawn(has_podium=True),
    ]
    assert len(set(pictures)) == len(pictures)


def test_a_name_is_never_drawn_as_boxes():
    assert [drawable(name) for name in ("🔥 Ann 🔥", "محمد", "김민준", "🔥")] == ["Ann", "", "", ""]


@pytest.mark.parametrize("racers", [1, 2, 7, 20, 50, 500])
def test_any_field_fits_one_picture(racers):
    lanes = [Lane(place + 1, "W" * 32, (True,) * 5, "1:00.0") for place in range(racers)]
    width, height = Image.open(BytesIO(draw_track(lanes, 5, has_podium=True))).size
    assert height < 2 * width
