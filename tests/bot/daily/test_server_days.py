"""The server's own streak, the hour at which its day turns, and how its post opens."""

import asyncio
import random
import re
from dataclasses import replace

import pytest

from bot.admin import actions, resetting
from bot.daily import bulletin, days, entry
from bot.daily.chat import daily_posts
from bot.games import closing, streaks
from bot.games.calendar import day_at
from bot.games.results import end_attempt
from bot.race import opening
from render.language import ENGLISH, available
from storage import dailies, members, personal_data, servers
from storage.attempts import Outcome
from storage.servers import Server
from tests.bot.club import DAY, ON_ONE_DATABASE, OTHER_SERVER, SERVER, Club, confirmed
from tests.bot.daily.history import ZONES, add_daily, add_member, go_down, insert, opened
from tests.bot.race.runs import run
from tests.bot.relay.team import say_nothing
from tests.recorded import LOST

CALENDARS = {
    "www": 3,
    "wwl": 0,
    "ww-": 0,
    "wwlw": 1,
    "ww-w": 1,
    "w---ww": 2,
    "wwdd": 2,
    "wdwDw": 3,
    "wd-w": 1,
    "w-dw": 1,
    "wwhw": 1,
    "ll": 0,
}
"""A letter a day, and the streak on the day after. A day is won, lost, won by a hidden member, or
not played (-). The bot is down on a day that is not played (d), or that is lost (D)."""
HIDDEN = 9


async def today(club):
    """Deals without a search for a fair deal."""
    await closing.close_overdue(club.app, SERVER)
    await dailies.add(club.db, SERVER, *await closing.current_day(club.app, SERVER), LOST.deal, ())
    return await days.open_today(club.app, SERVER)


async def end(club, user_id, outcome=Outcome.WON):
    await today(club)
    await entry.enter(club.app, visit := club.visit(user_id))
    game_id = (await club.stored(visit)).id
    async with club.app.changing(SERVER) as tx:
        await end_attempt(tx, game_id, outcome, club.time)
        await tx.run("UPDATE games SET state = 'resigned' WHERE id = $1", game_id)


async def streak(club):
    return (await streaks.of_server(club.db, await today(club), club.time)).length


async def live_through(club, calendar):
    for day in calendar:
        if day in "wlhD":
            await end(club, HIDDEN if day == "h" else 1, Outcome("won" if day in "wh" else "lost"))
        if day in "dD":
            await go_down(club, club.time, 3600)
        club.time += DAY


async def post_text(club, lang=ENGLISH):
    post = await bulletin.of_open_day(club.app, await today(club))
    return "\n".join(
        getattr(item, "content", "") for item in daily_posts.open_day(lang, post, None).items
    )


@pytest.mark.parametrize(("calendar", "expected"), CALENDARS.items())
async def test_a_day_without_a_win_ends_the_streak_unless_the_bot_was_down(
    club, calendar, expected
):
    await resetting.set_excluded(club.app, club.admin, HIDDEN, True)
    await live_through(club, calendar)
    assert await streak(club) == expected


@pytest.mark.parametrize(("calendar", "expected"), CALENDARS.items())
async def test_an_upgraded_server_has_the_streak_that_its_dailies_show(
    database_url, workers, calendar, expected
):
    async with opened(database_url, 3) as db:
        club, number = Club(db, workers), 1
        await insert(db, "servers", id=SERVER)
        await insert(db, "exclusions", server_id=SERVER, user_id=HIDDEN)
        for user_id in (1, HIDDEN):
            await add_member(db, user_id)
        for yesterday, day in zip(f"-{calendar}", calendar, strict=False):
            if day in "wlhD":
                number += 2 if yesterday in "-d" else 1
                result = HIDDEN if day == "h" else 1, "won" if day in "wh" else "lost", 9, 9
                await add_daily(db, number, day_at(club.time, Server(SERVER), None).date, result)
            if day in "dD":
                await go_down(club, club.time, 3600)
            club.time += DAY
    async with opened(database_url) as db:
        upgraded = Club(db, workers)
        upgraded.time = club.time
        assert await streak(upgraded) == expected


async def test_a_day_counts_once_and_stays_counted_when_its_winners_are_gone(club):
    assert "If anybody wins today, this server starts a streak." in await post_text(club)
    await live_through(club, "w")
    for user_id in (1, 2):
        await end(club, user_id)
    assert "streak: 2 days.** Somebody has won today." in await post_text(club)
    await resetting.set_excluded(club.app, club.admin, 1, True)
    async with club.db.transaction() as tx:
        await personal_data.erase(tx, 2, ["players"])
    club.time += DAY
    shown = await post_text(club)
    assert ("streak: 2 days" in shown, "Player" in shown) == (True, False)


