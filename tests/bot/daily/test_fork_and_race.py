"""What the post adds to the standings: the day's fork, and the day's race."""

import re

from bot.core.app import Visit
from bot.daily import entry
from bot.games.saving import save
from oddeven.choices import Choice, played_by
from oddeven.three_steps import steps_take
from render import catalogues
from storage import games, players, public_messages, races, servers
from storage.games import State
from storage.public_messages import REST_SECONDS
from tests.bot.club import DAY
from tests.bot.pseudo_language import PSEUDO, press
from tests.bot.race.runs import choice_for


async def play_by(world, user_id, name, takes):
    app = world.env.bot.app
    with world.env.time_context():
        await entry.enter(app, Visit(user_id, name, world.guild.id))
        stored = await games.current(world.db, user_id)
        game = played_by(stored.game.deal, takes)
        await save(app, stored, game, State(game.table.status))


async def a_split_day(world, ann, boss):
    """Three follow the steps and win. Ann and two others always take, and lose."""
    await boss.admin("setup", channel=world.channel)
    for user_id in (1, 2, 3):
        await play_by(world, user_id, f"Thinker {user_id}", steps_take)
    for user_id in (4, 5, ann.id):
        await play_by(world, user_id, f"Taker {user_id % 9}", lambda _: True)


async def run(world, player, post, marks):
    shown = await player.press(await player.press(post, "Today's race"), "Go")
    ((race_id,),) = await world.db.run("SELECT id FROM races WHERE has_ended = 0")
    puzzles = (await races.get(world.db, world.guild.id, race_id)).puzzles
    while (number := len((run := await races.run_of(world.db, race_id, player.id)).tries)) < len(
        marks
    ):
        choice = choice_for(puzzles[number], run.line, wins=marks[number] == "1")
        shown = await player.press(shown, shown.button_for(choice))
    return shown


async def test_the_final_post_shows_the_fork_and_a_review_where_its_player_parted(world, ann, boss):
    await a_split_day(world, ann, boss)
    assert "parted" not in (await ann.slash("review")).text
    await world.wait(DAY)
    final, today = world.posts()
    card = re.search(r"\n3 took (\w+.), and none won. 3 left it, and all won.", final.words)[1]
    assert len(final.pictures) == 1
    await world.db.run("UPDATE games SET aided = 1")  # as if they had all played on
    in_words = await ann.press(final, "The fork in words")
    assert "3 took" in in_words.text
    assert (in_words.private, "On offer" in in_words.text, in_words.pictures) == (True, True, [])
    parted = f"You: taking {card}. The winner: leaving {card}."
    assert parted in (await ann.press(final, "Review my game")).words
    assert re.search(
        r"Yesterday's winners\*\* \(\d+ turned\): Thinker 1, Thinker 2, Thinker 3", today.text
    )


async def test_the_fork_leaves_out_hidden_members(world, ann, boss):
    await a_split_day(world, ann, boss)
    await boss.admin("exclude", member=ann)
    await world.wait(DAY)
    assert re.search(r"\n2 took .*, and none won. 3 left it", world.posts()[0].text)


async def test_the_days_race_is_made_when_asked_for_and_lives_in_the_post(world, ann, bob, boss):
    await boss.admin("setup", channel=world.channel)
    assert not await world.db.run("SELECT 1 FROM races")
    await run(world, ann, world.posts()[0], "10000")
    await run(world, bob, world.posts()[0], "11000")
    await world.wait(2 * REST_SECONDS)
    (post,) = world.posts()
    assert re.search(r"Today's race\*\*\n🥇 ✅✅❌.* Bob\n🥈 ✅❌.* Ann", post.text)
    assert "Your run" in (await ann.press(post, "Today's race")).text
    assert "Nobody has finished yet" in post.text

    await world.wait(DAY)
    final, today = world.posts()
    assert re.search(r"The day's race\*\*\n🥇 .* Bob", final.text)
    assert "Today's race**" not in today.text
    assert "**Puzzle 2**" in (await ann.press(final, "The race's answers")).text
    record = (await bob.slash("stats")).text
    assert ("**Races:** 1 · won 1" in record, "streak here:** 0" in record) == (True, True)
    assert not await world.db.run("SELECT 1 FROM totals")


async def test_a_run_that_begins_just_before_the_close_counts_in_the_final_post(
    world, ann, bob, boss
):
    await boss.admin("setup", channel=world.channel)
    await run(world, ann, world.posts()[0], "10000")
    await world.wait_until("2026-01-01T23:59Z")
    ready = await bob.press(world.posts()[0], "Today's race")
    too_late = await boss.press(world.posts()[0], "Today's race")
    board = await bob.press(ready, "Go")
    await world.wait(120)
    assert "The race's answers" not in world.posts()[0].labels
    assert "Puzzle 1" not in (await boss.press(too_late, "Go")).text
    while "Your run" not in board.text:
        board = await bob.press(board, board.button_for(Choice.LEAVE))
    await world.wait(2 * REST_SECONDS)
    assert ("Bob" in world.posts()[0].text, "The race's answers" in world.posts()[0].labels) == (
        True,
        True,
    )


async def test_a_run_that_times_out_stops_running_in_the_post(world, ann, boss):
    await boss.admin("setup", channel=world.channel)
    await run(world, ann, world.posts()[0], "1")
    await world.wait(2 * REST_SECONDS)
    assert "🏃" in world.posts()[0].text
    await world.wait(320)
    assert "5:00.0 · Ann" in world.posts()[0].text


async def test_the_race_and_the_fork_fit_every_language_and_bypass_no_catalogue(
    pseudo_locale, world, boss
):
    async def post_in(code):
        await servers.set_language(world.db, world.guild.id, code)
        await world.db.run("UPDATE posts SET is_final = 0")  # a final post is written only once
        await public_messages.mark_changed(world.db, world.guild.id)
        world.env.bot.app.wake_keeper()
        await world.wait(2 * REST_SECONDS)
        return world.posts()[0]

    racers, shown = {code: world.member("ж" * 32) for code in catalogues.sources()}, {}
    await boss.admin("setup", channel=world.channel)
    for user_id in range(1, 6):
        await play_by(world, user_id, "Жж", steps_take if user_id < 3 else lambda _: True)
    for code, racer in racers.items():
        await players.prefer(world.db, racer.id, "language", code)
        ready = await press(racer, post := await post_in(code), "dayrace")
        shown[code] = [post, ready, board := await press(racer, ready, "go")]
        while board.buttons[0].custom_id.startswith("run"):
            shown[code].append(board := await racer.press(board, board.button_for(Choice.LEAVE)))
    await world.wait(DAY)
    for code, racer in racers.items():
        shown[code].append(final := await post_in(code))
        shown[code] += [await press(racer, final, tag) for tag in ("fork", "missed")]
    for step in 0, 1, -3, -2, -1:
        assert len({seen[step].text for seen in shown.values()}) == len(racers)
    for each in shown[PSEUDO]:
        said = " ".join([each.text, *each.labels, *(p.description for p in each.pictures)])
        assert not re.search("[A-Za-z]{2}", said), said
