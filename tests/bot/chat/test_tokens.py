"""How long an interaction's token is held."""

import weakref
from types import SimpleNamespace

import pytest
from discord import Object

from bot.chat.tokens import Tokens

MINUTE = 60


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000, monotonic=lambda: clock.now)
    monkeypatch.setattr("bot.chat.tokens.time", clock)
    return clock


def test_a_token_edits_its_own_message_for_fourteen_minutes(clock):
    tokens = Tokens()
    tokens.keep(answer := Object(1))
    clock.now += 14 * MINUTE - 1
    assert [tokens.answer(message_id) for message_id in (1, 2, None)] == [answer, None, None]
    clock.now += 1
    assert tokens.answer(1) is None


def test_a_later_press_brings_its_own_token_and_fourteen_minutes_more(clock):
    tokens = Tokens()
    tokens.keep(Object(1))
    clock.now += 10 * MINUTE
    tokens.keep(later := Object(1))
    clock.now += 14 * MINUTE - 1
    assert tokens.answer(1) is later


def test_a_dropped_token_is_not_offered_again(clock):
    tokens = Tokens()
    tokens.keep(Object(1))
    for message_id in (1, 2):
        tokens.drop(message_id)
    assert tokens.answer(1) is None


def test_an_expired_token_is_let_go_even_behind_one_that_was_renewed(clock):
    tokens = Tokens()
    for message_id in (1, 2):
        tokens.keep(Object(message_id))
    expired = weakref.ref(tokens.answer(2))
    for message_id in (1, 3):
        clock.now += 10 * MINUTE
        tokens.keep(Object(message_id))
    assert (expired(), tokens.answer(1)) == (None, Object(1))
