import io

import pytest
from PIL import Image

from render.frame import Deck
from render.lessons import Lesson, draw_lesson
from render.palette import Ink, colours


@pytest.mark.parametrize("lesson", Lesson)
@pytest.mark.parametrize("deck", Deck)
def test_a_lesson_shows_its_cards_in_the_players_deck(lesson, deck):
    picture = Image.open(io.BytesIO(draw_lesson(lesson, deck))).convert("RGB")
    shown = {bytes(colour) for _, colour in picture.getcolors()}
    inks = {colours(deck)[3 * ink : 3 * ink + 3] for ink in (Ink.HEARTS, Ink.DIAMONDS)}
    assert shown & inks
