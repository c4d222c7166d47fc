"""Races on the real process: kills, pings, and a public message that Discord may refuse."""

import asyncio
from itertools import pairwise

from tests.loopback import Permission, until

from .racers import gather_rivals
from .stage import SHARES_A_BOT
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


async def open_race(stage):
    """Returns the public message, once its puzzles are ready."""
    command = stage.ann.slash("solitaire race")
    await until(lambda: command.answers and "are ready" in command.answers[-1].text, PATIENT)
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
    assert min(b.shown_at - a.shown_at for a, b in pairwise(post.versions)) >= 3
    lost = stage.faults.next("drop", "edit")
    stage.guild.uploads_limited = True
    await stage.ann.press(post, "Go")
    await stage.clock.hurry_until(lambda: "and 4 more" in post.latest.text)
    assert (lost.hits, post.latest.files, stage.guild.channel.pings) == (1, (), [])


async def test_a_press_updates_the_message_where_the_bot_may_not(stage):
    stage.guild.channel.deny(Permission.VIEW_CHANNEL)
    post = await open_race(stage)
    await stage.clock.hurry_until(
        lambda: stage.query("SELECT 1 FROM public_messages WHERE problem NOT NULL")
    )
    while "Bob" not in post.latest.text:
        stage.clock.advance(1)
        press = stage.bob.press(post, "Go")
        await until(lambda: press.answers and press.answers[-1].private, PATIENT)  # noqa: B023
    assert "Puzzle 1" in press.answers[-1].text
    assert len(stage.loopback.requests.refused()) <= 2
