import asyncio

import pytest

from bot.account import stats
from bot.coach import looking_back
from bot.core.refusals import Refusal
from bot.core.tables import Aid
from bot.daily import days, entry
from bot.games import closing
from bot.games.calendar import Period
from bot.games.finding import revealed_game
from bot.games.results import WIN_BONUS
from bot.play import dealing, moves, sharing
from oddeven.grading import Difficulty
from oddeven.moves import FLIP
from oddeven.position import Position
from oddeven.strategies import greedy, play_out
from storage import dailies
from storage.games import State
from tests.bot.club import DAY, OTHER_SERVER, SERVER, asked, said


@pytest.fixture
def ann(club):
    return club.visit(1)


async def streak(club, visit):
    streak = await club.streak(visit)
    return streak.length, streak.longest


async def test_everyone_in_a_server_gets_its_own_one_deal(club):
    visits = [club.visit(user) for user in (1, 2, 3)] + [
        club.visit(4, OTHER_SERVER),
        club.visit(5, 0),
    ]
    await asyncio.gather(*(entry.enter(club.app, visit) for visit in visits * 2))
    deals = [(await club.stored(visit)).game.deal for visit in visits]
    assert deals[0] == deals[1] == deals[2]
    assert len(set(deals)) == 3
    assert len(await club.db.run("SELECT id FROM games")) == 5


async def test_the_stored_line_wins_the_daily_at_par_and_greedy_loses(club):
    today = await days.open_today(club.app, SERVER)
    start = Position.dealt(await dailies.deal(club.db, today.id))
    line = await dailies.winning_line(club.db, today.id)
    assert (today.level, today.par) == (1, line.count(FLIP))
    assert start.after(line).table.score == 104 > start.after(play_out(start, greedy)).table.score


async def test_the_daily_is_one_attempt_without_undo_or_hints(club, ann):
    await entry.enter(club.app, ann)
    await moves.command(club.app, ann, FLIP)
    for aid, refusal in ((Aid.UNDO, "no undo"), (Aid.HINT, "no hints")):
        board = await moves.command(club.app, ann, aid)
        assert refusal in said(board)
        assert (board.revision, board.view.frame.hint) == (1, None)
    await club.resign(ann)
    await dealing.play(club.app, ann)
    again = await entry.enter(club.app, ann)
    assert (again.state, "one attempt" in said(again)) == (State.RESIGNED, True)


async def test_its_cards_are_secret_until_the_day_closes(club, ann):
    lost = await club.lose_daily(ann)
    assert (lost.code, lost.policy.can_undo) == (None, False)
    assert (await sharing.share(club.app, ann, lost.game_id)).board.code is None
    for attempt in (
        revealed_game(club.app, ann, None),
        looking_back.look_back(club.app, ann, lost.game_id, None),
        looking_back.replay(club.app, ann, lost.game_id, True, None, None),
        dealing.retry(club.app, ann, lost.game_id, lost.revision, 0, None),
    ):
        with pytest.raises(Refusal, match="secret until the day closes"):
            await attempt
    club.time += DAY
    assert (await revealed_game(club.app, ann, None)).code


async def test_rank_is_by_score_then_among_winners_by_cards_turned(club):
    for user in (1, 2, 3):
        await club.win_daily(club.visit(user))
    assert await club.db.run("SELECT 1 FROM attempts WHERE tie_break = turned AND turned > 0")
    await club.db.run("UPDATE attempts SET tie_break = tie_break - 1 WHERE user_id = 3")
    for user, score in ((4, 20), (5, 20), (6, 30)):
        await club.daily_until(club.visit(user), score)
        if user == 4:
            await moves.command(club.app, club.visit(user), FLIP)
        await club.resign(club.visit(user))
    expected = [(1, 3, 104), (2, 1, 104), (2, 2, 104), (4, 6, 30), (5, 4, 20), (5, 5, 20)]
    assert await club.table() == expected
    winner = await club.stored(club.visit(1))
    assert (await club.page(club.visit(1))).listing.own[0].turned == winner.game.moves.count(FLIP)


@pytest.mark.parametrize("closed_by", ["the hourly tidy", "nobody yet"])
async def test_an_unfinished_attempt_ranks_at_the_close_and_plays_on_unranked(club, ann, closed_by):
    rest = await club.daily_until(ann, 25)
    club.set_clock("2026-03-03T00:00Z")
    if closed_by == "the hourly tidy":
        await closing.close_overdue(club.app)
    assert (await club.play(ann, rest)).state is State.WON
    assert await club.table(date="yesterday") == [(1, 1, 25)]
    assert await club.table(Period.ALL) == [(1, 1, 25)]
    assert await streak(club, ann) == (0, 0)
    record = await stats.of_player(club.app, ann, 1)
    assert (record.overall.won_unaided, record.overall.won) == (
        0,
        1,
    )  # its cards were no longer secret


