import re
from dataclasses import replace

import pytest

from oddeven.cards import Card, Suit
from oddeven.moves import FLIP, PLAY_SLOT, REDEAL
from oddeven.table import Table
from render.frame import Frame
from render.language import Language
from render.words import alt_text, seen_cards, text_board
from tests.recorded import WON
from tests.render.scenes import FIRST_PASS, LOSING, SCENES, WINNING, farthest

SEVEN, TEN = Card(7, Suit.SPADES), Card(10, Suit.HEARTS)
LONGEST_NAME = Card(3, Suit.DIAMONDS)

# No deal gets here: the reserve is full of the longest name, and the card on offer is far off.
WORDIEST = Frame(
    Table((LONGEST_NAME,) * 9, (Card(8, Suit.DIAMONDS),) * 95, (0,) * 8, 0, 1),
    hint=PLAY_SLOT[0],
)


def test_the_words_fit_discords_limits_in_any_state():
    for frame in (WORDIEST, farthest(6), *WINNING, *LOSING, *SCENES.values()):
        assert len(alt_text(frame)) <= 1024
        assert len(text_board(frame)) <= 1500
        assert len(seen_cards(frame.table)) <= 1800
    assert len(seen_cards(Table((), (TEN,) * 48, (0,) * 8, 47, 0, (TEN,) * 47))) <= 1800


@pytest.mark.parametrize("describe", [alt_text, text_board])
def test_a_description_spells_out_every_card_in_play(describe):
    for frame in SCENES.values():
        text = describe(frame)
        for card in filter(None, (*frame.table.reserve, frame.table.waste_top)):
            assert card.name in text
        assert not set(text) & set("♣♦♥♠`|")


def test_the_text_board_gives_the_question_first_and_then_the_whole_table():
    assert text_board(SCENES["hint-leave"]).splitlines() == [
        "**Table:** 59 of 104 cards up.",
        "**Hint:** leave it.",
        "**On offer:** nine of diamonds.",
        "**It needs:** 3 cards.",
        "**To come:** ace of diamonds, three of diamonds.",
        "**Buried:** five of diamonds.",
        "**Its twin:** already up.",
        "**Free slots:** 2.",
        "**Reserve, row by row:** eight of hearts, seven of diamonds, king of diamonds (free); "
        "four of spades, king of diamonds, queen of diamonds; king of hearts, jack of diamonds "
        "(free), queen of spades.",
        "**Waste:** 8 cards, nine of diamonds on top, then queen of hearts.",
        "**Stock:** 28 cards, pass 2 of 2.",
        "**Next in the stock:** seven of clubs, six of diamonds, three of diamonds, ten of "
        "diamonds, king of clubs, ten of hearts, nine of spades, six of clubs.",
        "**Piles want:** clubs odd four, even five; diamonds odd jack, even ace; hearts odd six, "
        "even three; spades odd two, even seven.",
    ]


@pytest.mark.parametrize("highlights", [True, False])
@pytest.mark.parametrize(
    ("frame", "move", "advice"),
    [
        (FIRST_PASS, PLAY_SLOT[0], "take jack of hearts"),
        (FIRST_PASS, FLIP, "leave it"),
        (SCENES["hint-redeal"], REDEAL, "redeal"),
        (SCENES["dealt"], FLIP, "flip"),
        (SCENES["gaps"], PLAY_SLOT[2], "play ten of diamonds"),
    ],
)
def test_a_hint_is_spoken_as_the_button_to_press(frame, move, advice, highlights):
    assert f"Hint: {advice}." in alt_text(replace(frame, hint=move, highlights=highlights))


@pytest.mark.parametrize("describe", [alt_text, text_board])
@pytest.mark.parametrize(
    ("name", "words"), [("won", "won, 104"), ("lost", "no moves left"), ("resigned", "ended early")]
)
def test_a_finished_game_says_how_it_ended_and_offers_no_move(describe, name, words):
    text = describe(SCENES[name])
    assert words in text
    assert "Free slots" not in text


def test_seen_cards_only_counts_the_stock_in_the_first_pass():
    table = replace(WINNING[0].table, waste=(SEVEN, TEN), stock_size=93)
    assert seen_cards(table).replace("\ufe0e", "") == (
        "**Waste, from the top** (2 cards)\n10♥, 7♠\n\n"
        "The stock holds 93 cards that you have not seen yet."
    )


def test_seen_cards_lists_the_stock_in_the_second_pass():
    table = replace(WINNING[0].table, stock_size=2, redeals_left=0, seen_stock=(SEVEN, TEN))
    assert seen_cards(table).replace("\ufe0e", "") == (
        "The waste is empty.\n\n**Stock, in the order it will be turned** (2 cards)\n7♠, 10♥"
    )


@pytest.mark.parametrize("describe", [alt_text, text_board])
def test_the_punctuation_is_the_languages_own(describe):
    table = WON.up_to(30).table
    assert not re.search("[,;:.]", describe(Frame(table, language=Language("ja"))))
    assert not re.search(r"\S[:;]", describe(Frame(table, language=Language("fr"))))
