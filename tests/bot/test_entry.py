import asyncio
from dataclasses import replace

import pytest

from bot import admin, entry, privacy
from bot.app import Refusal
from storage import servers
from tests.bot.club import confirmed

HERE, ELSEWHERE = 5, 6


def in_channel(visit, channel_id):
    return replace(visit, channel_ids=frozenset([channel_id]))


async def test_a_repeated_visit_needs_no_database(club):
    visit = in_channel(club.visit(1), HERE)
    await entry.admit(club.app, visit, to_play=True)
    await entry.admit(replace(club.app, db=None), visit, to_play=True)
    assert list(club.app.admitted.values()) == [visit]


async def test_neither_another_channel_nor_a_look_at_the_stats_lets_a_member_play(club):
    await admin.limit_channels(club.app, club.admin, [HERE])
    await entry.admit(club.app, in_channel(club.visit(1), HERE), to_play=True)
    await entry.admit(club.app, in_channel(club.visit(1), ELSEWHERE), to_play=False)
    with pytest.raises(Refusal, match="keeps solitaire"):
        await entry.admit(club.app, in_channel(club.visit(1), ELSEWHERE), to_play=True)


async def test_switching_the_post_off_closes_its_channel_at_once(club):
    visit = in_channel(club.visit(1), HERE)
    await admin.limit_channels(club.app, club.admin, [ELSEWHERE])
    await admin.setup(club.app, club.admin, HERE, None)
    await entry.admit(club.app, visit, to_play=True)
    await admin.switch_off(club.app, club.admin)
    with pytest.raises(Refusal, match="keeps solitaire"):
        await entry.admit(club.app, visit, to_play=True)


async def test_a_visit_that_an_admin_overtakes_is_not_remembered(club):
    visit = in_channel(club.visit(1), HERE)
    has_read, admin_is_done = asyncio.Event(), asyncio.Event()

    class SlowToAnswer:
        async def run(self, *statement):
            rows = await club.db.run(*statement)
            has_read.set()
            await admin_is_done.wait()
            return rows

    slow_app = replace(club.app, db=SlowToAnswer())
    overtaken = asyncio.create_task(entry.admit(slow_app, visit, to_play=True))
    await has_read.wait()
    await admin.limit_channels(club.app, club.admin, [ELSEWHERE])
    admin_is_done.set()
    await overtaken
    with pytest.raises(Refusal, match="keeps solitaire"):
        await entry.admit(club.app, visit, to_play=True)


async def test_a_name_that_changes_and_changes_back_is_followed(club):
    await club.lose_daily(club.visit(1))
    for name in ("Ann", "Annie", "Ann"):
        visit = club.visit(1, name=name)
        await entry.admit(club.app, visit, to_play=True)
        assert (await servers.with_member_name(club.db, visit.server_id, 1))[1] == name


async def test_deleting_ones_data_leaves_no_name_remembered(club):
    await entry.admit(club.app, club.visit(1), to_play=True)
    await confirmed(privacy.erase, club.app, club.visit(1))
    assert not club.app.admitted


async def test_only_so_many_visits_are_remembered(club, monkeypatch):
    monkeypatch.setattr(entry, "MOST_REMEMBERED", 3)
    for user_id in range(1, 11):
        await entry.admit(club.app, club.visit(user_id), to_play=True)
        assert 0 < len(club.app.admitted) <= 3
