"""When a public message is next due."""

import pytest

from storage import public_messages, servers
from storage.public_messages import Problem

SERVER, KEY, SUBJECT = 4 << 22, 1, 2


@pytest.fixture
async def kept(db):
    """A message in channel 10 that is due at 100, as it was read at the start of a turn."""
    await servers.add(db, SERVER)
    await public_messages.add(db, "race", KEY, SUBJECT, SERVER, 100)
    await public_messages.locate(db, KEY, 10, 20)
    return await public_messages.get(db, KEY)


async def due_at(db):
    return (await public_messages.get(db, KEY)).due_at


@pytest.mark.parametrize("next_due", [None, 900])
async def test_a_change_during_a_turn_brings_another_after_the_rest(db, kept, next_due):
    await public_messages.mark_changed(db, SUBJECT)
    await public_messages.rest(db, kept, 105, next_due, None)
    assert await due_at(db) == 105


async def test_a_message_is_forgotten_only_if_it_has_not_changed_during_its_turn(db, kept):
    await public_messages.mark_changed(db, SUBJECT)
    await public_messages.forget(db, kept)
    await public_messages.forget(db, changed := await public_messages.get(db, KEY))
    assert (changed.id, await public_messages.get(db, KEY)) == (KEY, None)


@pytest.mark.parametrize(("next_due", "after_a_change"), [(None, 105), (900, 105), (102, 102)])
async def test_a_change_waits_for_the_rest_and_delays_nothing(db, kept, next_due, after_a_change):
    await public_messages.rest(db, kept, 105, next_due, None)
    assert await due_at(db) == next_due
    await public_messages.mark_changed(db, SUBJECT)
    assert await due_at(db) == after_a_change


async def test_a_process_is_given_only_its_own_shards_messages_the_soonest_first(db):
    for number in range(1, 7):
        await servers.add(db, number << 22)
        await public_messages.add(db, "race", number, number, number << 22, 100 - number)

    async def given(feature, shard_ids):
        return [each.id for each in await public_messages.soonest(db, feature, 3, shard_ids, 9)]

    assert (await given("race", [1]), await given("race", [0, 2])) == ([4, 1], [6, 5, 3, 2])
    assert await given("relay", [0, 1, 2]) == []
    await servers.mark_left(db, 4 << 22, 50)
    assert await given("race", [1]) == [1]


async def test_a_back_off_outlasts_a_change_and_ends_with_a_success(db, kept):
    await public_messages.back_off(db, kept, Problem.REFUSED, 400)
    await public_messages.mark_changed(db, SUBJECT)
    failed = await public_messages.get(db, KEY)
    assert (failed.due_at, failed.failures, failed.problem) == (400, 1, Problem.REFUSED)
    await public_messages.rest(db, failed, 405, None, None)
    shown = await public_messages.get(db, KEY)
    assert (shown.due_at, shown.failures, shown.problem) == (None, 0, None)


async def test_a_move_clears_a_back_off_and_ignores_one_from_the_old_channel(db, kept):
    await public_messages.back_off(db, kept, Problem.REFUSED, 400)
    await public_messages.move(db, KEY, 11, 101)
    await public_messages.back_off(db, kept, Problem.REFUSED, 700)
    moved = await public_messages.get(db, KEY)
    assert (moved.channel_id, moved.due_at, moved.failures, moved.problem) == (11, 101, 0, None)
