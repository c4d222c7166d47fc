"""Races on the real bot, as their racers and the channel see them."""

import re

from bot.core.requests import read_custom_id
from oddeven.choices import finish
from storage import practice, races
from tests.bot.club import DAY
from tests.bot.race.runs import choice_for
from tests.oddeven.games import next_choice


async def run(world, player, marks):
    """Runs the channel's latest race, and returns the last that the player is shown."""
    shown = await player.press(world.posts()[-1], "Go")
    race_id = read_custom_id(shown.buttons[0].custom_id)[0].race_id
    puzzles = (await races.get(world.db, world.guild.id, race_id)).puzzles
    while True:
        stored = await races.run_of(world.db, race_id, player.id)
        if (number := len(stored.tries)) == len(marks):
            return shown
        assert (shown.private, len(shown.buttons)) == (True, 2)
        choice = choice_for(puzzles[number], stored.line, wins=marks[number] == "1")
        shown = await player.press(shown, shown.button_for(choice))


async def test_a_duel_from_its_invitation_to_its_podium_answers_and_rematch(world, ann, bob):
    await bob.prefer(text_board="on")
    assert (await ann.slash("race", member=bob.actor)).labels == ["Go"]
    assert f"<@{bob.id}>" in world.posts()[0].text
    result = (await run(world, ann, "10110")).words
    assert "**Your run:** 🥇 ✅❌✅✅❌" in result
    assert re.search(r"missed puzzle 5.\*\* \w+ing \w+[♣♦♥♠] loses\. .* gets stuck", result)
    board = await run(world, bob, "1")
    assert ("**You solved puzzle 1!**" in board.text, board.pictures) == (True, [])
    await world.restart()
    assert "**Bob** wins!" in (await run(world, bob, "11110")).text
    await world.wait(5)
    (post,) = world.posts()
    assert ("**Bob** wins!" in post.text, len(post.pictures)) == (True, 1)
    assert "**Races:** 1 · won 1" in (await bob.slash("stats")).text

    page, seen = await ann.press(post, "Puzzles I missed"), set()
    while not page.button("▶").disabled:
        seen.add(page.text.split(" · ")[0])
        page = await ann.press(page, "▶")
    assert (page.private, seen) == (True, {"**Puzzle 2**", "**Puzzle 5**"})
    await ann.press(post, "Rematch")
    second = await bob.press(post, "Rematch")
    assert "**Puzzle 1**" in (await bob.press(second, "Go")).text
    assert ["Duel" in post.text for post in world.posts()] == [True, True]


async def test_a_race_ends_with_nobody_pressing_after_a_restart_and_is_then_forgotten(world, ann):
    await ann.slash("race")
    await run(world, ann, "11")
    await world.wait(1)
    await run(world, world.member("@everyone **محمد**"), "1")
    await world.wait(5)
    assert world.posts()[0].text.count("🏃") == 2
    await world.restart()
    await world.wait(310)
    assert world.posts()[0].text.count("5:00.0") == 2
    assert "#2 \u2068\\@everyone \\*\\*محمد" in world.posts()[0].text
    await world.wait(DAY)
    (post,) = world.posts()
    assert "**Ann** wins!" in post.text
    await world.wait(7 * DAY - 400)
    assert await world.db.run("SELECT 1 FROM races")
    await world.wait(400)
    assert not await world.db.run("SELECT 1 FROM races")
    assert "no longer have" in (await ann.press(post, "Puzzles I missed")).text
    assert "**Races:** 1 · won 1" in (await ann.slash("stats")).text


async def test_a_racer_who_is_hidden_or_deletes_their_data_leaves_the_message(
    world, ann, bob, boss
):
    await ann.slash("race")
    for player in (ann, bob):
        await run(world, player, "")
    await world.wait(10)
    await boss.admin("exclude", member=bob)
    await world.wait(10)
    assert [name in world.posts()[0].text for name in ("Ann", "Bob")] == [True, False]
    privacy = await ann.slash("privacy")
    erase = next(button for button in privacy.buttons if button.custom_id == "erase")
    await ann.press(await ann.press(privacy, erase), "Confirm")
    await world.wait(10)
    assert ("Ann" in world.posts()[0].text, world.posts()[0].pictures) == (False, [])


async def test_a_solved_puzzle_offers_a_race_which_a_dm_cannot_have(world, ann):
    assert "needs a server" in (await ann.in_dm().slash("race")).text
    shown = await ann.slash("puzzle")
    while not finish(position := (await practice.latest_puzzle(world.db, ann.id)).game.position):
        shown = await ann.press(shown, shown.button_for(next_choice(position)))
    await ann.press(await ann.press(shown, "Finish"), "Start a race in this channel")
    assert world.posts()[0].labels == ["Go", "Standings"]


async def test_no_clock_starts_before_the_puzzles_are_made_which_a_restart_takes_up(world, ann):
    await ann.slash("race")
    await world.db.run("UPDATE races SET puzzles = NULL")
    assert "still making" in (await ann.press(world.posts()[0], "Go")).text
    assert not await world.db.run("SELECT 1 FROM race_runs")
    await world.restart()
    await world.wait(20)
    assert "**Puzzle 1**" in (await ann.press(world.posts()[0], "Go")).text


async def test_a_race_keeps_to_the_play_channels(world, ann):
    await ann.slash("race")
    await world.db.run("UPDATE servers SET play_channels = '1'")
    assert "keeps solitaire to" in (await ann.press(world.posts()[0], "Go")).text
    assert "keeps solitaire to" in (await ann.slash("race")).text


async def test_a_races_opener_ends_it_from_its_message_once_nobody_is_running(world, ann, bob):
    await ann.slash("race")
    await run(world, bob, "")
    await world.wait(10)
    assert "End the race" not in world.posts()[0].labels
    await world.wait(300)
    await ann.press(await ann.press(world.posts()[0], "End the race"), "Confirm")
    await world.wait(10)
    assert world.posts()[0].labels == ["Rematch", "Puzzles I missed"]
