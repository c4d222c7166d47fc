import re
from datetime import datetime, timedelta
from itertools import pairwise

import discord
import pytest

from bot.chat.markup import player_name
from bot.core.app import Visit
from bot.daily import entry
from bot.games.results import end_attempt
from render.language import ENGLISH
from storage.attempts import Outcome
from storage.public_messages import REST_SECONDS
from tests.bot.simulated import Player

HOUR = 3600


def date_of(post):
    return datetime.strptime(re.search(r"day (\d+ \w+ 2026)", post.text)[1], "%d %B %Y").date()  # noqa: DTZ007


def closing_time(post):
    return int(re.search(r"<t:(\d+):R>", post.text)[1])


async def test_setup_posts_at_once_and_results_are_edited_in(world, ann, bob, boss):
    await boss.admin("setup", channel=world.channel)
    (post,) = world.posts()
    assert "Thursday 1 January 2026" in post.text
    board = await ann.press(post, "Play today's deal")
    assert board.private
    assert [board.button(label).disabled for label in ("Undo", "Hint")] == [True, True]
    assert "Rank **1** of 1" in (await ann.win_daily()).text
    await bob.slash("daily")
    await bob.resign()
    assert "Ann" not in world.posts()[0].text  # edits wait for the post to have rested
    await world.wait(REST_SECONDS)
    (edited,) = world.posts()
    assert re.search(r"🥇 104/104 \(\d+\) · Ann\n\*\*2\.\*\* 0/104 · Bob", edited.text)
    edits = [request for request in world.env.http_requests if request.method == "PATCH"]
    assert [request.json["allowed_mentions"] for request in edits] == [{"parse": []}]


async def test_at_the_close_the_post_is_final_and_the_next_names_winners_and_streaks(
    world, ann, bob, boss
):
    await boss.admin("setup", channel=world.channel)
    await ann.win_daily()
    await world.wait(24 * HOUR)
    await ann.win_daily()
    await bob.slash("daily")
    await world.wait(24 * HOUR)
    _, final, current = world.posts()
    assert "Final standings" in final.text
    assert "0/104 · Bob" in final.text
    assert (len(final.pictures), final.labels[-1]) == (0, "Leaderboard")
    assert "Friday 2 January" in (await bob.press(final, "Leaderboard")).text
    assert re.search(
        r"👑 \*\*Yesterday's winner\*\* \(\d+ turned\): Ann\n-# Yesterday, 1 of 2 won", current.text
    )
    assert "🔥 2 days · Ann" in current.text
    assert "unranked" in (await bob.slash("flip")).text
    record = await bob.slash("stats", member=ann.actor)
    assert "played 2 · won 2 · without help 2 (100%) · mean 104.0 · best 104" in record.text
    assert ("streak here:** 2 · longest 2" in record.text, len(record.pictures)) == (True, 2)


@pytest.mark.parametrize(
    ("zone", "start", "hours"),
    [
        ("america/new_york", "2026-03-06T12:00Z", [24, 23, 24]),
        ("EUROPE/BERLIN", "2026-10-23T12:00Z", [24, 25, 24]),
        ("Asia/Kathmandu", "2026-06-01T12:00Z", [24, 24, 24]),
    ],
)
async def test_days_turn_at_local_midnight_through_clock_changes(
    world, ann, boss, zone, start, hours
):
    await world.down_until(start)
    await boss.admin("setup", channel=world.channel, timezone=zone)
    closes = []
    for day in range(4):
        await ann.win_daily()
        closes.append(closing_time(world.posts()[-1]))
        await world.wait(closes[-1] - world.env.now().timestamp() - 1)
        assert len(world.posts()) == day + 1
        await world.wait(2)
        assert len(world.posts()) == day + 2
    assert [(late - early) / HOUR for early, late in pairwise(closes)] == hours
    first = datetime.fromisoformat(start).date()
    assert [date_of(post) for post in world.posts()] == [first + timedelta(n) for n in range(5)]
    assert "🔥 4 days · Ann" in world.posts()[-1].text


async def test_a_change_of_zone_neither_repeats_a_date_nor_breaks_a_streak(world, ann, boss):
    await boss.admin("setup", channel=world.channel)
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati", "America/Los_Angeles"):
        await ann.win_daily()
        closes = closing_time(world.posts()[-1])
        assert f"<t:{closes}:f>" in (await boss.admin("setup", timezone=zone)).text
        await world.wait(closes - world.env.now().timestamp() + 1)
    assert [date_of(post).day for post in world.posts()] == [1, 2, 4, 5]
    assert "🔥 3 days · Ann" in world.posts()[-1].text


async def test_after_downtime_missed_days_are_closed_without_a_flood(world, ann, boss):
    await boss.admin("setup", channel=world.channel)
    await ann.slash("daily")
    await world.restart()
    await world.down_until("2026-01-06T09:00Z")
    await world.restart()
    final, current = world.posts()
    assert ("Final standings" in final.text, "Ann" in final.text) == (True, True)
    assert date_of(current).day == 6


async def test_a_deleted_post_is_made_again_at_the_next_update(world, ann, boss):
    await boss.admin("setup", channel=world.channel)
    moderators = world.guild.create_role(
        "Mods", permissions=discord.Permissions(manage_messages=True)
    )
    moderator = world.guild.add_member(world.env.create_user("Mod"), roles=[moderators])
    await moderator.delete(world.posts()[0].message)
    await ann.win_daily()
    await world.wait(REST_SECONDS)
    assert ["Ann" in post.text for post in world.posts()] == [True]


