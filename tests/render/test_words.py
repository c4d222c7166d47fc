import re
from dataclasses import replace

import pytest

from oddeven.cards import DECK, Card, Suit
from oddeven.game import Change
from oddeven.moves import FLIP, PLAY_SLOT, REDEAL
from oddeven.table import Table
from render.frame import Frame
from render.language import Language
from render.words import alt_text, seen_cards, summary, text_board
from tests.recorded import WON
from tests.render.scenes import CROWDED, LOSING, SCENES, WINNING

SEVEN, TEN = Card(7, Suit.SPADES), Card(10, Suit.HEARTS)
LONGEST_NAME = Card(3, Suit.DIAMONDS)

# No deal gets here: every place holds the longest name, and all of them can be played.
WORDIEST = Frame(
    Table((LONGEST_NAME,) * 9, (LONGEST_NAME,) * 95, (12, 10, 1, 7, 12, 10, 12, 10), 0, 1),
    change=Change((LONGEST_NAME,) * 3, turned=95, redealt=True),
    hint=PLAY_SLOT[0],
)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (Change(), ""),
        (Change(turned=1), "Turned 1 card"),
        (Change((SEVEN,), turned=6), "Played 7♠ · turned 6 cards"),
        (Change((SEVEN, TEN)), "Played 7♠, 10♥"),
        (Change(redealt=True, turned=2), "Redealt · turned 2 cards"),
        (Change(DECK * 2, turned=95, redealt=True), "Played 104 cards · redealt · turned 95 cards"),
    ],
)
def test_the_summary_says_what_a_press_did(change, line):
    assert summary(change) == line


def test_the_words_fit_discords_limits_in_any_state():
    for frame in (WORDIEST, *WINNING, *LOSING, *SCENES.values()):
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


def test_the_text_board_gives_the_news_first_and_then_the_whole_table():
    assert text_board(SCENES["hint-play"]).splitlines() == [
        "**Table:** 67 of 104 cards up.",
        "**Last move:** played ace of diamonds.",
        "**Hint:** play three of diamonds from slot 1.",
        "**Playable:** three of diamonds from slot 1.",
        "**Free slots:** 2.",
        "**Top of the waste:** needs 2 other cards first.",
        "**Needs only reserve cards first:** five of diamonds.",
        "**Needs 1 other card first:** four of diamonds, six of clubs.",
        "**Needs 2 other cards first:** jack of diamonds, king of hearts.",
        "**Needs 3 other cards first:** queen of hearts, queen of clubs, ten of spades.",
        "**Reserve 1 to 3:** three of diamonds, queen of hearts, four of diamonds.",
        "**Reserve 4 to 6:** five of diamonds, six of clubs, jack of diamonds.",
        "**Reserve 7 to 9:** queen of clubs, ten of spades, king of hearts.",
        "**Waste:** 6 cards, jack of clubs on top, "
        "then ten of clubs, king of clubs, king of diamonds.",
        "**Stock:** 22 cards, pass 2 of 2.",
        "**Next in the stock:** eight of clubs, seven of clubs, eight of hearts, king of spades, "
        "four of clubs, queen of diamonds.",
        "**Skip stops:** at card 1, eight of clubs.",
        "**Clubs:** odd wants four, 8 of 13 up; even wants seven, 9 of 13 up.",
        "**Diamonds:** odd wants two, 7 of 13 up; even wants three, 7 of 13 up.",
        "**Hearts:** odd wants six, 9 of 13 up; even wants nine, 10 of 13 up.",
        "**Spades:** odd wants four, 8 of 13 up; even wants seven, 9 of 13 up.",
    ]


@pytest.mark.parametrize("describe", [alt_text, text_board])
def test_without_highlights_the_words_keep_the_hint_and_the_next_cards(describe):
    text = describe(replace(SCENES["hint-play"], highlights=False))
    assert "Playable" not in text
    assert "Free slots" not in text
    assert "needs" not in text.lower()
    assert "Next in the stock: eight of clubs" in text.replace("*", "")
    assert "play three of diamonds from slot 1" in text


@pytest.mark.parametrize(("move", "advice"), [(FLIP, "flip"), (REDEAL, "redeal")])
def test_a_hint_to_turn_cards_is_spoken(move, advice):
    assert alt_text(replace(CROWDED, hint=move)).endswith(f"Hint: {advice}.")


@pytest.mark.parametrize("describe", [alt_text, text_board])
@pytest.mark.parametrize(
    ("name", "words"), [("won", "won, 104"), ("lost", "no moves left"), ("resigned", "ended early")]
)
def test_a_finished_game_says_how_it_ended_and_offers_no_move(describe, name, words):
    text = describe(SCENES[name])
    assert words in text
    assert "Playable" not in text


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
