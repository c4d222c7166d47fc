from dataclasses import replace

import pytest

from bot.admin import actions
from bot.core import admission
from bot.core.refusals import Refusal

HERE, ELSEWHERE = 5, 6


async def play_in(club, channel_id):
    visit = replace(club.visit(1), channel_ids=frozenset([channel_id]))
    admission.require_play_channel(*await admission.look_up(club.app, visit))


async def test_play_follows_the_chosen_channels_and_the_post_at_once(club):
    await play_in(club, HERE)
    await actions.limit_channels(club.app, club.admin, [ELSEWHERE])
    await play_in(club, ELSEWHERE)
    with pytest.raises(Refusal, match="keeps solitaire"):
        await play_in(club, HERE)
    await actions.setup(club.app, club.admin, HERE, None)
    await play_in(club, HERE)
    await actions.switch_off(club.app, club.admin)
    with pytest.raises(Refusal, match="keeps solitaire"):
        await play_in(club, HERE)


async def test_a_name_that_changes_and_changes_back_is_followed(club):
    await club.lose_daily(club.visit(1))
    for name in ("Ann", "Annie", "Ann"):
        await admission.look_up(club.app, club.visit(1, name=name))
        assert (await club.page(club.visit(2))).listing.lines[0].name == name
