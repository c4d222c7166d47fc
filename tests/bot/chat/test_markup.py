import pytest

from bot.chat.markup import player_name
from render.language import ENGLISH


@pytest.mark.parametrize("name", ["נועה", "نور", "Ann ٣", "\u202eנועה\u2069"])
def test_a_name_that_runs_right_to_left_is_isolated_from_its_line(name):
    shown = player_name(ENGLISH, name)
    assert (shown[0], shown[-1]) == ("\u2068", "\u2069")
    assert shown[1:-1] == name.strip("\u202e\u2069")


def test_any_other_name_is_left_as_it_is():
    assert player_name(ENGLISH, "7even") == "7even"
