import pytest

from bot.account import stats
from bot.daily import bulletin, days
from bot.play import dealing, leaving
from storage import dailies, members, outages
from storage.members import Streak
from tests.bot.club import DAY, SERVER, asked
from tests.recorded import LOST


@pytest.fixture
def ann(club):
    return club.visit(1)


async def live_through(club, ann, calendar):
    """A letter a day: played, missed, or down. Returns the streak on the day after."""
    for day in calendar:
        if day == "p":
            await dailies.add(
                club.db, SERVER, *await days.current_day(club.app, SERVER), LOST.deal, ()
            )
            await dealing.daily(club.app, ann, None)
            await club.play(ann, LOST.moves)
        if day == "d":
            for hours in (0, 5):
                await outages.mark_alive(club.db, 1, 0, club.time + 3600 * hours)
            await club.db.run("DELETE FROM shards")
        club.time += DAY
    record = await stats.of_player(club.app, ann, ann.user_id)
    return record.streak, record.forgiven_days


@pytest.mark.parametrize(
    ("calendar", "expected"),
    [
        ("ppddp", (3, 0)),
        ("ppdmp", (1, 0)),
        ("p" * 6 + "m", (0, 0)),
        ("p" * 7, (7, 1)),
        ("p" * 7 + "mp", (8, 0)),
        ("p" * 7 + "dp", (8, 1)),
        ("p" * 7 + "mm", (0, 0)),
        ("p" * 13 + "mp", (14, 0)),
        ("p" * 21, (21, 2)),
    ],
)
async def test_downtime_costs_nothing_and_a_full_week_forgives_a_day(club, ann, calendar, expected):
    assert await live_through(club, ann, calendar) == expected


async def test_a_stored_streak_carries_on_with_the_days_that_it_had_earned(club, ann):
    await live_through(club, ann, "p")
    await members.set_streak(club.db, SERVER, 1, Streak(13, 20, 1))
    assert await live_through(club, ann, "pm") == (14, 1)
    post = await bulletin.of_open_day(club.app, await days.open_today(club.app, SERVER))
    assert post.streaks == [("Player 1", 14)]
    await dealing.daily(club.app, ann, None)
    assert "uses up a forgiven day" in str(await asked(leaving.resign, club.app, ann))


async def test_a_bot_that_has_only_just_come_back_knows_that_it_was_down(club, ann):
    await live_through(club, ann, "p")
    await outages.mark_alive(club.db, 1, 0, club.time - DAY)
    assert await live_through(club, ann, "mmp") == (2, 0)


async def test_tomorrow_is_dealt_ahead_at_its_own_difficulty(club):
    await days.open_today(club.app, SERVER)
    await days.deal_ahead(club.app)
    ((ahead,),) = await club.db.run("SELECT deal FROM next_deals")
    club.time += DAY
    tuesday = await days.open_today(club.app, SERVER)
    assert tuesday.level == 2
    assert await club.db.run("SELECT 1 FROM dailies WHERE deal = $1 AND id = $2", ahead, tuesday.id)
    assert await dailies.take_next(club.db, SERVER, 2) is None


async def test_a_crowded_day_closes_in_short_transactions_and_ranks_everyone(club, monkeypatch):
    for user in range(1, 2 * days.CLOSED_AT_A_TIME + 6):
        await dealing.daily(club.app, club.visit(user), None)
    begin, transactions = club.db.transaction, []
    monkeypatch.setattr(club.db, "transaction", lambda: transactions.append(1) or begin())
    club.time += DAY
    assert (await club.page(club.visit(1), date="yesterday")).listing.ranked == 45
    assert len(transactions) == 3
