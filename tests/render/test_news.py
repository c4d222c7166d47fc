import unicodedata
from dataclasses import replace

import pytest

from oddeven.changes import change_from
from oddeven.choices import Choice, press
from oddeven.moves import FLIP, PLAY_SLOT
from render.frame import Frame
from render.language import available
from render.news import news
from tests.oddeven.walks import position
from tests.render.scenes import PRESSED

TAKE, LEAVE = Choice


def told(reserve, waste, stock, action, redeals=1):
    slots = " ".join(f"{reserve} KD KH QD QD QH QH JH JH".split()[:9])
    start = position(slots, waste, f"{stock} 9C 9H", redeals=redeals)
    step = press(start, action) if isinstance(action, Choice) else (action,)
    return news(Frame(start.after(step).table, change=change_from(start, step)))


@pytest.mark.parametrize(
    ("pressed", "lines"),
    [
        (
            ("AH AD", "3C", "3S", TAKE),
            ["3♣ took the slot of A♥, which went up.", "Bot: turned 1 card"],
        ),
        (("AH", "AC", "3S", TAKE), ["Took A♣, and it went up.", "Bot: turned 1 card"]),
        (("AH", "3C", "3S", LEAVE), ["Left 3♣ in the waste."]),
        (("AH", "", "3C", FLIP), ["Turned a card."]),
        (("AH", "", "3C", PLAY_SLOT[0]), ["A♥ went up.", "Pulled into the reserve: 3♣"]),
        (("AH", "", "AS 7C 3C", LEAVE), ["Bot: played A♠ · turned 3 cards"]),
        (
            ("AH", "3C", "AC 3S", LEAVE),
            [
                "Left 3♣, but then it was ready, so the bot took it.",
                "Bot: played A♣, 3♣ · turned 2 cards",
            ],
        ),
        (
            ("AH", "3C", "3H 3S", LEAVE),
            [
                "Left 3♣ in the waste.",
                "Bot: played A♥ · turned 2 cards",
                "Pulled into the reserve: 3♥",
            ],
        ),
    ],
)
def test_the_news_leads_with_the_players_own_card(pressed, lines):
    assert told(*pressed) == lines


@pytest.mark.parametrize(
    ("pressed", "why"),
    [
        (("AH", "5C", "AC", LEAVE), "5♣ is uncovered again, and now needs 1 card."),
        (("AH 3S", "3C", "AS", LEAVE), "3♣ is uncovered again, now with 2 free slots."),
    ],
)
def test_a_card_that_is_offered_again_says_what_has_changed(pressed, why):
    assert told(*pressed)[-1] == why


def test_every_press_names_its_card_first_and_none_offers_it_again_without_a_word():
    for frame in PRESSED:
        if own := frame.change.own_card:
            before, lines = frame.change.tables[0], news(frame)
            assert (own.card, str(own.card) in lines[0]) == (before.waste_top, True)
            assert own.slot is None or frame.table.reserve[own.slot] == own.card
            assert own.depth is None or frame.table.waste[-1 - own.depth] == own.card
            is_back = frame.table.waste == before.waste and not frame.ending
            assert is_back == ("uncovered again" in lines[-1])


@pytest.mark.parametrize("lang", available(), ids=lambda lang: lang.code)
def test_no_line_is_long(lang):
    for line in {line for frame in PRESSED for line in news(replace(frame, language=lang))}:
        assert sum(1 + (unicodedata.east_asian_width(char) == "W") for char in line) <= 64, line
