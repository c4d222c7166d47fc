"""One post a day, whatever befalls the process, the send or the channel."""

import pytest

from bot.chat.keeper import AT_ONCE
from tests.loopback import Permission, until

from .errands import finished_board, first_post, post_a_result, posts_in, set_up_posts
from .stage import SHARES_A_BOT
from .tampering import DAY, HOUR
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


@pytest.fixture
def channel(stage):
    stage.clock.to_next_noon()
    return stage.guild.channel


async def result(stage, channel, name="Cyd"):
    await post_a_result(stage.loopback, stage.clock, channel, name)


def requests_to(stage, channel):
    return [r for r in stage.loopback.requests if r.params.get("channel_id") == str(channel.id)]


def failures(stage):
    return stage.query("SELECT failures FROM public_messages WHERE id = ?", stage.guild.id)[0][0]


def due_at(stage):
    return stage.query("SELECT due_at FROM public_messages WHERE id = ?", stage.guild.id)[0][0]


async def test_a_restart_and_repeated_logins_keep_the_one_post(stage, channel):
    post = await first_post(stage.loopback, channel)
    stage.loopback.nonces.clear()
    await stage.bot.restart()
    for _ in range(2):
        stage.loopback.gateway.invalidate()
        await stage.loopback.caught_up()
    await result(stage, channel)
    assert posts_in(channel) == [post.latest]
    assert len(stage.loopback.requests.to("send")) == 1


async def test_a_post_that_arrived_just_before_a_kill_is_found_again(stage, channel):
    stage.faults.next("applied-delay", "send", seconds=600)
    post = await first_post(stage.loopback, channel)
    await stage.bot.kill()
    stage.loopback.nonces.clear()
    for number in range(250):
        stage.ann.say(f"chatter {number}")
    await stage.bot.start()
    await result(stage, channel)
    assert posts_in(channel) == [post.latest]


async def test_downtime_ends_with_the_old_post_final_and_one_new(stage, channel):
    old = await first_post(stage.loopback, channel)
    await result(stage, channel)
    await stage.bot.kill()
    stage.clock.advance(3 * DAY)
    await stage.bot.start()
    await until(lambda: "Final standings" in old.latest.text, PATIENT)
    await result(stage, channel, "Dee")
    assert ["Cyd" in post.text for post in posts_in(channel)] == [True, False]


async def test_a_kill_between_the_new_post_and_the_old_ones_ending_loses_neither(stage, channel):
    await first_post(stage.loopback, channel)
    await until(lambda: due_at(stage) == stage.clock.next_midnight, PATIENT)
    held = stage.faults.next("delay", "edit", seconds=600)
    stage.clock.to_next_noon()
    await until(lambda: held.hits and len(posts_in(channel)) == 2, PATIENT)
    await stage.bot.kill()
    assert due_at(stage) <= stage.clock.next_midnight - DAY
    await stage.bot.start()
    await until(lambda: due_at(stage) == stage.clock.next_midnight, PATIENT)
    assert ["Standings so far" in post.text for post in posts_in(channel)] == [False, True]


@pytest.mark.parametrize("kind", ["429", "global-429", "500", "503", "drop", "applied-502"])
async def test_a_spoilt_send_ends_in_one_post(stage, channel, kind):
    fault = stage.faults.next(kind, "send")
    await set_up_posts(stage.loopback, channel)
    await result(stage, channel)
    assert (fault.hits, len(posts_in(channel))) == (1, 1)


async def test_a_send_that_arrived_is_not_repeated_once_its_nonce_is_forgotten(stage, channel):
    stage.faults.next("applied-drop", "send")
    stage.faults.next("503", "history")  # not being able to look is no reason to send again
    post = await first_post(stage.loopback, channel)
    stage.loopback.nonces.clear()
    await result(stage, channel)
    assert posts_in(channel) == [post.latest]
    assert len(stage.loopback.requests.to("send")) == 1


async def test_a_deleted_post_is_made_again_at_the_next_update(stage, channel):
    (await first_post(stage.loopback, channel)).delete()
    await result(stage, channel)
    assert len(posts_in(channel)) == 1


def delete(channel):
    channel.delete()


def forbid(channel):
    channel.deny(Permission.SEND_MESSAGES)


def forbid_unannounced(channel):
    channel.denied = Permission.VIEW_CHANNEL


@pytest.mark.parametrize(
    ("mishap", "cure"),
    [
        (delete, "no longer exists"),
        (forbid, "I lack **Send Messages"),
        (forbid_unannounced, "give me View Channel"),
    ],
)
async def test_a_lost_channel_holds_up_nobody_waits_and_shows_in_status(stage, mishap, cure):
    lost, sound = stage.guild.add_channel("daily"), stage.loopback.add_guild().channel
    stage.clock.to_next_noon()
    for channel in (lost, sound):
        await first_post(stage.loopback, channel)
    mishap(lost)
    await stage.loopback.caught_up()

    stage.clock.to_next_noon()
    await until(lambda: len(posts_in(sound)) == 2 and failures(stage), PATIENT)
    tried = len(requests_to(stage, lost))
    await finished_board(stage.ann, "solitaire daily")
    stage.clock.advance(120)
    await result(stage, sound)
    assert (failures(stage), len(requests_to(stage, lost))) == (1, tried)
    assert cure in (await stage.admin.slash("solitaire-admin status")).text


async def test_posting_resumes_by_itself_once_it_is_allowed_again(stage, channel):
    await first_post(stage.loopback, channel)
    forbid(channel)
    await stage.loopback.caught_up()
    stage.clock.to_next_noon()
    await until(lambda: failures(stage), PATIENT)
    channel.allow(Permission.SEND_MESSAGES)
    await stage.loopback.caught_up()
    stage.clock.advance(HOUR)
    await until(lambda: len(posts_in(channel)) == 2 and not failures(stage), PATIENT)
    assert "Posting fails" not in (await stage.admin.slash("solitaire-admin status")).text


async def test_servers_with_damaged_settings_hold_up_nobody(stage, channel):
    stage.expects_errors = True
    damaged = [stage.loopback.add_guild() for _ in range(AT_ONCE + 1)]
    await stage.loopback.caught_up()
    for guild in damaged:
        stage.query(
            "INSERT INTO servers (id, timezone, post_channel_id) VALUES (?, 'Nowhere/At_All', ?)",
            *(guild.id, guild.channel.id),
        )
        stage.query(
            """INSERT INTO public_messages (id, feature, subject_id, server_id, due_at)
            VALUES (?1, 'daily', ?1, ?1, 0)""",
            guild.id,
        )
    await first_post(stage.loopback, channel)
    await result(stage, channel)
    await until(lambda: stage.log.count("Could not keep the daily") >= len(damaged), PATIENT)
    # The hurried clock may bring on a second round. A spin would log hundreds.
    assert stage.log.count("Could not keep the daily") <= 3 * len(damaged)
