import ast
import re
from datetime import date
from functools import cache
from string import Formatter

import pytest
from babel.messages.extract import extract_from_file
from markdown_it import MarkdownIt

from bot.daily.dates import read_date
from oddeven.cards import DECK
from oddeven.moves import PLAY_SLOT, PLAY_WASTE
from oddeven.table import Table
from oddeven.typed import read_play
from render import catalogues
from render.language import ENGLISH, Language, language_for
from render.lettering import missing_glyphs
from render.vocabulary import vocabulary
from render.words import card_name
from tests.catalogues import KEYWORDS, ROOT, TEMPLATE, extract, read, source_files

CODES = list(catalogues.sources())
RENEW = "run `python -m tests.catalogues`"
ONLY_TEXT = ("render/language.py", "render/vocabulary.py", "render/words.py", "render/news.py")

template = cache(extract)


@cache
def descriptions():
    found = (extract_from_file("python", path, {"locale_str": (1,)}) for path in source_files())
    return {text for each in found for _, text, _, _ in each}


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def gaps(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@cache
def translated(code):
    return [message for message in read(catalogues.sources()[code]) if message.id]


def test_the_template_has_every_message_of_the_source():
    assert keys(read(TEMPLATE)) == keys(template()), RENEW
    known = {form for _, texts in keys(template()) for form in forms(texts)}
    for path in source_files():
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2]
            if name in KEYWORDS and isinstance(text := call.args[name == "say_as"], ast.Constant):
                assert text.value in known, (
                    f"{path}:{call.lineno}: Babel can't see into an f-string"
                )


def test_no_message_is_written_past_the_catalogue():
    for path in sorted({*ROOT.glob("bot/*/chat.py"), *ROOT.glob("bot/*/chat/*.py")}):
        tree, spared = ast.parse(path.read_text(encoding="utf-8")), set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr):
                spared.add(node.value)
            elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith(
                ("log.", "report")
            ):
                spared.update(ast.walk(node))
            elif (
                isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in KEYWORDS
            ):
                spared.update(node.args)
        for node in ast.walk(tree):
            if (
                isinstance(node, ast.Constant)
                and isinstance(node.value, str)
                and node not in spared
            ):
                assert not re.search(r"[A-Za-z]{2,} [a-z]{2,}", node.value), f"{path}:{node.lineno}"


@pytest.mark.parametrize("code", CODES)
def test_no_translation_is_missing_or_stale(code):
    assert keys(translated(code)) == keys(template()), RENEW
    assert [m.id for m in translated(code) if m.fuzzy or not all(forms(m.string))] == []


@pytest.mark.parametrize("code", CODES)
def test_a_translation_keeps_the_gaps_the_commands_and_the_markup(code):
    for message in translated(code):
        english = forms(message.id)[-1]
        for text in forms(message.string):
            assert gaps(english) - {"count"} <= gaps(text) <= gaps(english), text
            assert sorted(re.findall("`[^`]+`", text)) == sorted(re.findall("`[^`]+`", english)), (
                text
            )
            assert text.count("**") == english.count("**"), text


@pytest.mark.parametrize("code", CODES)
def test_bold_text_never_shows_its_asterisks(code):
    """CommonMark ends no bold text between a stop and a letter, which Japanese invites."""
    for text in (text for message in translated(code) for text in forms(message.string)):
        assert "**" not in MarkdownIt().renderInline(re.sub(r"\{\w+\}", "x", text)), text


@pytest.mark.parametrize("code", CODES)
def test_what_is_drawn_has_its_glyphs_and_a_description_its_length(code):
    for message in translated(code):
        places = [path for path, _ in template().get(message.id, message.context).locations]
        for text in forms(message.string):
            if any(path.startswith("render/") and path not in ONLY_TEXT for path in places):
                assert not missing_glyphs(re.sub("[♣♦♥♠]", "", text)), text
            if message.id in descriptions():
                assert len(text) <= 100, text


@pytest.mark.parametrize("code", CODES)
def test_cards_and_places_are_read_in_the_language_and_in_english(code):
    lang = Language(code)
    for card in DECK:
        table = Table((card,) * 9, (card,), (0,) * 8, 0, 0)
        place = lang.say("slot {number}", number=3)
        for typed in (card_name(card, lang), card.name, str(card)):
            assert read_play(typed, table, None, vocabulary(lang)) == PLAY_SLOT[0], typed
        assert read_play(f"{card} ({place})", table, None, vocabulary(lang)) == PLAY_SLOT[2]
    assert read_play(lang.say("waste"), table, None, vocabulary(lang)) == PLAY_WASTE
    assert read_date(lang.say("yesterday"), date(2026, 3, 2), lang).day == date(2026, 3, 1)


@pytest.mark.parametrize(
    ("tag", "code"),
    [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR"), ("en-GB", "en"), ("ko", "en")],
)
def test_a_regional_variant_falls_back_to_its_language_and_anything_else_to_english(tag, code):
    assert language_for(tag).code == (code if code in CODES else ENGLISH.code)
