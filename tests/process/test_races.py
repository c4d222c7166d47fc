"""Races on the real process: kills, pings, and a public message that Discord may refuse."""

import asyncio
from itertools import pairwise

import pytest

from tests.loopback import Permission, until

from .racers import gather_rivals
from .stage import SHARES_A_BOT
from .tampering import DAY
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


def is_ready(command):
    return any("are ready" in answer.text for answer in command.answers)


async def open_race(stage):
    """Returns the public message, once its puzzles are ready."""
    command = stage.ann.slash("solitaire race")
    await until(lambda: is_ready(command), PATIENT)
    (post,) = stage.guild.channel.messages
    return post


async def test_a_duel_outlives_a_kill_and_the_audit_would_notice_a_loss(stage):
    rivals = gather_rivals(stage.loopback)
    channel = rivals[0].person.channel
    stage.faults.next("applied-502", "callback")
    while not stage.query("SELECT 1 FROM race_runs WHERE revision > 1"):
        await rivals[0].act()
    await stage.bot.kill()
    await stage.bot.start()
    while not stage.query("SELECT 1 FROM races WHERE has_ended = 1"):
        for rival in rivals:
            await rival.act()
    await stage.clock.hurry_until(lambda: channel.messages[0].buttons[0].label == "Rematch")
    assert channel.pings[0] == rivals[1].person.id
    assert [fault for rival in rivals for fault in rival.discrepancies(stage.database)] == []
    stage.query("UPDATE race_runs SET revision = 0, marks = ''")
    assert len([*rivals[0].discrepancies(stage.database)]) == 2


async def test_a_crowds_edits_keep_their_distance_and_the_last_survives_a_failure(stage):
    post = await open_race(stage)
    await asyncio.gather(*(stage.person(f"Racer {n}").press(post, "Go") for n in range(12)))
    await until(lambda: "and 2 more" in post.latest.text, PATIENT)
    await stage.bob.press(post, "Go")
    await until(lambda: "and 3 more" in post.latest.text, PATIENT)
    assert min(b.shown_at - a.shown_at for a, b in pairwise(post.versions[1:])) >= 3
    lost = stage.faults.next("drop", "edit")
    stage.guild.uploads_limited = True
    await stage.ann.press(post, "Go")
    await stage.clock.hurry_until(lambda: "and 4 more" in post.latest.text)
    assert (lost.hits, post.latest.files, stage.guild.channel.pings) == (1, (), [])


async def duel(stage):
    """Returns the public message of Ann's duel with Bob, once its puzzles are ready."""
    command = stage.ann.slash("solitaire race", member=stage.bob)
    await until(lambda: is_ready(command), PATIENT)
    return stage.guild.channel.messages[-1]


async def run_blindly(person, post):
    press = person.press(post.latest, "Go")
    (board,) = await until(lambda: [each for each in press.answers if each.private], PATIENT)
    while "Your run" not in board.text:
        board = await person.press(board, "Leave")


@pytest.mark.parametrize("lacking", [Permission.VIEW_CHANNEL, Permission.ATTACH_FILES])
async def test_a_duel_shows_its_end_where_the_bot_may_not_edit_or_upload(stage, lacking):
    stage.guild.channel.deny(lacking)
    post = await duel(stage)
    await run_blindly(stage.ann, post)
    for interaction in stage.loopback.interactions.values():
        interaction.expire()  # Bob comes hours later
    await run_blindly(stage.bob, post)
    await stage.clock.hurry_until(lambda: "This race is over" in post.latest.text)
    assert "Bob" in post.latest.text


async def test_a_challenge_has_words_and_mentions_its_rival_until_they_run(stage):
    post = await duel(stage)
    await run_blindly(stage.ann, post)
    await stage.clock.hurry_until(lambda: "Ann" in post.latest.text and post.latest.files)
    assert ["Ann** challenges you" in each for each in stage.guild.channel.notifications] == [True]
    assert all(version.mentions == [stage.bob.id] for version in post.versions)


async def test_a_deleted_duel_blocks_no_other_and_nobody_who_has_left_is_challenged(stage):
    post = await duel(stage)
    stage.clock.advance(61)
    assert "already open" in (await stage.ann.slash("solitaire race", member=stage.bob)).text
    post.delete()
    assert (await duel(stage)).id != post.id
    (cyd := stage.person("Cyd")).leave()
    assert "not in this server" in (await stage.ann.slash("solitaire race", member=cyd)).text


async def test_old_messages_of_one_channel_are_edited_no_faster_than_discord_allows(stage):
    for number in range(4):
        command = stage.person(f"Opener {number}").slash("solitaire race")
        await until(lambda: is_ready(command), PATIENT)  # noqa: B023
    pending = "SELECT 1 FROM public_messages WHERE server_id = ? AND due_at < rests_until + 60"
    await stage.clock.hurry_until(lambda: not stage.query(pending, stage.guild.id), step=20)
    stage.clock.advance(2 * DAY)
    posts = stage.guild.channel.messages
    await until(lambda: all("is over" in post.latest.text for post in posts), PATIENT)
    assert not stage.loopback.requests.refused()
