"""Two real processes, a shard each, on one PostgreSQL.

Starting them is most of the cost, so each test follows one theme through several cases.
"""

import asyncio
import re
import time
from contextlib import suppress
from itertools import chain

import pytest

from storage.backends.schema import MIGRATIONS
from tests.loopback import Permission, until
from tests.process.pair import PATIENCE, Pair

from .cluster import private_cluster
from .racers import COUNTED, RUNS, gather_rivals


@pytest.fixture
async def pair(postgres_url, loopback):
    return await Pair(loopback, postgres_url).start()


def stock(board):
    return int(re.search(r"Stock (\d+)", board.text)[1])


def table(board):
    """The game, its revision and its cards."""
    return [(button.custom_id, button.label) for button in board.buttons]


async def answers(*interactions):
    return await asyncio.gather(*(each.answer(PATIENCE) for each in interactions))


async def resign(person):
    await person.press(await person.slash("solitaire resign"), "Confirm")


async def test_processes_that_start_together_migrate_and_register_once(pair):
    logs = "".join(bot.log for bot in pair.bots)
    applied = re.findall(r"Applied database migration (\d+)", logs)
    assert sorted(map(int, applied)) == list(range(1, len(MIGRATIONS) + 1))
    assert len(pair.loopback.requests.to("put_commands")) == 1
    pair.assert_no_errors()


async def test_a_player_has_one_game_on_every_shard_and_each_press_applies_once(pair):
    ann = pair.person("Ann")
    boards = await answers(*(where.slash("solitaire play") for where in ann))
    assert table(boards[0]) == table(boards[1])

    for flips in range(1, 11):
        presses = [where.press(board, "Flip") for where, board in zip(ann, boards, strict=True)]
        presses += [where.press(board, "Flip") for where, board in zip(ann, boards, strict=True)]
        shown = await answers(*presses)
        assert {stock(board) for board in shown} == {95 - flips}
        assert sum("did nothing" not in board.text for board in shown) == 1
        boards = shown[:2]
    assert await pair.games(ann[0]) == [("playing", 10)]

    questions = await answers(*(where.slash("solitaire new") for where in ann))
    boards = await answers(
        *(where.press(asked, "Confirm") for where, asked in zip(ann, questions, strict=True))
    )
    assert table(boards[0]) == table(boards[1])
    assert await pair.games(ann[0]) == [("resigned", 11), ("playing", 0)]
    pair.assert_no_errors()


async def test_dailies_begun_together_have_one_deal_a_server_and_one_attempt_at_each(pair):
    people = [pair.person(f"Player {number}") for number in range(4)]
    await answers(*(where.slash("solitaire daily") for person in people for where in person * 2))

    # One server's daily waits for the other's.
    for person in people:
        assert sorted(await pair.games(person[0])) == [("playing", 0), ("waiting", 0)]
    assert await pair.rows("SELECT COUNT(*) FROM attempts") == [(2 * len(people),)]
    assert await pair.rows("SELECT COUNT(*) FROM dailies GROUP BY server_id") == [(1,), (1,)]
    pair.assert_no_errors()


async def test_a_day_has_one_post_even_if_results_come_through_the_other_process(pair):
    home, away = pair.channels
    admin, _ = pair.person("Admin", Permission.MANAGE_GUILD)
    await admin.slash("solitaire-admin setup", channel=home)
    (post,) = await until(lambda: home.messages, PATIENCE)

    ann_at_home, ann_away = pair.person("Ann")
    await ann_at_home.press(post, "Play")
    await resign(ann_away)
    await until(lambda: "Ann" in post.latest.text, PATIENCE)
    assert len(home.messages) == 1

    # Midnight comes early, with Bob's attempt still open. His resigning wakes the scheduler.
    bob, _ = pair.person("Bob")
    await bob.press(post, "Play")
    await pair.rows("UPDATE dailies SET closes_at = $1", int(time.time()) - 1)
    await pair.rows("UPDATE public_messages SET rests_until = 0")
    await resign(bob)
    await until(lambda: "Final standings" in post.latest.text, PATIENCE)

    assert "Bob" in post.latest.text
    assert await pair.rows("SELECT number FROM dailies ORDER BY 1") == [(1,), (2,)]
    assert await pair.rows("SELECT played FROM totals WHERE period = 'all'") == [(1,), (1,)]
    assert len(pair.loopback.requests.to("send")) == len(home.messages) == 2
    assert not away.messages
    pair.assert_no_errors()


