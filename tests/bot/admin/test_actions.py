import asyncio
from dataclasses import replace

import pytest

from bot.account import stats
from bot.admin import actions, resetting
from bot.core.refusals import Question, Refusal
from bot.core.tables import Aid
from bot.daily import days, entry
from bot.games import closing
from bot.games.calendar import Period
from bot.play import dealing, moves
from oddeven.moves import FLIP
from storage import role_grants, servers
from storage.games import State
from storage.role_grants import Grant, Holder, Purpose
from tests.bot.club import DAY, OTHER_SERVER, SERVER, asked, confirmed, resign, said
from tests.loopback import until

EVERY_POWER = [
    (actions.status,),
    (actions.setup, 5, "UTC"),
    (actions.switch_off,),
    (actions.limit_channels, [5]),
    (resetting.reset, 1),
    (resetting.reset_daily, 1),
    (resetting.reset_all, None),
    (resetting.reset_leaderboard, None),
    (resetting.set_excluded, 1, True),
]


@pytest.fixture
def ann(club):
    return club.visit(1)


async def test_every_power_needs_an_admin_in_a_server(club, ann):
    for power, *arguments in EVERY_POWER:
        with pytest.raises(Refusal, match="Manage Server"):
            await power(club.app, ann, *arguments)
        with pytest.raises(Refusal, match="only in a server"):
            await power(club.app, replace(club.admin, server_id=0), *arguments)


async def test_a_reset_counts_no_loss_and_the_member_is_told(club, ann):
    await dealing.play(club.app, ann)
    board = await moves.command(club.app, ann, FLIP)
    await resetting.reset(club.app, club.admin, 1)
    for action in (FLIP, Aid.UNDO):
        assert (await moves.press(club.app, ann, board.game_id, 1, action)).state is State.RESET
        assert (await moves.command(club.app, ann, action)).state is State.RESET
    assert "An admin reset" in said(await dealing.play(club.app, ann))
    assert "An admin reset" in said(await moves.press(club.app, ann, board.game_id, 1, FLIP))
    record = await stats.of_player(club.app, ann, 1)
    assert (record.resets, record.overall.played) == (1, 0)


async def test_a_press_that_races_a_reset_cannot_bring_the_game_back(club):
    for user in range(1, 9):
        visit = club.visit(user)
        board = await dealing.play(club.app, visit)
        race = [
            moves.press(club.app, visit, board.game_id, 0, FLIP),
            resetting.reset(club.app, club.admin, user),
        ]
        await asyncio.gather(*race[:: 1 if user % 2 else -1])
        assert (await club.stored(visit)).state is State.RESET


async def test_an_admins_power_ends_at_their_own_server(club):
    visits = [club.visit(1, OTHER_SERVER), club.visit(2, 0), club.visit(3)]
    await club.lose_daily(visits[0])
    await club.lose_daily(visits[2])
    for visit in visits:
        await dealing.play(club.app, visit)
    for user in (1, 2):
        with pytest.raises(Refusal, match="no game in progress that began in this server"):
            await resetting.reset(club.app, club.admin, user)
    with pytest.raises(Refusal, match="hasn't tried"):
        await resetting.reset_daily(club.app, club.admin, 1)
    await resetting.set_excluded(club.app, club.admin, 1, True)
    assert await confirmed(resetting.reset_all, club.app, club.admin) == 1
    assert await confirmed(resetting.reset_leaderboard, club.app, club.admin) == 1
    states = [(await club.stored(visit)).state for visit in visits]
    assert states == [State.PLAYING, State.PLAYING, State.RESET]
    assert len(await club.table(Period.ALL, server_id=OTHER_SERVER)) == 1


async def test_a_reset_ends_a_daily_at_its_score_and_only_reset_daily_gives_another(club, ann):
    await club.daily_until(ann, 12)
    await confirmed(resetting.reset, club.app, club.admin, 1)
    assert (await entry.enter(club.app, ann)).state is State.RESET
    await resetting.reset_daily(club.app, club.admin, 1)
    with pytest.raises(Refusal, match="already has a retry"):
        await resetting.reset_daily(club.app, club.admin, 1)
    assert (await club.win_daily(ann)).daily.is_retry
    assert await club.table() == [(1, 1, 12), (None, 1, 104)]
    assert await club.table(Period.ALL) == [(1, 1, 12)]
    assert (await stats.of_player(club.app, ann, 1)).overall.won_unaided == 0
    assert (await entry.enter(club.app, ann)).state is State.WON


async def test_reset_daily_ends_only_the_attempt_that_it_asked_about(club, ann):
    await club.daily_until(ann, 9)
    question = await asked(resetting.reset_daily, club.app, club.admin, 1)
    assert await club.table() == []
    await resetting.reset_daily(club.app, club.admin, 1, question.consent)
    with pytest.raises(Refusal, match="ended meanwhile"):
        await resetting.reset_daily(club.app, club.admin, 1, question.consent)
    assert (await entry.enter(club.app, ann)).table.score == 0
    assert await club.table() == [(1, 1, 9)]
    with pytest.raises(Question, match=r"have changed.*playing a retry"):
        await resetting.reset_daily(club.app, club.admin, 1, question.consent)


