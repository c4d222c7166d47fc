"""The relay as a server sees it, with the real bot on SimCord."""

import re
from dataclasses import replace

import pytest

from bot.chat.interactions import Context, reply_to
from bot.chat.tokens import Tokens
from bot.core.app import Visit
from bot.relay import NextRelay, RelayPress
from oddeven.choices import Choice
from oddeven.three_steps import steps_take
from render import catalogues
from storage import players, relays, servers
from storage.encoding import encode_steps
from storage.public_messages import REST_SECONDS
from tests.bot.club import SERVER
from tests.bot.pseudo_language import PSEUDO, press
from tests.bot.relay.team import choose, deal, latest, play


@pytest.fixture
async def relay(world):
    return await deal(world.db, world.guild.id)


async def stored(world):
    return await latest(world.db, world.guild.id)


async def play_out(world, team, takes):
    """To the end, out of sight of the boards."""
    app = replace(world.env.bot.app, now=lambda: 0)
    visits = [Visit(each.id, each.actor.user.name, world.guild.id) for each in team]
    return await play(app, visits, await stored(world), takes)


async def test_members_take_turns_on_one_public_board(world, ann, bob):
    await ann.slash("play")
    own, board = await ann.stored(), await ann.slash("relay")
    assert not board.private
    assert "Anyone can make the first choice." in board.text
    take, *others = board.labels
    assert others == ["Leave it", "Show in words", "Learn in 2 minutes"]

    after = await ann.press(board, take)
    assert (after.id, f"**Ann** took {take.split()[1]}" in after.words) == (board.id, True)
    refused = await ann.press(after, "Leave it")
    assert (refused.private, "someone else's turn" in refused.text) == (True, True)
    await world.restart()
    assert "**Bob** left" in (await bob.press(after, "Leave it")).text
    assert (len(world.posts()), await ann.stored()) == (1, own)


async def test_an_older_copy_catches_up_and_does_not_act(world, relay, ann, bob):
    older, newer = await ann.slash("relay"), await bob.slash("relay")
    newer = await ann.press(newer, "Leave it")
    told = await bob.press(older, "Leave it")
    assert (told.private, "did nothing" in told.text) == (True, True)
    assert [post.text for post in world.posts()] == [newer.text] * 2
    assert (await stored(world)).revision == 1


async def test_the_last_ten_copies_say_that_the_relay_has_ended(world, relay, ann, boss):
    for _ in range(11):
        await ann.slash("relay")
        await world.wait(120)
    await boss.press(await boss.admin("reset-relay"), "Confirm")
    await world.wait(2 * REST_SECONDS)
    assert ["ended this relay" in post.text for post in world.posts()] == [False] + [True] * 10


async def test_an_edit_that_lands_late_is_followed_by_the_true_table(club):
    relay, landed = await deal(club.db, SERVER), []

    class Overtaken:
        answer = None

        async def send(self, reply):
            if not landed:
                await choose(club.app, club.visit(2), await latest(club.db, SERVER))
            landed.append(reply.items[0].content)
            return True

    context = Context(club.app, club.visit(1), None, Overtaken(), None, Tokens())
    await reply_to(RelayPress(relay.id, 0, Choice.LEAVE), context)
    assert [re.search(r"Player \d", board)[0] for board in landed] == ["Player 1", "Player 2"]


async def test_a_win_names_the_team_and_the_best_choice_until_they_delete_their_data(
    world, relay, ann, bob
):
    board = await ann.slash("relay")
    await play_out(world, (ann, bob), steps_take)
    ended = await ann.slash("relay")
    assert re.search(
        r"Wins in a row: 1\n\*\*Won together.*\nChoices made: Ann ×\d+, Bob", ended.text
    )
    best = re.search(r"The best choice: \*\*(\w+)\*\* (took|left)", ended.text)[1]

    star = ann if best == "Ann" else bob
    await star.press(await star.press(await star.slash("privacy"), "Delete my data"), "Confirm")
    await world.wait(2 * REST_SECONDS)
    redrawn = world.posts()[0].text
    assert (best in redrawn, "The best choice: **A player**" in redrawn) == (False, True)

    following = await bob.press(ended, "Next deal")
    assert re.match(r"\*\*Relay 2\*\*.* Wins in a row: 1", following.text)
    assert (await ann.press(ended, "Next deal")).private
    assert [post.id for post in world.posts()] == [board.id, ended.id, following.id]


async def test_next_deal_gives_the_credit_that_a_restart_cut_short(world, relay, ann, bob):
    board = await ann.slash("relay")
    await play_out(world, (ann, bob), steps_take)
    await world.db.run("UPDATE relays SET is_weighed = 1")
    await ann.press(board, "Leave it")
    (ended,) = world.posts()
    assert "The best choice" not in ended.text
    await world.db.run("UPDATE relays SET is_weighed = 0")

    await bob.press(ended, "Next deal")
    ended, following = world.posts()
    assert re.search(r"The best choice: \*\*(Ann|Bob)", ended.text)
    assert following.text.startswith("**Relay 2**")


