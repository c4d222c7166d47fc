"""Every picture and description, in made-up languages that are wordier than any real one."""

import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, cycle

import pytest

from oddeven.wording import Phrase
from render import lettering
from render.board import draw_table, lay_out
from render.canvas import Canvas
from render.charts import PLAYERS, prospects_chart, score_chart
from render.form_chart import form_chart
from render.language import Language
from render.lessons import Lesson, draw_lesson
from render.words import alt_text, text_board
from tests.render.scenes import LOSING, SCENES, WINNING, farthest, forget_what_was_drawn, puzzle


@dataclass(frozen=True)
class MadeUp(Language):
    """Each English word becomes `growth` times as many of `letters`."""

    letters: str = "x"
    growth: float = 1

    def say_as(self, context, text, /, **facts):
        return self.tell(Phrase(text)(**facts))

    def tell(self, phrase):
        return phrase.fill(re.sub(r"\{\w+\}|([A-Za-z]+)", self._word, phrase.english()), self.write)

    def _word(self, match):
        if not match[1]:
            return match[0]
        length = round(len(match[1]) * self.growth)
        word = "".join(letter for letter, _ in zip(cycle(self.letters), range(length)))
        return word.upper() if match[1].isupper() else word


CYRILLIC = MadeUp(letters="колодыр", growth=2)
JAPANESE = MadeUp(letters="捨て札の枠", growth=1)


def pictures(lang):
    puzzles = [puzzle(waste, 14 - waste) for waste in (0, 2, 13, 14)]
    for frame in (*SCENES.values(), *puzzles, *map(farthest, (1, 11))):
        yield draw_table(replace(frame, language=lang))
    for lesson in Lesson:
        yield draw_lesson(lesson, lang=lang)
    for scores in ({}, {104: 999, 50: 640}):
        yield score_chart(scores, unit=PLAYERS, lang=lang)
    yield prospects_chart([(0, 1), (90, 0)], [0, 1, 90], lang)
    for scores in ([], [104, 3] * 25):
        yield form_chart(scores, 0.99, 1, lang)


@pytest.fixture
def written(monkeypatch):
    """For each canvas drawn on, every text and the bounds of its ink."""
    forget_what_was_drawn()
    texts, write = {}, Canvas.write
    monkeypatch.setattr(lettering, "line", cache(lettering.line))

    def note(canvas, text, x, baseline, size, *inks, width=None):
        end = write(canvas, text, x, baseline, size, *inks, width=width)
        shape = lettering.line(text, size, width)
        if ink := shape.mask.getbbox():
            corner = (end - shape.width, baseline - size) * 2
            bounds = [a + b for a, b in zip(ink, corner, strict=True)]
            texts.setdefault(canvas, []).append((text, bounds))
        return end

    monkeypatch.setattr(Canvas, "write", note)
    return texts


@pytest.mark.parametrize("lang", [CYRILLIC, JAPANESE], ids=["Cyrillic", "Japanese"])
def test_every_word_is_translated_and_neither_clipped_nor_overlapping(lang, written):
    assert all(pictures(lang))
    for canvas, texts in written.items():
        for text, (left, top, right, bottom) in texts:
            assert set(re.findall("[A-Za-z]+", text)) <= set("AJQK")
            assert 0 <= left < right <= canvas.image.width, text
            assert 0 <= top < bottom <= canvas.image.height, text
        for (one, a), (other, b) in combinations(texts, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)


def test_a_further_language_draws_no_card_again(written):
    frames = WINNING[::40]
    for frame in frames:
        lay_out(frame)
    written.clear()
    for frame in frames:
        lay_out(replace(frame, language=CYRILLIC))
    texts = {text for texts in written.values() for text, _ in texts}
    assert texts
    assert not texts & {*"AJQK"}


@pytest.mark.parametrize(("describe", "limit"), [(alt_text, 1024), (text_board, 1500)])
def test_a_translation_half_as_long_again_is_never_cut_short(describe, limit):
    lang = MadeUp(growth=1.5)
    for frame in (*WINNING[::4], *LOSING[::4], *SCENES.values(), puzzle(7, 7)):
        hinted = replace(frame, language=lang, hint=next(iter(frame.table.legal_moves()), None))
        text = describe(hinted)
        assert len(text) <= limit
        assert text.endswith(".")


def test_the_limits_hold_in_any_translation():
    frame = replace(SCENES["hint-take"], language=MadeUp(growth=7))
    assert (len(alt_text(frame)), len(text_board(frame))) == (1024, 1500)
