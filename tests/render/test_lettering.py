import shutil

import pytest
from PIL import ImageChops

from render import lettering
from render.canvas import Canvas
from render.frame import Deck
from render.lettering import measure, missing_glyphs, wrap
from render.palette import Ink
from tests.render.references import opened
from tests.render.scenes import forget_what_was_drawn

SENTENCES = [
    "Spend a free slot on a card that needs two other cards first.",
    "¿Ñandú? Ação, cœur « déjà\u202fvu », „Größe“, İĞŞ ığş, Łódź, Őrült, Ștefan, 1\u00a0000…",
    "Съешь же ещё этих мягких французских булок, № 5 — їжак і ґанок.",
    "「空き枠」を使って、捨て札の一番上のカードをリザーブに入れましょう。あと2枚\uff01",
]


def inked(canvas):
    """The bounds of all that is not felt."""
    picture = opened(canvas.png(Deck.CLASSIC))
    return ImageChops.difference(picture, opened(Canvas(*picture.size).png(Deck.CLASSIC))).getbbox()


@pytest.mark.parametrize("text", SENTENCES)
def test_latin_cyrillic_and_japanese_can_be_drawn(text):
    assert missing_glyphs(text) == set()


def test_every_kana_can_be_drawn():
    kana = (*range(ord("ぁ"), ord("ん") + 1), *range(ord("ァ"), ord("ヶ") + 1))
    assert missing_glyphs("".join(map(chr, kana))) == set()


def test_what_no_font_has_is_named():
    assert missing_glyphs("a 한\nя ก 札") == {"한", "ก"}


def test_the_fonts_take_at_most_one_mebibyte():
    assert sum(path.stat().st_size for path in lettering.FOLDER.iterdir()) <= 2**20


def test_latin_needs_no_other_font(tmp_path, monkeypatch):
    shutil.copy(lettering.FOLDER / "BarlowSemiCondensed-Bold.ttf", tmp_path)
    monkeypatch.setattr(lettering, "FOLDER", tmp_path)
    forget_what_was_drawn()
    assert missing_glyphs(SENTENCES[1]) == set()


@pytest.mark.parametrize("text", SENTENCES)
@pytest.mark.parametrize("width", [200, 700])
def test_a_line_shrinks_to_its_width_and_stays_on_its_baseline(text, width):
    canvas = Canvas(900, 100)
    assert canvas.write(text, 50, 60, 30, Ink.CHALK, Ink.FELT, width=width) == 50 + width
    left, top, right, bottom = inked(canvas)
    assert 50 <= left < right <= 50 + width
    assert 30 <= top < 60 <= bottom <= 68


def test_a_line_that_fits_is_left_alone():
    assert lettering.line("Waste", 30, 500).mask == lettering.line("Waste", 30).mask


@pytest.mark.parametrize("text", SENTENCES)
def test_a_paragraph_stays_in_its_box(text):
    canvas = Canvas(500, 300)
    end = canvas.paragraph(text, 50, 40, 44, Ink.CHALK, Ink.FELT, width=300, height=120)
    left, top, right, bottom = inked(canvas)
    assert 50 <= left < right <= 350
    assert 40 <= top < bottom <= end <= 160


@pytest.mark.parametrize("text", SENTENCES)
def test_wrapping_loses_nothing_and_starts_no_line_with_a_stop(text):
    for width in range(200, 500, 30):
        lines = wrap(text, 30, width)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert max(measure(line, 30) for line in lines) <= width
        assert not [line for line in lines if line[0] in "、。」ょー\uff01" or line[-1] == "「"]
