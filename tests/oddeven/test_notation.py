import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddeven.game import Game
from oddeven.notation import (
    MAX_RECORD_BYTES,
    NotationError,
    read_deal,
    read_record,
    write_deal,
    write_moves,
    write_record,
)
from oddeven.position import IllegalMoveError
from tests.oddeven.walks import games
from tests.recorded import WON

DEAL, MOVES = write_deal(WON.deal), write_moves(WON.moves)
RECORD = f"deal: {DEAL}\nmoves: {MOVES}\n"


def with_symbols(symbols, selector=""):
    return re.sub(r"(?<=\w)[CDHS]", lambda m: symbols["CDHS".index(m[0])] + selector, RECORD)


FORMS = {
    "lower case": RECORD.lower(),
    "upper case": RECORD.upper(),
    "10 for T": RECORD.replace("T", "10"),
    "suit symbols": with_symbols("♣♦♥♠"),
    "hollow symbols": with_symbols("♧♢♡♤"),
    "emoji symbols": with_symbols("♣♦♥♠", "\ufe0f"),
    "text symbols": with_symbols("♣♦♥♠", "\ufe0e"),
    "commas": RECORD.replace(" ", ", "),
    "bare commas": RECORD.replace(" ", ","),
    "tabs": RECORD.replace(" ", "\t"),
    "no-break spaces": RECORD.replace(" ", "\u00a0"),
    "wrapped and blank lines": RECORD.replace("H ", "H\n\n"),
    "comments": f"# my best deal: ever\ndeal: {DEAL} # moves: none\nmoves: {MOVES} # won",
    "code fence": f"```\n{RECORD}```",
    "code fence with a language": f"```yaml\r\n{RECORD}```",
    "code fence on one line": f"```deal: {DEAL} moves: {MOVES}```",
    "inline code": f"`deal: {DEAL}`\n`moves: {MOVES}`",
    "CRLF": RECORD.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + RECORD,
    "moves first": f"moves: {MOVES}\ndeal : {DEAL}",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_record_reads_the_same_however_it_was_typed(form):
    assert read_record(FORMS[form]) == WON


@given(games)
def test_records_round_trip(game):
    assert read_record(write_record(game)) == game


@pytest.mark.parametrize("record", [f"deal: {DEAL}", f"deal: {DEAL}\nmoves:", DEAL])
def test_moves_may_be_missing_or_empty(record):
    assert read_record(record) == Game(WON.deal)


def test_a_deal_can_be_taken_from_a_whole_record():
    assert read_deal(RECORD.replace("\n", " ")) == WON.deal


@pytest.mark.parametrize(
    ("record", "error", "message"),
    [
        ("", NotationError, "There is no deal"),
        ("deal: 2H 1X", NotationError, "Card 2 of the deal, “1x”, is not a card"),
        (f"deal: {DEAL[3:]}", NotationError, f"103 cards, with 1 of {DEAL[:2]}"),
        (f"deal: {DEAL.replace('AS', 'KD', 1)}", NotationError, "has 3 of KD, 1 of AS"),
        (f"deal: {DEAL}\nmoves: f f x", NotationError, "Move 3, “x”, is not a move"),
        (f"deal: {DEAL}\nmoves: f r", IllegalMoveError, r"Move 2 \(r\) is illegal. The redeal"),
        (RECORD + "f", IllegalMoveError, f"Move {len(WON.moves) + 1} .* it was won"),
        (RECORD * 2, NotationError, "“deal:” stands twice"),
        ("Look!\n" + RECORD, NotationError, "“look!” stands before “deal:”"),
        (RECORD.ljust(MAX_RECORD_BYTES + 1), NotationError, "at most 64 KiB"),
    ],
    ids=range(10),
)
def test_a_wrong_record_names_the_card_or_the_move(record, error, message):
    with pytest.raises(error, match=message):
        read_record(record)


def test_a_record_may_fill_the_limit():
    assert read_record(RECORD.ljust(MAX_RECORD_BYTES)) == WON


@settings(max_examples=300)
@given(st.integers(0, len(RECORD)), st.integers(0, 9), st.text())
def test_a_mangled_record_is_read_or_refused_in_words(place, cut, noise):
    try:
        game = read_record(RECORD[:place] + noise + RECORD[place + cut :])
    except (NotationError, IllegalMoveError) as refusal:
        message = str(refusal)
    else:
        message = write_record(game)[:50]
    assert message.isprintable()
    assert len(message) < 200