async def test_whatever_takes_the_champions_role_says_so(club, ann):
    await club.lose_daily(ann)
    assert "role" not in str(await asked(resetting.reset_leaderboard, club.app, club.admin))
    await role_grants.record(club.db, SERVER, Purpose.CHAMPION, Holder(5, 1), Grant.MADE)
    assert "lose their role" in str(await asked(resetting.reset_leaderboard, club.app, club.admin))
    assert await resetting.set_excluded(club.app, club.admin, 1, True)
    assert not await resetting.set_excluded(club.app, club.admin, 2, True)


async def test_reset_all_asks_again_if_the_set_has_changed(club, ann):
    await dealing.play(club.app, ann)
    question = await asked(resetting.reset_all, club.app, club.admin)
    assert "Games: **1**" in str(question)
    await dealing.play(club.app, club.visit(2))
    with pytest.raises(Question, match=r"have changed.*Games: \*\*2") as again:
        await resetting.reset_all(club.app, club.admin, question.consent)
    await moves.command(club.app, ann, FLIP)  # a move leaves the set as it was
    assert await resetting.reset_all(club.app, club.admin, again.value.consent) == 2


async def test_clearing_the_leaderboard_buys_no_second_attempt(club, ann):
    await club.lose_daily(ann)
    club.time += DAY
    await club.lose_daily(ann)
    await club.daily_until(club.visit(2), 7)
    assert await confirmed(resetting.reset_leaderboard, club.app, club.admin) == 2
    assert await club.table() == await club.table(date="yesterday") == []
    assert (await entry.enter(club.app, ann)).state is State.LOST
    await club.resign(club.visit(2))
    assert await club.table(Period.ALL) == [(1, 2, 7)]
    assert (await stats.of_player(club.app, ann, 1)).overall.played == 2


async def test_an_excluded_member_is_hidden_until_included(club, ann):
    await club.win_daily(ann)
    await club.daily_until(club.visit(2), 3)
    await club.resign(club.visit(2))
    await resetting.set_excluded(club.app, club.admin, 1, True)
    assert await club.table() == await club.table(Period.MONTH) == [(1, 2, 3)]
    assert (await club.page(ann)).asker_is_excluded
    await resetting.set_excluded(club.app, club.admin, 1, False)
    assert await club.table() == [(1, 1, 104), (2, 2, 3)]


async def test_what_was_done_is_recorded_with_who_and_when(club, ann):
    await dealing.play(club.app, ann)
    await actions.setup(club.app, club.admin, 5, "tokyo")
    await asked(resetting.reset_all, club.app, club.admin)
    club.time += 60
    await resetting.reset(club.app, club.admin, 1)
    log = (await actions.status(club.app, club.admin)).actions
    assert [(e.action, e.admin_id, e.member_id, e.done_at) for e in log] == [
        ("reset", 999, 1, club.time),
        ("setup #5 Asia/Tokyo", 999, None, club.time - 60),
    ]


@pytest.mark.parametrize("sweep", ["reset-all", "reset-leaderboard", "the close"])
async def test_a_result_and_a_sweep_of_the_server_take_turns(club, monkeypatch, sweep):
    await actions.setup(club.app, club.admin, 5, None)
    await club.lose_daily(club.visit(9))
    visits = [club.visit(user) for user in (1, 2, 3)]
    for visit in visits:
        await club.daily_until(visit, 5)
    consents = [(await asked(resign, club.app, visit)).consent for visit in visits]
    if sweep == "the close":
        sweeping = closing.close(club.app, await days.open_today(club.app, SERVER))
    else:
        power = resetting.reset_all if sweep == "reset-all" else resetting.reset_leaderboard
        sweeping = power(club.app, club.admin, (await asked(power, club.app, club.admin)).consent)
    lock, under_way = servers.lock, asyncio.Event()
    begin, queued = club.db.transaction, []

    async def dawdle(tx, server_id):
        """The sweep holds the server until every resignation has asked for its transaction."""
        await lock(tx, server_id)
        if not under_way.is_set():
            monkeypatch.setattr(club.db, "transaction", lambda: queued.append(1) or begin())
            under_way.set()
            await until(lambda: len(queued) >= len(visits))

    async def resign_meanwhile(visit, consent):
        await under_way.wait()
        await resign(club.app, visit, consent)

    monkeypatch.setattr(servers, "lock", dawdle)
    await asyncio.gather(sweeping, *map(resign_meanwhile, visits, consents))
    assert await club.table() == await club.table(Period.ALL)
    assert {1, 2, 3} <= {user for _, user, _ in await club.table()}
