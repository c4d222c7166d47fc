from dataclasses import replace

import pytest
from PIL import ImageChops

from render.board import draw_table
from tests.render.references import FOLDER, PICTURES, look_alike, opened
from tests.render.scenes import FIRST_PASS


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_looks_like_its_reference(name, tmp_path):
    drawn = tmp_path / f"{name}.png"
    drawn.write_bytes(PICTURES[name]())
    reference = opened((FOLDER / drawn.name).read_bytes())
    assert look_alike(opened(drawn.read_bytes()), reference), (
        f"see {drawn}; if the change is meant, run python -m tests.render.references"
    )


def test_the_comparison_forgives_lettering_that_moved_by_a_pixel():
    score = opened(draw_table(FIRST_PASS)).crop((535, 1, 638, 35))
    assert look_alike(score, ImageChops.offset(score, 1, 1))


@pytest.mark.parametrize(
    "other",
    [
        replace(
            FIRST_PASS,
            table=replace(FIRST_PASS.table, redeals_left=1 - FIRST_PASS.table.redeals_left),
        ),
        replace(FIRST_PASS, change=replace(FIRST_PASS.change, moves=FIRST_PASS.change.moves[:-1])),
    ],
    ids=["the smallest digit", "one move less"],
)
def test_the_comparison_notices_a_small_change(other):
    assert not look_alike(opened(draw_table(FIRST_PASS)), opened(draw_table(other)))
