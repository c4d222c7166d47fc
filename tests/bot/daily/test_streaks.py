import pytest

from bot.admin import actions
from bot.daily import bulletin, days, entry
from bot.games import closing
from oddeven.grading import daily_deal
from storage import dailies, members, outages
from storage.members import Streak
from tests.bot.club import DAY, ON_ONE_DATABASE, SERVER, asked, resign
from tests.bot.daily.history import go_down
from tests.recorded import LOST
from tests.seeding import shared


@pytest.fixture
def ann(club):
    return club.visit(1)


async def play_today(club, ann):
    await dailies.add(club.db, SERVER, *await closing.current_day(club.app, SERVER), LOST.deal, ())
    await entry.enter(club.app, ann)
    await club.play(ann, LOST.moves)


async def streak_of(club, ann):
    streak = await club.streak(ann)
    return streak.length, streak.forgiven_days


async def live_through(club, ann, calendar):
    """A letter a day: played, missed, or down. Returns the streak on the day after."""
    for day in calendar:
        if day == "p":
            await play_today(club, ann)
        if day == "d":
            await go_down(club, club.time, 5 * 3600)
        club.time += DAY
    return await streak_of(club, ann)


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


async def test_the_post_and_the_warning_count_the_forgiven_days(club, ann):
    await live_through(club, ann, "p")
    await members.set_streak(club.db, SERVER, 1, Streak(13, 20, 1, 1, 6))
    assert await live_through(club, ann, "pm") == (14, 1)
    post = await bulletin.of_open_day(club.app, await days.open_today(club.app, SERVER))
    assert post.streaks == [("Player 1", 14)]
    await entry.enter(club.app, ann)
    assert "uses up a forgiven day" in str(await asked(resign, club.app, ann))


async def test_a_bot_that_has_only_just_come_back_knows_that_it_was_down(club, ann):
    await live_through(club, ann, "p")
    await outages.mark_alive(club.db, 1, 0, club.time - DAY)
    assert await live_through(club, ann, "mmp") == (2, 0)


@pytest.mark.parametrize(
    ("spells", "streak"),
    [
        ([("23:01", 59)], 1),
        ([(hour, 55) for hour in ("08:00", "12:00", "18:00", "21:00")], 1),
        ([("23:55", 5)], 1),
        ([("12:00", 2)], 0),  # a restart
    ],
)
async def test_any_outage_longer_than_a_restart_excuses_its_day(club, ann, spells, streak):
    await live_through(club, ann, "p")
    for began, minutes in spells:
        club.set_clock(f"2026-03-03T{began}Z")
        await go_down(club, club.time, minutes * 60)
    club.set_clock("2026-03-04T12:00Z")
    assert await streak_of(club, ann) == (streak, 0)
    club.time += DAY
    assert await streak_of(club, ann) == (0, 0)  # it excuses no other day


@ON_ONE_DATABASE
async def test_an_outage_of_just_over_three_minutes_excuses_its_day(club, ann):
    await live_through(club, ann, "p")
    await go_down(club, club.time, 181 + outages.MARK_SECONDS)  # its next mark is a minute later
    club.time += DAY
    assert await streak_of(club, ann) == (1, 0)


async def test_nobody_is_warned_of_a_streak_that_an_outage_has_made_safe(club, ann):
    await live_through(club, ann, "p")
    await entry.enter(club.app, ann)
    assert "ends your streak" in str(await asked(resign, club.app, ann))
    await go_down(club, club.time - 600, 600)
    assert "streak" not in str(await asked(resign, club.app, ann))


@pytest.mark.parametrize(
    ("moved_at", "zone", "next_played", "forgiven_left"),
    [
        ("03T16:00", "Asia/Tokyo", ["03T16:00", "04T12:00"], 1),  # there it is the 4th already
        ("04T16:00", "Asia/Tokyo", ["04T16:00", "05T12:00"], 0),  # likewise after a missed day
        ("02T13:00", "Pacific/Kiritimati", ["03T12:00"], 0),  # a day of ten hours is missed
        ("02T13:00", "Etc/GMT+12", ["04T13:00"], 0),  # and one of 36 hours
    ],
)
async def test_a_change_of_zone_costs_no_more_than_the_days_really_missed(
    club, ann, moved_at, zone, next_played, forgiven_left
):
    await play_today(club, ann)
    await members.set_streak(club.db, SERVER, 1, Streak(7, 7, 1, 1, 0))
    club.set_clock(f"2026-03-{moved_at}Z")
    await actions.setup(club.app, club.admin, None, zone)
    for moment in next_played:
        club.set_clock(f"2026-03-{moment}Z")
        await club.lose_daily(ann)
    assert await streak_of(club, ann) == (7 + len(next_played), forgiven_left)


async def test_a_skipped_date_is_not_a_missed_day(club, ann):
    await actions.setup(club.app, club.admin, None, "America/Los_Angeles")
    await play_today(club, ann)
    await members.set_streak(club.db, SERVER, 1, Streak(7, 7, 1, 1, 0))
    await actions.setup(club.app, club.admin, None, "Pacific/Auckland")  # skips the 3rd
    club.set_clock("2026-03-05T12:00+13:00")
    assert await streak_of(club, ann) == (7, 0)


async def test_a_lapsed_streak_does_not_compare_each_day_with_each_outage(club, ann, monkeypatch):
    await live_through(club, ann, "p")
    spells = [(club.time + day * DAY, club.time + day * DAY + 600) for day in range(3000)]
    compared = []

    class Moment(int):
        def __lt__(self, other):
            compared.append(self)
            return super().__lt__(other)

    async def since(*_):
        return [(Moment(began), ended) for began, ended in spells]

    monkeypatch.setattr(outages, "since", since)
    club.time += len(spells) * DAY
    assert await streak_of(club, ann) == (1, 0)
    assert len(spells) <= len(compared) < 20 * len(spells)


async def test_tomorrow_is_dealt_ahead_at_its_own_difficulty(club):
    await days.open_today(club.app, SERVER)
    await days.deal_ahead(club.app)
    ((ahead,),) = await club.db.run("SELECT deal FROM next_deals")
    club.time += DAY
    tuesday = await days.open_today(club.app, SERVER)
    assert tuesday.level == 2
    assert await club.db.run("SELECT 1 FROM dailies WHERE deal = $1 AND id = $2", ahead, tuesday.id)
    assert await dailies.pop_next(club.db, SERVER, 2) is None


@pytest.mark.parametrize("is_dealt_ahead", [False, True])
@ON_ONE_DATABASE
async def test_a_sundays_cards_are_of_level_seven(club, is_dealt_ahead):
    club.set_clock("2026-03-07T12:00Z")
    if is_dealt_ahead:
        await play_today(club, club.visit(1))
        await days.deal_ahead(club.app)
    club.time += DAY
    sunday = await days.open_today(club.app, SERVER)
    assert await dailies.deal(club.db, sunday.id) == shared(daily_deal, 7).deal


async def test_a_crowded_day_closes_in_short_transactions_and_ranks_everyone(club, monkeypatch):
    for user in range(1, 2 * closing.CLOSED_AT_A_TIME + 6):
        await entry.enter(club.app, club.visit(user))
    begin, transactions = club.db.transaction, []
    monkeypatch.setattr(club.db, "transaction", lambda: transactions.append(1) or begin())
    club.time += DAY
    assert (await club.page(club.visit(1), date="yesterday")).listing.ranked == 45
    assert len(transactions) == 3
