"""What the migration to format 4 makes of the daily's old rows, on each kind of database."""

from datetime import UTC, datetime, time, timedelta

import pytest

from bot.games import closing
from bot.games.calendar import Period, totals_keys
from storage import admin_log, dailies, members, public_messages, servers, standings
from storage.members import Streak
from storage.public_messages import Problem
from tests.bot.club import DAY, SERVER, Club
from tests.bot.daily.history import add_daily, add_member, insert, opened

TODAY = datetime.now(UTC).date()
"""The migration reads the real clock."""


async def test_old_forms_become_the_present_ones(database_url):
    async with opened(database_url, 2) as db:
        await insert(
            db,
            "servers",
            id=SERVER,
            post_channel_id=5,
            post_problem="In <#5> I lack **Attach Files**.",
        )
        await insert(
            db, "admin_actions", server_id=SERVER, number=1, done_at=1, action="setup <#5> UTC"
        )
        for user_id, length in enumerate((0, 6, 13, 30), 1):
            await add_member(db, user_id, streak=length, longest_streak=30, streak_daily=1)
        results = (1, "won", 104, 120), (2, "won", 104, 110), (3, "lost", 9, 2), (4, "lost", 9, 1)
        await add_daily(db, 1, TODAY, *results)
    async with opened(database_url) as db:
        assert (await public_messages.get(db, SERVER)).problem is Problem.NO_ANSWER
        assert (await admin_log.recent(db, SERVER, 1))[0].action == "setup #5 UTC"
        assert [await members.streak(db, SERVER, user_id) for user_id in (1, 2, 3, 4)] == [
            Streak(length, 30, 1, *earned)
            for length, *earned in ((0, 0, 0), (6, 0, 6), (13, 1, 6), (30, 2, 2))
        ]
        lines = (await standings.of_day(db, 1, range(1, 5))).lines
        assert [(line.rank, line.user_id, line.wins) for line in lines] == [
            (1, 2, 1),
            (2, 1, 1),
            (3, 3, 0),
            (3, 4, 0),
        ]


async def test_what_format_3_knew_is_kept(database_url):
    async with opened(database_url, 3) as db:
        await insert(
            db, "servers", id=SERVER, post_channel_id=5, post_problem="refused", ping_role_id=5
        )
        await insert(db, "shards", id=0, shard_count=1, seen_at=1)
        await add_member(db, 1, streak=30, forgiven_days=0, days_in_a_row=5)
        await add_daily(db, 1, ahead := TODAY + timedelta(9))  # so the host's clock is slow
    async with opened(database_url) as db:
        server = await servers.get(db, SERVER)
        assert ((await public_messages.get(db, SERVER)).problem, server.is_own_role(5)) == (
            Problem.REFUSED,
            False,
        )
        assert await members.streak(db, SERVER, 1) == Streak(30, 0, 0, 0, 5)
        assert (await dailies.by_id(db, 1)).day == ahead


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([-3, 200], [-3, 0]),
        ([1, 200], [1, 2]),
        ([30000, 30007], [-1, 0]),
        ([1, 5, 6, 7, 8, 9, 10, 11], [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
async def test_a_daily_from_the_future_keeps_its_results_and_the_days_go_on(
    database_url, workers, before, after
):
    async with opened(database_url, 2) as db:
        await insert(db, "servers", id=SERVER, post_due_at=2**40, post_rests_until=2**40)
        await add_member(db, 1)
        for number, ahead in enumerate(before, 1):
            await add_daily(db, number, TODAY + timedelta(ahead), (1, "won", 104, 100))
    async with opened(database_url) as db:
        dealt, totals = await dailies.from_number(db, SERVER, 1), {}
        late = (datetime.now(UTC).date() - TODAY).days  # midnight may have come meanwhile
        for daily, ahead in zip(dealt, after, strict=True):
            assert ahead <= (daily.day - TODAY).days <= ahead + late
            assert daily.closes_at == datetime.combine(daily.day, time(), UTC).timestamp() + DAY
            for period in totals_keys(daily.day).values():
                totals[period] = totals.get(period, 0) + 1
        rows = await db.run("SELECT period, points, wins, played FROM totals")
        assert sorted(map(tuple, rows)) == sorted((key, 154 * n, n, n) for key, n in totals.items())
        assert not await db.run("SELECT 1 FROM public_messages WHERE due_at > $1", 2**39)
        club = Club(db, workers)
        club.time = dealt[-1].closes_at
        assert (await closing.current_day(club.app, SERVER)).number == len(dealt) + 1
        assert await club.table(Period.ALL) == [(1, 1, 154 * len(dealt))]