async def test_the_next_deal_does_not_wait_for_the_credit(club):
    visits, credited = [club.visit(1), club.visit(2)], {}
    ended = await play(club.app, visits, await deal(club.db, SERVER), lambda _: True)

    class Watched:
        answer = None

        async def post(self, reply):
            await self.send(reply)

        async def send(self, reply):
            title = re.search(r"Relay \d", reply.items[0].content)[0]
            credited[title] = (await relays.get(club.db, SERVER, ended.id)).is_weighed
            return True

    await reply_to(
        NextRelay(ended.id), Context(club.app, visits[0], None, Watched(), None, Tokens())
    )
    assert credited == {"Relay 2": False, "Relay 1": True}


async def test_the_last_press_shows_a_loss_and_the_review_names_nobody(world, relay, ann, bob):
    lost = await play_out(world, (ann, bob), lambda _: True)
    await world.db.run("DELETE FROM relay_turns WHERE move_count = $1", lost.last_choice)
    before = encode_steps(lost.game.up_to(lost.last_choice).steps)
    await world.db.run(
        "UPDATE relays SET state = 'playing', last_choice = NULL, steps = $1", before
    )
    board = await ann.slash("relay")
    await ann.press(board, board.button_for("take"))
    (board,) = world.posts()
    assert "**Lost:**" in board.text
    assert (await stored(world)).is_weighed

    review = await ann.press(board, "Review")
    assert (review.private, review.buttons) == (True, [])
    assert re.search(r"cut your chance from \d+%", review.text)
    assert not re.search("Ann|Bob", review.text)
    with world.env.bot.app.workers.slow.job(bob.id):
        assert (await bob.press(board, "Review")).text == review.text


async def test_the_board_is_in_the_servers_language_and_its_words_in_the_readers(
    world, relay, ann, bob
):
    await servers.set_language(world.db, world.guild.id, "de")
    await ann.prefer(text_board="on")
    words = await ann.slash("relay")
    (board,) = world.posts()
    assert ("Talon" in board.text, len(board.pictures)) == (True, 1)
    assert (words.private, words.pictures, words.labels) == (True, [], ["Refresh"])
    assert "Reserve, row by row" in words.text

    board = await bob.press(board, board.button_for("leave"))
    fresh = await ann.press(words, "Refresh")
    assert (fresh.id, "**Bob** left" in fresh.text) == (words.id, True)
    assert (await press(bob, board, "relay-words")).text == fresh.text


async def test_a_hidden_member_plays_unnamed_and_a_name_stays_text(world, relay, ann, boss):
    await boss.admin("exclude", member=ann)
    board = await ann.press(await ann.slash("relay"), "Leave it")
    assert "**A player** left" in board.text
    board = await world.member("@everyone").press(board, "Leave it")
    assert r"**\@everyone** left" in board.text
    await boss.press(await boss.admin("reset-relay"), "Confirm")
    await world.wait(REST_SECONDS)
    (ended,) = world.posts()
    assert ended.text.endswith("ended this relay.**\nChoices made: \\@everyone ×1")
    assert ended.labels == ["Next deal", "Show in words"]


async def test_it_keeps_to_servers_and_their_play_channels(world, relay, ann):
    assert "only in one that I have been added to" in (await ann.in_dm().slash("relay")).text
    board = await ann.slash("relay")
    await servers.set_play_channels(world.db, world.guild.id, [5])
    for refused in await ann.slash("relay"), await ann.press(board, "Leave it"):
        assert "keeps solitaire to" in refused.text
    assert ((await stored(world)).revision, len(world.posts())) == (0, 1)


async def test_every_language_fits_and_nothing_bypasses_the_catalogue(pseudo_locale, world):
    boss = world.member("ж" * 32, admin=True)
    for code in catalogues.sources():
        await deal(world.db, world.guild.id)
        await servers.set_language(world.db, world.guild.id, code)
        await players.prefer(world.db, boss.id, "language", code)
        shown = [board := await boss.slash("relay")]
        shown.append(board := await boss.press(board, board.button_for("take")))
        shown.append(await boss.press(board, board.button_for("take")))
        shown += [await press(boss, board, "relay-words"), await boss.admin("reset-relay")]
        shown.append(await press(boss, shown[-1], "yes"))
        await world.wait(REST_SECONDS)
    assert code == PSEUDO
    for each in *shown, world.posts()[-1]:
        assert not re.search("[A-Za-z]{2}", " ".join([each.text, *each.labels])), each.text
