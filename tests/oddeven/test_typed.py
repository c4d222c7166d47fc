from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddeven.moves import Pile
from oddeven.notation import NotationError
from oddeven.position import IllegalMoveError
from oddeven.typed import Vocabulary, is_bare_number, read_play
from tests.oddeven.walks import position

TABLE = position("KH TH 7S 7S AD", waste="3C QD").table


@pytest.mark.parametrize(
    ("typed", "token"),
    [
        *((text, "3") for text in ("7s", "7S", " 7 ♠ ", "7♠\ufe0f", "s7", "7 of spades")),
        *((text, "3") for text in ("seven of spades", "The Seven of Spades.", "slot 3", "3", "#3")),
        *((text, "2") for text in ("10h", "TH", "10♥", "ten of hearts", "10❤\ufe0f", "１０Ｈ")),
        *((text, "w") for text in ("waste", "W", "qd", "queen of diamonds", "Q♦ (waste)")),
        ("ace of diamonds", "5"),
        ("7♠ (slot 4)", "4"),
    ],
)
def test_a_card_is_read_as_people_type_it(typed, token):
    assert str(read_play(typed, TABLE)) == token


def test_a_typed_play_keeps_its_pile():
    assert str(read_play("7s", TABLE, Pile.EVEN)) == "3e"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("10", "There is no slot 10"),
        ("slot 0", "There is no slot 0"),
        ("3c", "3♣ is not in the reserve or on top of the waste"),
        ("A♦ (slot 1)", "A♦ is not in slot 1"),
        ("A♠ (slot 9)", "A♠ is not in slot 9"),
        ("3♣ (waste)", "3♣ is not on top of the waste"),
        ("banana (slot 3)", "is not a card"),
        ("7♠ (odd)", "is not a card"),
        ("the 7", "can be just a rank or a suit"),
        ("1 0 h", "is not a card"),
        ("3💎", "is not a card"),
        ("3" + " " * 100 + "c", "3♣ is not in the reserve"),
        ("banana", "“banana” is not a card"),
        ("", "“” is not a card"),
    ],
)
def test_a_card_that_cannot_be_meant_says_why(typed, message):
    with pytest.raises((NotationError, IllegalMoveError), match=message):
        read_play(typed, TABLE)


@settings(max_examples=400)
@given(st.text() | st.text("0123456789shdcqkaw ♠()lot²٣"))
def test_any_typed_text_is_a_play_or_a_refusal(typed):
    with suppress(NotationError, IllegalMoveError):
        assert read_play(typed, TABLE).is_play


def test_a_bare_number_is_told_from_a_named_slot():
    assert all(map(is_bare_number, ("7", " 7.", "７")))
    assert not any(map(is_bare_number, ("slot 7", "7s", "7♠ (slot 3)", "w", "")))


OTHER_WORDS = Vocabulary(
    ranks=(*[()] * 6, ("семёрка", "yedi", "altı artı bir"), *[()] * 6),
    suits=(("tréboles",), (), ("c",), ("picas", "スペード", "пик", "maça")),
    fillers=("de", "の", "la"),
    slot=("yuva", "スロット", "第", "格"),
    waste=("défausse",),
)


@pytest.mark.parametrize(
    ("typed", "token"),
    [
        *((text, "3") for text in ("7 de picas", "スペードの7", "ｽﾍﾟｰﾄﾞの７", "СЕМЕРКА ПИК")),
        *((text, "3") for text in ("maça yedi", "MACA YEDİ", "ALTI ARTI BİR ♠", "seven of picas")),
        *((text, "4") for text in ("7♠ (4. yuva)", "7♠（スロット4）", "第4格", "7♠ (slot 4)")),
        *((text, "w") for text in ("la defausse", "Q♦ (défausse)", "waste")),
    ],
)
def test_another_languages_words_are_read_besides_english(typed, token):
    assert str(read_play(typed, TABLE, vocabulary=OTHER_WORDS)) == token


def test_a_spelling_with_two_meanings_is_refused_but_a_suit_symbol_has_one():
    with pytest.raises(NotationError, match="“kc” could mean K♣ or K♥"):
        read_play("kc", TABLE, vocabulary=OTHER_WORDS)
    with pytest.raises(IllegalMoveError, match="K♣ is not in the reserve"):
        read_play("k♣", TABLE, vocabulary=OTHER_WORDS)
