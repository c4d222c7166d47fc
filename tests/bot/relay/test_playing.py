"""The relay's rules, on both databases."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.account import privacy
from bot.core.refusals import Refusal
from bot.core.tables import STALE
from bot.relay import endings, playing
from oddeven.choices import Choice
from oddeven.dead_games import is_proved_lost
from oddeven.grading import daily_deal
from oddeven.notation import write_deal
from oddeven.table import Status
from oddeven.three_steps import steps_take
from storage import admin_log, relays
from storage.games import State
from tests.bot.club import (
    ON_ONE_DATABASE,
    OTHER_SERVER,
    SERVER,
    asked,
    confirmed,
    tables_that_mention,
)
from tests.bot.interrupted import Interrupted
from tests.bot.relay.team import bring, choose, deal, play
from tests.seeding import shared

ANN = 123_456_789_012_345_678
HOUR = 3600


@pytest.fixture
def ann(club):
    return club.visit(ANN, name="Annabelle")


@pytest.fixture
def bob(club):
    return club.visit(2)


@pytest.fixture
async def relay(club):
    return await deal(club.db, SERVER)


async def test_the_three_steps_win_a_run_and_one_button_ends_it(club, ann, bob):
    relay = await bring(club.app, ann)
    for wins in (1, 2):
        relay = await play(club.app, (ann, bob), relay, steps_take)
        assert (relay.state, relay.wins) == (State.WON, wins)
        relay = await playing.deal_next(club.app, ann, relay.id)
    assert relay.wins == 2
    relay = await play(club.app, (ann, bob), relay, lambda _: True)
    assert (relay.state, relay.wins) == (State.LOST, 0)
    assert (await playing.deal_next(club.app, ann, relay.id)).wins == 0
    assert await club.stored(ann) is None


def test_a_relay_is_as_hard_as_friday_and_a_day_harder_for_each_win_up_to_sunday():
    assert [playing.level_after(wins) for wins in range(5)] == [5, 6, 7, 7, 7]


@pytest.mark.parametrize(("state", "level"), [("won", 7), ("lost", 5)])
@ON_ONE_DATABASE
async def test_the_next_relay_is_dealt_at_the_level_of_the_run(club, ann, relay, state, level):
    await club.db.run("UPDATE relays SET wins_before = 1, state = $1", state)
    following = await playing.deal_next(club.app, ann, relay.id)
    assert following.game.deal == shared(daily_deal, level).deal


async def test_a_relay_ends_at_the_first_table_that_is_proved_lost(club, ann, bob, relay):
    lost = await play(club.app, (ann, bob), relay, lambda table: False)
    assert (lost.state, lost.game.table.status) == (State.LOST, Status.PLAYING)
    assert is_proved_lost(lost.game.table)
    assert not is_proved_lost(lost.game.up_to(lost.last_choice).table)
    assert await playing.press(club.app, club.visit(3), lost.id, lost.revision, Choice.LEAVE) == (
        lost,
        STALE,
    )


async def test_a_busy_coach_fails_no_press_and_gives_the_credit_later(club, ann, bob, relay):
    pools = club.app.workers
    with pools.slow.job(ann.user_id), pools.slow.job(bob.user_id):
        won = await play(club.app, (ann, bob), relay, steps_take)
        await endings.credit(club.app, won, ann.user_id)
        assert endings.awaits_credit(await playing.load(club.app, ann, won.id))
        await endings.credit(club.app, won, None)
    credited = await playing.load(club.app, ann, won.id)
    assert not endings.awaits_credit(credited)
    assert credited.best_choice in credited.turns


async def test_nobody_chooses_twice_running_within_an_hour(club, ann, bob, relay):
    relay = await choose(club.app, ann, relay)
    club.time += HOUR - 1
    with pytest.raises(Refusal, match="You chose last"):
        await choose(club.app, ann, relay)
    club.time += 1
    for visit in ann, bob, ann:
        relay = await choose(club.app, visit, relay)
    assert [turn.user_id for turn in relay.turns.values()] == [ANN, ANN, 2, ANN]


async def test_of_presses_at_the_same_moment_one_acts_and_all_see_it(club, relay):
    presses = (
        playing.press(club.app, club.visit(n), relay.id, 0, list(Choice)[n % 2]) for n in range(8)
    )
    answers = await asyncio.gather(*presses)
    assert sum(news is not STALE for _, news in answers) == 1
    assert {(after.revision, len(after.turns)) for after, _ in answers} == {(1, 1)}
    assert len(await club.db.run("SELECT * FROM players")) == 1


@pytest.mark.parametrize("moment", [2, 3])
async def test_a_double_press_acts_once(club, ann, relay, moment):
    db = Interrupted(club.db, moment, lambda: choose(club.app, ann, relay))
    after, news = await playing.press(replace(club.app, db=db), ann, relay.id, 0, Choice.LEAVE)
    assert (after, news, after.revision) == (db.result, STALE, 1)


async def test_one_relay_is_dealt_however_many_ask_at_once(club, ann, bob):
    first, same = await asyncio.gather(bring(club.app, ann), bring(club.app, bob))
    assert first == same
    with pytest.raises(Refusal, match="already begun"):
        await playing.deal_next(club.app, ann, first.id)
    await confirmed(endings.reset, club.app, club.admin)
    deals = (playing.deal_next(club.app, visit, first.id) for visit in (ann, bob))
    answers = await asyncio.gather(*deals, return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in answers) == 1
    with pytest.raises(Refusal, match="already begun"):
        await playing.deal_next(club.app, ann, first.id)
    assert (await relays.latest(club.db, SERVER))[1] == 2


async def test_a_relay_is_its_own_servers_and_is_not_reviewed_while_it_is_played(club, ann, relay):
    with pytest.raises(Refusal, match="can't find"):
        await choose(club.app, club.visit(2, OTHER_SERVER), relay)
    with pytest.raises(Refusal, match="only once it is won or lost"):
        await endings.review(club.app, ann, relay.id, None)


async def test_a_channel_gets_three_copies_at_once_and_then_one_in_two_minutes(club, ann, relay):
    here, there = (replace(ann, channel_ids=frozenset({n})) for n in (5, 6))
    for allowed, rest in (3, 119), (0, 1), (1, 24 * HOUR), (3, 0):
        for _ in range(allowed):
            await bring(club.app, here)
        with pytest.raises(Refusal, match="just been posted"):
            await bring(club.app, here)
        await bring(club.app, there)
        club.time += rest


async def test_a_reset_asks_first_is_logged_and_saves_no_run(club, ann, relay):
    await club.db.run("UPDATE relays SET wins_before = 4")
    with pytest.raises(Refusal, match="Manage Server"):
        await endings.reset(club.app, ann, None)
    question = await asked(endings.reset, club.app, club.admin)
    assert "wins in a row (4) go back to 0" in str(question)
    await endings.reset(club.app, club.admin, question.consent)
    with pytest.raises(Refusal, match="No relay is being played"):
        await endings.reset(club.app, club.admin, question.consent)
    assert [each.action for each in await admin_log.recent(club.db, SERVER, 9)] == ["reset-relay"]
    assert (await choose(club.app, ann, relay)).game == relay.game
    following = await bring(club.app, ann)
    assert (following.number, following.wins) == (2, 0)


@pytest.mark.parametrize("damage", ["deal = 'AS'", "steps = 'r'", "state = 'x'"])
async def test_a_damaged_relay_makes_way_for_the_next(club, ann, relay, damage):
    await club.db.run(f"UPDATE relays SET {damage}")
    with pytest.raises(Refusal, match="can't find"):
        await choose(club.app, ann, relay)
    assert (await bring(club.app, ann)).number == 2


async def test_the_download_has_a_players_choices_and_no_card(club, ann, relay):
    await choose(club.app, ann, relay, Choice.TAKE)
    data = (await privacy.download(club.app, ann, send_ahead=None)).data
    assert [turn["choice"] for turn in json.loads(data)["relay_turns"]] == ["take"]
    assert write_deal(relay.game.deal)[-20:].encode() not in data


async def test_deleting_keeps_no_id_and_buys_no_second_press(club, ann, bob, relay):
    relay = await choose(club.app, ann, await choose(club.app, bob, relay))
    await confirmed(privacy.erase, club.app, ann)
    with pytest.raises(Refusal, match="no longer know who chose last"):
        await choose(club.app, ann, relay)
    assert await tables_that_mention(club, ANN, "Annabelle") == set()
    relay = await choose(club.app, ann, await choose(club.app, bob, relay))
    assert relay.revision == 4


@ON_ONE_DATABASE
async def test_a_newcomer_sits_out_a_deleted_choosers_turn_for_an_hour(club, ann, bob, relay):
    relay = await choose(club.app, ann, relay)
    await confirmed(privacy.erase, club.app, ann)
    club.time += HOUR - 1
    with pytest.raises(Refusal, match="no longer know who chose last"):
        await choose(club.app, bob, relay)
    club.time += 1
    assert (await choose(club.app, bob, relay)).revision == 2


async def test_someone_who_cannot_write_in_a_channel_changes_nothing_there(club, bob, relay):
    muted = replace(bob, may_post=False)
    for use_case, *more in (bring,), (choose, relay), (playing.deal_next, relay.id):
        with pytest.raises(Refusal, match="can't post in this channel"):
            await use_case(club.app, muted, *more)
