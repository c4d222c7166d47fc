"""The use cases of a race, on both databases."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.account import privacy
from bot.admin import resetting
from bot.core.refusals import Refusal
from bot.core.tables import STALE, Aid
from bot.race import opening, running, standings
from bot.race.running import RaceBoard
from oddeven.choices import Choice
from oddeven.practice.puzzles import new_puzzle
from oddeven.practice.racing import GRADES
from storage import races
from storage.servers import NO_SERVER
from tests.bot.club import DAY, ON_ONE_DATABASE, OTHER_SERVER, SERVER, confirmed
from tests.bot.race.runs import opened, run
from tests.seeding import shared


async def order(club, race_id):
    view = await standings.look(club.app, SERVER, race_id)
    return [(r.place, r.run.user_id, r.run.time_ms // 1000) for r in view.racers]


async def test_the_order_is_by_puzzles_and_then_by_discords_time_and_the_win_outlasts_it(club):
    race_id = await opened(club, club.visit(1))
    await run(club, club.visit(1), race_id, "11100", 5)
    await run(club, club.visit(2), race_id, "01111", 30)
    await run(club, club.visit(3), race_id, "1111")
    club.time += DAY - 1
    await run(club, club.visit(4), race_id, "11011", 20)
    assert await order(club, race_id) == [(1, 4, 100), (2, 2, 150), (3, 3, 300), (4, 1, 25)]
    assert await races.totals(club.db, 4) == (1, 0)
    club.time += 60
    late = await running.go(club.app, club.visit(5), race_id, club.time * 1000)
    assert (late.run, late.view.race.has_ended) == (None, True)
    await races.delete(club.db, race_id)
    assert [await races.totals(club.db, user) for user in (4, 2, 5)] == [(1, 1), (1, 0), (0, 0)]
    assert [await club.db.run(f"SELECT 1 FROM {t}") for t in ("games", "learners")] == [[], []]


async def test_a_run_ends_five_minutes_after_its_go_and_one_alone_is_no_win(club):
    ann = club.visit(1)
    race_id = await opened(club, ann)
    club.time += DAY - 1
    board = await run(club, ann, race_id, "1")
    club.time += 300
    assert not (await standings.look(club.app, SERVER, race_id)).race.has_ended
    pressed = race_id, board.run.revision, Choice.LEAVE, club.time * 1000 + 1
    assert (await running.press(club.app, ann, *pressed)).run == board.run
    club.time += 10
    view = await standings.look(club.app, SERVER, race_id)
    assert (view.race.has_ended, view.winners) == (True, [])
    assert await races.totals(club.db, 1) == (1, 0)


async def test_presses_at_once_act_once_and_only_take_and_leave_do(club):
    ann, now = club.visit(1), club.time * 1000
    race_id = await opened(club, ann)
    boards = await asyncio.gather(*(running.go(club.app, ann, race_id, now + n) for n in range(4)))
    assert len({board.run for board in boards}) == 1
    for aid in Aid:
        assert (await running.press(club.app, ann, race_id, 0, aid, now)).view.news is STALE
    pressed = [running.press(club.app, ann, race_id, 0, c, now) for c in [*Choice, *Choice]]
    boards = await asyncio.gather(*pressed)
    assert sum(not board.view.news.did_nothing for board in boards) == 1
    assert (await races.run_of(club.db, race_id, 1)).revision == 1
    assert await races.totals(club.db, 1) == (1, 0)
    with pytest.raises(Refusal, match="no run"):
        await running.press(club.app, club.visit(2), race_id, 1, Choice.LEAVE, now)
    with pytest.raises(Refusal, match="no longer have"):
        await running.go(club.app, club.visit(2, OTHER_SERVER), race_id, now)


async def test_a_duel_is_for_two_and_keeps_its_answers_until_both_have_run(club):
    ann, bob, cat = map(club.visit, (1, 2, 3))
    race_id = await opened(club, ann, rival=2)
    with pytest.raises(Refusal, match="two others"):
        await running.go(club.app, cat, race_id, club.time * 1000)
    await run(club, ann, race_id, "10110")
    await run(club, bob, race_id, "11")
    with pytest.raises(Refusal, match="stay secret"):
        await running.missed(club.app, ann, race_id, 0)
    await run(club, bob, race_id, "11111")
    await asyncio.gather(*(standings.look(club.app, SERVER, race_id) for _ in range(3)))
    assert await races.totals(club.db, 2) == (1, 1)
    count = (await running.missed(club.app, ann, race_id, 0)).pages
    pages = [await running.missed(club.app, ann, race_id, page) for page in range(count)]
    assert [page.puzzle_number for page in pages if page.miss] == [2, 5]
    assert {page.puzzle_number for page in pages} == {2, 5}
    assert (await running.missed(club.app, cat, race_id, 999)).puzzle_number == 5
    with pytest.raises(Refusal, match="two others"):
        await opening.rival_in(club.app, cat, race_id)
    assert await opening.rival_in(club.app, bob, race_id) == 1
    await opened(club, bob, rival=1, rematch_of=race_id)
    with pytest.raises(opening.AlreadyOpen):
        await opened(club, ann, rival=2, rematch_of=race_id)


async def test_a_hidden_member_may_run_but_is_neither_shown_nor_a_winner(club):
    race_id = await opened(club, club.visit(1))
    await resetting.set_excluded(club.app, club.admin, 1, True)
    for user, marks in ((1, "11111"), (2, "10000"), (3, "00000")):
        await run(club, club.visit(user), race_id, marks)
    with pytest.raises(Refusal, match="hidden by an admin"):
        await opened(club, club.visit(2), rival=1)
    club.time += 2 * DAY
    assert await order(club, race_id) == [(1, 2, 50), (2, 3, 50)]
    assert [(await races.totals(club.db, user)).wins for user in (1, 2, 3)] == [0, 1, 0]


async def test_a_member_cannot_flood_the_channel_or_a_rival(club, monkeypatch):
    monkeypatch.setattr(opening, "GRADES", ())
    ann = club.visit(1)
    for visit, rival, why in (
        (club.visit(1, NO_SERVER), None, "needs a server"),
        (replace(ann, may_post=False), None, "can't post"),
        (ann, 1, "two members"),
    ):
        with pytest.raises(Refusal, match=why):
            await opened(club, visit, rival=rival)
    await opened(club, ann, rival=2)
    with pytest.raises(Refusal, match="another race"):
        await opened(club, club.visit(1, OTHER_SERVER))
    for _ in range(7):
        club.time += 60
        with pytest.raises(opening.AlreadyOpen):
            await opened(club, ann, rival=2)
        await opened(club, ann)
    club.time += 600
    with pytest.raises(Refusal, match="another race"):
        await opened(club, ann)
    club.time += 3000
    await opened(club, ann)


async def test_the_download_holds_no_card_and_deleting_gives_no_second_run(club):
    ann = club.visit(1)
    race_id = await opened(club, ann)
    assert isinstance(await run(club, ann, race_id, "10"), RaceBoard)
    data = (await privacy.download(club.app, ann, None)).data
    assert json.loads(data)["race_runs"][0]["marks"] == "10"
    assert b"AS" not in data
    await confirmed(privacy.erase, club.app, ann)
    with pytest.raises(Refusal, match="your one run"):
        await running.go(club.app, ann, race_id, club.time * 1000)
    club.time += 2 * DAY
    assert await order(club, race_id) == []
    for table in ("players", "race_seats", "race_runs", "race_totals"):
        assert not await club.db.run(f"SELECT 1 FROM {table}")


@pytest.mark.parametrize("how", ["deletes their data", "is hidden"])
async def test_an_ended_race_stands_with_its_winner_unnamed(club, how):
    ann, bob = club.visit(1), club.visit(2)
    race_id = await opened(club, ann, rival=2)
    await run(club, ann, race_id, "11000")
    await run(club, bob, race_id, "10000")
    if how == "is hidden":
        await resetting.set_excluded(club.app, club.admin, 1, True)
    else:
        await confirmed(privacy.erase, club.app, ann)
        assert not await club.db.run("SELECT 1 FROM race_seats WHERE user_id = 1")
    view = await standings.look(club.app, SERVER, race_id)
    assert [(r.place, r.name, r.run.solved) for r in view.racers] == [
        (1, "", 2),
        (2, "Player 2", 1),
    ]
    assert (view.winners, await races.totals(club.db, 2)) == (view.racers[:1], (1, 0))


async def test_a_member_who_is_included_after_the_end_takes_nobodys_win(club):
    race_id = await opened(club, club.visit(1))
    await resetting.set_excluded(club.app, club.admin, 1, True)
    for user, marks in ((1, "11111"), (2, "10000"), (3, "00000")):
        await run(club, club.visit(user), race_id, marks)
    await confirmed(standings.end_early, club.app, club.visit(1), race_id)
    await resetting.set_excluded(club.app, club.admin, 1, False)
    assert await order(club, race_id) == [(1, 2, 50), (2, 3, 50)]


async def test_only_its_opener_ends_a_race_and_only_while_nobody_runs(club):
    ann, bob = club.visit(1), club.visit(2)
    race_id = await opened(club, ann)
    await run(club, ann, race_id, "10000")
    await run(club, bob, race_id, "11")
    with pytest.raises(Refusal, match="still running"):
        await standings.end_early(club.app, ann, race_id, None)
    await run(club, bob, race_id, "11000")
    with pytest.raises(Refusal, match="whoever opened"):
        await standings.end_early(club.app, bob, race_id, None)
    await confirmed(standings.end_early, club.app, ann, race_id)
    assert await races.totals(club.db, 2) == (1, 1)
    assert (await running.go(club.app, club.visit(3), race_id, club.time * 1000)).run is None
    with pytest.raises(Refusal, match="another race"):  # ending one buys no next one sooner
        await opened(club, ann)


async def test_a_rematch_of_a_duel_that_only_one_ran_is_a_duel(club):
    race_id = await opened(club, club.visit(1), rival=2)
    await run(club, club.visit(1), race_id, "10000")
    club.time += 2 * DAY
    assert (await standings.look(club.app, SERVER, race_id)).race.has_ended
    assert [await opening.rival_in(club.app, club.visit(n), race_id) for n in (1, 2)] == [2, 1]


async def test_a_late_press_is_told_so_and_a_hidden_runner_has_their_time(club):
    ann = club.visit(1)
    race_id = await opened(club, ann)
    await resetting.set_excluded(club.app, club.admin, 1, True)
    board = await run(club, ann, race_id, "1")
    assert not (await running.result(club.app, ann, race_id, board.run.ends_ms)).is_out_of_time
    pressed = race_id, board.run.revision, Choice.LEAVE, board.run.ends_ms + 1
    assert "after your five minutes" in str((await running.press(club.app, ann, *pressed)).notes[0])


@ON_ONE_DATABASE
async def test_everyone_meets_the_same_five_puzzles_from_easy_to_hard(club):
    race_id = await opened(club, club.visit(1))
    made = sorted((shared(new_puzzle, grade) for grade in GRADES), key=lambda each: each.grade)
    for racer in club.visit(1), club.visit(2):
        boards = [await run(club, racer, race_id, "0" * missed) for missed in range(5)]
        assert [board.view.frame.table for board in boards] == [each.game.table for each in made]


@ON_ONE_DATABASE
async def test_a_latecomer_has_a_day_to_the_millisecond(club):
    race_id = await opened(club, club.visit(1))
    club.time += DAY
    assert (await running.go(club.app, club.visit(2), race_id, club.time * 1000 - 1)).run
    assert not (await running.go(club.app, club.visit(3), race_id, club.time * 1000)).run


@ON_ONE_DATABASE
async def test_a_member_opens_one_race_a_minute(club):
    await opened(club, club.visit(1))
    club.time += 59
    with pytest.raises(Refusal, match="another race"):
        await opened(club, club.visit(1))


async def test_a_duel_that_both_have_run_is_not_counted_against_its_opener(club):
    ann = club.visit(1)
    race_id = await opened(club, ann, rival=2)
    for racer in ann, club.visit(2):
        await run(club, racer, race_id, "00000")
    second = await opened(club, ann, rival=2)
    await run(club, ann, second, "00000")
    await confirmed(standings.end_early, club.app, ann, second)
    with pytest.raises(Refusal, match="another race"):
        await opened(club, ann, rival=2)


@pytest.mark.parametrize("last_duel", ["run", "ended"])
async def test_a_rival_can_be_challenged_again_once_the_last_duel_is_run_or_ended(club, last_duel):
    ann = club.visit(1)
    race_id = await opened(club, ann, rival=2)
    club.time += 60
    if last_duel == "run":
        await run(club, club.visit(2), race_id, "00000")
    else:
        await confirmed(standings.end_early, club.app, ann, race_id)
    assert await opened(club, ann, rival=2) != race_id


@ON_ONE_DATABASE
async def test_a_race_cannot_be_ended_under_a_hidden_runner(club):
    race_id = await opened(club, club.visit(1))
    await resetting.set_excluded(club.app, club.admin, 2, True)
    await run(club, club.visit(2), race_id, "")
    with pytest.raises(Refusal, match="still running"):
        await standings.end_early(club.app, club.visit(1), race_id, None)