async def test_a_post_that_keeps_failing_is_tried_every_hour(world, boss):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await boss.admin("setup", channel=world.channel)
    for _ in range(6):
        earlier = len(world.env.http_requests)
        await world.wait(HOUR)
        assert "POST" in [request.method for request in world.env.http_requests[earlier:]]


async def test_moving_or_switching_off_the_post(world, boss):
    other = world.guild.create_text_channel("scores")
    await boss.admin("setup", channel=world.channel)
    reply = await boss.admin("setup", channel=other)
    assert (len(world.posts()), len(world.posts(other))) == (0, 1)
    await boss.press(reply, "Switch the daily post off")
    await world.wait(48 * HOUR)
    assert len(world.posts(other)) == 1
    await boss.admin("setup", channel=other)
    await boss.admin("setup", off=True)
    await world.wait(24 * HOUR)
    assert len(world.posts(other)) == 2


async def test_setup_names_the_missing_permissions(world, boss):
    denied = discord.PermissionOverwrite(attach_files=False, read_message_history=False)
    closed = world.guild.create_text_channel(
        "closed", overwrites={world.guild.default_role: denied}
    )
    refusal = await boss.admin("setup", channel=closed)
    assert "I lack **Attach Files and Read Message History**" in refusal.text
    assert "**Daily post:** off" in (await boss.admin("status")).text


async def test_the_shared_result_spoils_nothing(world, ann, bob):
    won = await ann.win_daily()
    assert "Export" not in won.labels
    assert "secret until the day closes" in (await ann.slash("export")).text
    shared = await ann.press(won, "Share")
    assert (shared.private, shared.pictures, "Pass 1: " in shared.text) == (False, [], True)
    assert not re.search("[♠♥♦♣]|code", shared.text)
    assert "code" not in won.text
    assert "Stock 95" in (await bob.press(shared, "Play today's deal")).text


async def test_names_are_the_last_seen_and_outlast_their_members(world, ann, bob):
    await ann.win_daily()
    world.guild.remove_member(ann.actor)
    assert "turned · Ann" in (await bob.slash("leaderboard")).text
    back = Player(world, world.guild.add_member(ann.actor.user, nick="_Annie_"), world.channel)
    await back.slash("help")
    assert r"turned · \_Annie\_" in (await bob.slash("leaderboard", period="day")).text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("_a_", r"\_a\_"),
        ("`tick`", r"\`tick\`"),
        ("@everyone", r"\@everyone"),
        ("<@12><t:1:R>", r"\<\@12\>\<t\:1\:R\>"),
        ("[x](http://a.b)", r"\[x\]\(http\:\/\/a\.b\)"),
        ("a\\", "a\\\\"),
        ("\u202eevil\n# big", r"evil \# big"),
        ("می\u200cخواهم 山田", "\u2068می\u200cخواهم 山田\u2069"),
        *((blank * 2, "A player") for blank in "\u200e\u3164\u2800\u200d\ufe0f"),
    ],
)
def test_a_name_is_shown_literally(name, shown):
    assert player_name(ENGLISH, name) == shown


async def test_500_players_with_the_worst_names_fit_and_page(world, ann, boss):
    app = world.env.bot.app
    await boss.admin("setup", channel=world.channel)
    for players, then in ((29, 24 * HOUR), (500, REST_SECONDS)):
        with world.env.time_context():
            for user in range(1, players + 1):
                board = await entry.enter(app, Visit(user, "*_" * 16, world.guild.id))
                async with app.db.transaction() as tx:
                    await tx.run("UPDATE games SET state = 'reset' WHERE id = $1", board.game_id)
                    await tx.run(
                        "UPDATE attempts SET score = 104, turned = $2 WHERE game_id = $1",
                        board.game_id,
                        100 + user % 90,
                    )
                    await end_attempt(tx, board.game_id, Outcome.WON, app.now())
        await ann.slash("daily")
        await ann.resign()
        await world.wait(then)
    post = world.posts()[-1]
    assert all(part in post.text for part in ("and 484 more", "streak: 2 days", "🔥 2 days"))
    assert len(post.text.encode("utf-16-le")) // 2 <= 4000
    page = await ann.press(post, "Leaderboard")
    for label, expected in (
        ("Next", "Page 2 of 51"),
        ("Previous", "Page 1 of 51"),
        ("All time", "308 points"),
    ):
        page, before = await ann.press(page, label), page
        assert (page.id, expected in page.text) == (before.id, True)
        assert re.search(r"\*\*501\.\*\* .* · \*\*you\*\* · Ann", page.text)
    assert "hasn't come yet" in (await ann.slash("leaderboard", date="2027-01-01")).text


async def test_a_post_that_cannot_be_withdrawn_does_not_hold_up_its_new_channel(world, boss):
    other = world.guild.create_text_channel("scores")
    await boss.admin("setup", channel=world.channel)
    world.env.inject_error("DELETE", "/channels/*/messages/*", status=400, code=50083, times=None)
    await boss.admin("setup", channel=other)
    assert (len(world.posts()), len(world.posts(other))) == (1, 1)