async def test_a_retry_that_wins_keeps_the_servers_streak_and_the_players(club):
    await live_through(club, "w")
    await end(club, 1, Outcome.RESIGNED)
    await resetting.reset_daily(club.app, club.admin, 1)
    await end(club, 1)
    assert (await streak(club), (await club.streak(club.visit(1))).length) == (2, 2)


async def test_clearing_the_leaderboard_starts_the_streak_afresh(club):
    await live_through(club, "ww")
    await end(club, 1)
    await confirmed(resetting.reset_leaderboard, club.app, club.admin)
    assert await streak(club) == 0
    assert "Yesterday" not in await post_text(club)
    await end(club, 2)
    assert await streak(club) == 1


@pytest.mark.parametrize("calendar", ["www", "wlll"])
async def test_neither_a_live_streak_nor_a_lapsed_one_reads_past_days(club, calendar, monkeypatch):
    await live_through(club, calendar)
    daily = await today(club)
    monkeypatch.delattr(dailies, "from_number")
    found = await streaks.of_server(club.db, daily, club.time)
    assert found.length == (0 if "l" in calendar else 3)


async def test_no_change_of_hour_or_zone_breaks_a_streak(club):
    rng = random.Random(1)
    await end(club, 1)  # a first daily that nobody has begun would move with the change
    for length in range(1, 41):  # through the change to summer time
        closes_at = (await closing.current_day(club.app, SERVER)).closes_at
        for step in rng.sample(["change", "change", "win"], 3):
            club.time = rng.randrange(club.time, closes_at)
            if step == "win":
                await end(club, 1)
            elif await today(club):
                zone = rng.choice([None, rng.choice(ZONES)])
                await actions.setup(club.app, club.admin, None, zone, rng.randrange(24))
        assert await streak(club) == (await members.streak(club.db, SERVER, 1)).length == length
        club.time = closes_at


async def test_a_new_hour_does_not_take_away_a_day_that_nobody_has_played_yet(club):
    await actions.setup(club.app, club.admin, None, None, 20)
    club.set_clock("2026-03-02T21:00Z")
    await live_through(club, "w")
    club.set_clock("2026-03-04T10:00Z")  # still the 3rd, until 20:00
    await actions.setup(club.app, club.admin, None, None, 0)
    assert (await today(club)).day.isoformat() == "2026-03-03"
    assert (await streak(club), (await servers.get(club.db, SERVER)).hour) == (1, 0)


async def test_of_several_processes_one_says_hello_and_only_to_a_new_server(club):
    await servers.begin_greeting(club.db, club.time)
    await servers.begin_greeting(club.db, club.time + DAY)  # a restart
    assert await servers.mark_greeted(club.db, SERVER, club.time - 1, "de") is None
    tries = (servers.mark_greeted(club.db, SERVER, club.time, "de") for _ in range(5))
    assert [*filter(None, await asyncio.gather(*tries))] == ["de"]
    await actions.setup(club.app, replace(club.admin, server_id=OTHER_SERVER), 5, None)
    assert await servers.mark_greeted(club.db, OTHER_SERVER, club.time, "de") is None


async def test_the_post_comes_at_the_chosen_hour(world, boss):
    await world.down_until("2026-01-05T10:00Z")
    await boss.admin("setup", channel=world.channel, timezone="Berlin", hour=9)
    status = (await boss.admin("status")).text
    assert ("**The day turns at:** 09:00" in status, "Berlin 09:00" in status) == (True, True)
    await world.wait_until("2026-01-06T07:59Z")
    assert len(world.posts()) == 1
    await world.wait_until("2026-01-06T08:01Z")
    assert "Tuesday 6 January" in world.posts()[1].text
    assert "turns at:** 00:00" in (await boss.admin("setup", hour=0)).text