async def test_each_shard_greets_its_servers_and_keeps_its_duel_through_a_kill(pair):
    loopback, shards = pair.loopback, [(0, 2), (1, 2)]
    newcomers = [loopback.add_guild(joined=False, shard=shard) for shard in shards]
    for guild in newcomers:
        guild.system_channel = guild.channel
        guild.add_bot()
    await until(lambda: all(guild.channel.messages for guild in newcomers), PATIENCE)

    duels = [gather_rivals(loopback, shard=shard) for shard in shards]
    await asyncio.gather(*(opener.get_a_board(PATIENCE) for opener, _ in duels))
    await asyncio.gather(*(bot.kill() for bot in pair.bots))
    await pair.start()
    ended = "SELECT 1 FROM races WHERE server_id = $1 AND has_ended = 1"
    for duel in duels:
        while not await pair.rows(ended, duel[0].person.channel.guild.id):
            await asyncio.gather(*(rival.act() for rival in duel * 2))  # every press is a double
    for rival in chain(*duels):
        channel = rival.person.channel
        await until(lambda at=channel: at.messages[0].buttons[0].label == "Rematch", PATIENCE)
        stored = [await pair.rows(sql.format(rival.person.id)) for sql in (RUNS, COUNTED)]
        assert [*rival.audit(*stored)] == []
    assert [len(guild.channel.messages) for guild in newcomers] == [1, 1]
    pair.assert_no_errors()


class Flipper:
    """Flips as fast as answers come, and remembers the last board that it was shown."""

    def __init__(self, person):
        self.person, self.board = person, None

    async def deal(self):
        self.board = await self.person.slash("solitaire play")

    async def flip(self):
        answer = await self.person.press(self.board, "Flip").answer(PATIENCE)
        if answer.id == self.board.id:
            self.board = answer
        return answer

    async def flip_until_refused(self):
        while stock(self.board) > 1 and await self.flip() is self.board:
            pass

    def assert_kept(self, board):
        """The press under way may have been saved and never shown."""
        assert stock(self.board) - stock(board) in (0, 1)


async def busy_flippers(people):
    flippers = [Flipper(person) for person in people]
    await asyncio.gather(*(flipper.deal() for flipper in flippers))
    flipping = asyncio.gather(*(flipper.flip_until_refused() for flipper in flippers))
    await until(lambda: all(stock(flipper.board) < 93 for flipper in flippers), PATIENCE)
    return flippers, flipping


async def test_killing_a_process_loses_no_move_and_the_other_carries_on(pair):
    people = [pair.person(f"Player {number}") for number in range(4)]
    flippers, flipping = await busy_flippers(away for _, away in people)
    await pair.bots[1].kill()
    flipping.cancel()
    with suppress(asyncio.CancelledError):
        await flipping

    boards = await answers(*(home.slash("solitaire play") for home, _ in people))
    for flipper, board in zip(flippers, boards, strict=True):
        flipper.assert_kept(board)
    moved = await people[0][0].press(boards[0], "Flip")

    await pair.bots[1].start()
    assert table(await flippers[0].flip()) == table(moved)
    assert len(pair.loopback.requests.to("put_commands")) == 1


async def test_a_crash_of_postgresql_loses_no_move_and_both_processes_recover(loopback):
    async with private_cluster() as cluster:
        pair = await Pair(loopback, cluster.url).start()
        people = [pair.person(f"Player {number}")[number % 2] for number in range(4)]
        flippers, flipping = await busy_flippers(people)
        await cluster.crash()
        await flipping
        for flipper in flippers:
            assert "can't use my database" in (await flipper.flip()).text

        await cluster.start()
        for flipper in flippers:
            board = await flipper.person.slash("solitaire play")
            flipper.assert_kept(board)
            assert stock(await flipper.person.press(board, "Flip")) == stock(board) - 1
        pair.assert_no_errors()
