"""The reference pictures, and how a picture is compared with one.

After a deliberate change, renew them and the pictures in the docs, then look at every one:

    python -m tests.render.references
"""

import io
import random
from functools import partial
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

from oddeven.cards import shuffled_deal
from oddeven.changes import change_from
from oddeven.choices import play_by
from oddeven.position import Position
from oddeven.table import Status
from oddeven.three_steps import steps_take
from render.avatar import draw_avatar
from render.board import draw_table
from render.charts import prospects_chart, score_chart
from render.form_chart import form_chart
from render.frame import Frame
from render.lessons import Lesson, draw_lesson
from render.replay import draw_replay
from tests.render.scenes import SCENES

FOLDER = Path(__file__).parent / "references"
DOCS = Path(__file__).parents[2] / "docs" / "images"

PICTURES = {
    **{name: partial(draw_table, frame) for name, frame in SCENES.items()},
    **{f"lesson-{lesson}": partial(draw_lesson, lesson) for lesson in Lesson},
    "scores": partial(score_chart, {12: 1, 31: 4, 44: 9, 50: 14, 61: 11, 70: 6, 85: 2, 104: 7}),
    "prospects": partial(
        prospects_chart,
        [(0, 0.8), (40, 0.9), (44, 0.6), (120, 0.5), (130, 0.1), (210, 0)],
        [120, 40, 43],
    ),
    "form": partial(
        form_chart, [31, 44, 104, 50, 38, 61, 70, 104, 55, 104, 85, 104] * 2, 0.57, 0.98
    ),
    "avatar": draw_avatar,
}

# Of 255: a little more than two steps of an antialiased edge between black and white.
SHADE = 90


def opened(file):
    return Image.open(io.BytesIO(file)).convert("RGB")


def look_alike(one, other):
    """Whether two pictures differ by no more than two builds of FreeType would make them.

    The flat colours must be the same, but an edge may move by a pixel and change its shade.
    """
    if one.size != other.size:
        return False
    if (changed := ImageChops.difference(one, other).getbbox()) is None:
        return True
    if _flat_colours(one) != _flat_colours(other):
        return False
    left, top, right, bottom = changed
    one, other = (each.crop((left - 1, top - 1, right + 1, bottom + 1)) for each in (one, other))
    return _strays(one, other) <= SHADE and _strays(other, one) <= SHADE


def _flat_colours(picture):
    area = picture.width * picture.height
    return {colour for pixels, colour in picture.getcolors(area) if pixels > area // 50}


def _strays(picture, other):
    """How far any pixel lies outside the range of the nine at and around it in `other`."""
    above = ImageChops.subtract(picture, other.filter(ImageFilter.MaxFilter(3)))
    below = ImageChops.subtract(other.filter(ImageFilter.MinFilter(3)), picture)
    return max(most for _, most in ImageChops.lighter(above, below).getextrema())


def _side_by_side(*names, smaller=2):
    pictures = [opened(PICTURES[name]()).reduce(smaller) for name in names]
    step = pictures[0].width + 8
    sheet = Image.new("RGBA", (step * len(names) - 8, pictures[0].height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * step, 0))
    return sheet


def _played():
    """The first seeded deal that the three steps win in 25 to 30 presses, a frame a press."""
    for seed in range(100):
        position = Position.dealt(shuffled_deal(random.Random(seed)))
        steps, frames = play_by(position, steps_take), []
        for step in steps:
            change, position = change_from(position, step), position.after(step)
            frames.append(Frame(position.table, change=change))
        if position.table.status is Status.WON and 25 <= len(steps) <= 30:
            break
    return draw_replay(frames)


def renew():
    FOLDER.mkdir(exist_ok=True)
    DOCS.mkdir(exist_ok=True)
    for name, draw in PICTURES.items():
        (FOLDER / f"{name}.png").write_bytes(draw())
    _side_by_side("first-pass", "second-pass", smaller=1).save(DOCS / "table.png")
    (DOCS / "play.gif").write_bytes(_played())
    (DOCS / "avatar.png").write_bytes(draw_avatar())
    _side_by_side("first-pass", "four-colour", "high-contrast").save(DOCS / "table-decks.png")
    _side_by_side("won", "lost", "resigned").save(DOCS / "table-endings.png")


if __name__ == "__main__":
    renew()
