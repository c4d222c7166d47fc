from render.frame import Deck
from render.lessons import Lesson, draw_lesson


def test_every_lesson_comes_in_every_deck():
    files = {draw_lesson(lesson, deck) for lesson in Lesson for deck in Deck}
    assert len(files) == len(Lesson) * len(Deck)