async def test_a_lost_daily_stays_lost_after_its_close(club, ann):
    await club.lose_daily(ann)
    club.time += DAY
    assert (await moves.command(club.app, ann, Aid.UNDO)).state is State.LOST


async def test_an_attempt_that_arrives_as_the_day_closes_gets_the_next_deal(club, ann, monkeypatch):
    deal_of = dailies.deal

    async def slowly(db, daily_id):
        club.set_clock("2026-03-03T00:00Z")
        return await deal_of(db, daily_id)

    monkeypatch.setattr(dailies, "deal", slowly)
    assert (await entry.enter(club.app, ann)).daily.day.isoformat() == "2026-03-03"
    assert await club.table(date="yesterday") == []


async def test_a_daily_is_shared_only_where_it_began(club, ann):
    won = await club.win_daily(ann)
    with pytest.raises(Refusal, match="where you began it"):
        await sharing.share(club.app, club.visit(1, OTHER_SERVER), won.game_id)


async def test_longer_periods_add_scores_and_a_bonus_for_each_win(club, ann):
    club.set_clock("2026-02-28T12:00Z")
    for _ in range(3):  # Saturday in February, then Sunday and Monday in March
        await club.win_daily(ann)
        club.time += DAY
    await club.daily_until(club.visit(2), 10)
    await club.resign(club.visit(2))
    win = 104 + WIN_BONUS
    assert await club.table(Period.WEEK) == [(1, 1, win), (2, 2, 10)]
    assert await club.table(Period.WEEK, "2026-03-01") == [(1, 1, 2 * win)]
    assert await club.table(Period.MONTH) == [(1, 1, 2 * win), (2, 2, 10)]
    assert await club.table(Period.ALL) == [(1, 1, 3 * win), (2, 2, 10)]
    assert await club.table(Period.ALL, server_id=OTHER_SERVER) == []


async def test_a_streak_is_consecutive_dailies_played_to_the_end_in_one_server(club, ann):
    await club.win_daily(ann)
    club.time += DAY
    await club.lose_daily(ann)
    club.time += DAY
    assert await streak(club, ann) == (2, 2)  # today is still to play
    assert await streak(club, club.visit(1, OTHER_SERVER)) == (0, 0)
    await club.daily_until(ann, 5)
    await club.resign(ann)
    club.time += DAY
    assert await streak(club, ann) == (0, 2)
    await club.lose_daily(ann)
    club.time += 2 * DAY  # a day on which nobody played
    await club.lose_daily(ann)
    assert await streak(club, ann) == (1, 2)


async def test_pages_always_hold_the_askers_own_row(club):
    for user in range(1, 13):
        await club.daily_until(club.visit(user), 20 - user)
        await club.resign(club.visit(user))
    first = await club.page(club.visit(12))
    assert (first.pages, len(first.listing.lines), first.listing.own[0].rank) == (2, 10, 12)
    last = await club.page(club.visit(1), number=99)
    assert (last.number, [line.rank for line in last.listing.lines]) == (2, [11, 12])
    assert last.listing.own[0].rank == 1


async def test_the_shared_daily_stores_and_shows_no_names(club):
    for user in (1, 2):
        await club.lose_daily(club.visit(user, 0))
    page = await club.page(club.visit(2, 0))
    assert [line.name for line in page.listing.lines + page.listing.own] == ["", "", ""]
    assert page.listing.own[0].rank == 1


async def test_a_day_closed_by_a_process_with_a_faster_clock_costs_no_game(club, ann):
    board = await dealing.play(club.app, ann)
    await closing.close(club.app, await days.open_today(club.app, SERVER))
    with pytest.raises(Refusal, match="just turning"):
        await entry.enter(club.app, ann)
    assert (await club.stored(ann)).id == board.game_id


async def test_leaving_the_daily_asks_and_ranks_it_at_its_score(club, ann):
    assert (await entry.enter(club.app, ann)).policy.is_competing
    question = await asked(dealing.new, club.app, ann, Difficulty.RANDOM)
    assert "ranks in today's daily at 0/104" in str(question)
    assert await club.table() == []
    await dealing.new(club.app, ann, Difficulty.RANDOM, question.consent)
    assert await club.table() == [(1, 1, 0)]
