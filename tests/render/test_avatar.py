import io

from PIL import Image, ImageDraw

from render.avatar import draw_avatar
from render.palette import Ink


def test_cropping_the_avatar_to_a_circle_takes_only_felt():
    picture = Image.open(io.BytesIO(draw_avatar()))
    assert picture.width == picture.height >= 512
    assert picture.histogram()[Ink.PAPER]
    ImageDraw.Draw(picture).ellipse((0, 0, *picture.size), Ink.FELT)
    assert picture.histogram()[Ink.FELT] == picture.width * picture.height