@pytest.mark.parametrize(
    "name", ["*" * 31 + "א", "W" * 32, "W" * 10], ids=["escaped", "long", "short"]
)
async def test_ties_are_collapsed_and_in_the_plural(club, name):
    club.set_clock("2026-05-31T12:00Z")  # the next day has two sets of champions
    last = await today(club)
    club.time += DAY
    daily = await today(club)
    await servers.set_streak(club.db, SERVER, 9999, last.number)
    for sql in (
        """INSERT INTO players (user_id) WITH RECURSIVE n (i) AS
            (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000) SELECT i FROM n""",
        f"""INSERT INTO members (server_id, user_id, name, streak, streak_daily)
            SELECT {SERVER}, user_id, '{name}', 9999, 1 FROM players""",
        """INSERT INTO attempts (daily_id, user_id, number, outcome, score, turned, listed)
            SELECT id, user_id, 1, CASE user_id % 2 WHEN 0 THEN 'won' ELSE 'lost' END,
                CASE user_id % 2 WHEN 0 THEN 104 ELSE user_id % 104 END, 190, 1
            FROM dailies, players""",
        f"""INSERT INTO totals SELECT {SERVER}, period, user_id, 4774, 31, 31
            FROM players, (SELECT '2026-05' AS period UNION SELECT '2026-W22') AS periods""",
    ):
        await club.db.run(sql)
    post = await bulletin.of_open_day(club.app, daily)
    assert all(post.champions.values())
    for lang in available():
        reply = daily_posts.open_day(lang, post, 2**63 - 1)
        assert reply.length() <= 4000
        opening = reply.items[0].content
        if "א" in name:
            assert opening.count("\u2068") == opening.count("א") == opening.count("\u2069")
    shown = await post_text(club)
    assert all(
        part in shown for part in ("Yesterday's winners", "and 997 more", "week's champions")
    )
    assert len(re.findall("W+|א", shown)) == 15  # three each of five ties


async def test_a_hidden_winner_who_is_included_in_time_counts_for_the_servers_streak(club):
    await live_through(club, "w")
    await resetting.set_excluded(club.app, club.admin, HIDDEN, True)
    await end(club, HIDDEN)
    await resetting.set_excluded(club.app, club.admin, HIDDEN, False)
    assert "Somebody has won today." in await post_text(club)
    club.time += DAY
    assert await streak(club) == 2


@ON_ONE_DATABASE
async def test_a_hidden_winner_who_is_included_after_the_close_does_not_count(club):
    await resetting.set_excluded(club.app, club.admin, HIDDEN, True)
    await live_through(club, "wh")
    await resetting.set_excluded(club.app, club.admin, HIDDEN, False)
    assert await streak(club) == 0


@pytest.mark.parametrize(("players", "files"), [(9, []), (10, ["scores.png"])])
@ON_ONE_DATABASE
async def test_the_final_post_has_a_chart_if_ten_played(club, players, files):
    for user_id in range(1, players + 1):
        await end(club, user_id, Outcome.LOST)
    post = await bulletin.of_closed_day(club.app, (await today(club)).id)
    assert [*(await daily_posts.closed_day(ENGLISH, post)).files] == files


@ON_ONE_DATABASE
async def test_the_post_lists_the_top_fifteen(club):
    for user_id in range(1, 17):
        await end(club, user_id, Outcome.LOST)
    await club.db.run("UPDATE attempts SET score = 50 - user_id")
    assert "**15.** 35/104 · Player 15\n-# and 1 more" in await post_text(club)


@ON_ONE_DATABASE
async def test_the_post_lists_the_first_three_of_todays_race(club):
    race_id = await opening.race_of_day(club.app, club.visit(1), await today(club), say_nothing)
    for user_id in range(1, 5):
        await run(club, club.visit(user_id), race_id, "10000", seconds_a_puzzle=user_id)
    assert re.search(r"race\*\*\n🥇 .*1\n🥈 .*2\n🥉 .*3\nand 1 more", await post_text(club))


async def test_a_first_daily_that_nobody_has_begun_moves_with_the_first_change(club):
    first = await today(club)
    state = await actions.setup(club.app, club.admin, None, "Honolulu", 23)
    assert (await today(club)).id == first.id
    assert (
        state.today.closes_at - club.time < state.tomorrow.closes_at - state.today.closes_at == DAY
    )


async def test_a_daily_that_a_change_stretches_is_announced(world, ann, boss):
    await ann.slash("daily")
    said = await boss.admin("setup", timezone="Honolulu", hour=16)
    assert "**The next daily** lasts 50 hours" in said.text


async def test_status_counts_the_members_of_two_weeks_and_those_who_came_back(world, boss):
    ann, bob, cat, dan = map(world.member, ("Ann", "Bob", "Cat", "Dan"))
    for day, players in (("01", [dan]), ("02", [ann, bob]), ("08", [bob]), ("09", [ann, cat])):
        await world.down_until(f"2026-01-{day}T12:00Z")
        for player in players:
            await player.slash("learn")
    await world.down_until("2026-01-15T12:00Z")
    await bob.slash("stats")  # which is no play
    counts = "2 in the last seven days. 2 in the seven before, of whom 1 came back"
    assert counts in (await boss.admin("status")).text
    assert not await world.db.run("SELECT 1 FROM days_played WHERE user_id = $1", dan.id)
