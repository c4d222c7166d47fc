"""The daily costs nobody their game, and a game left with Finish on offer was won."""

from contextlib import suppress

import pytest

from bot.account import stats
from bot.admin import resetting
from bot.core.refusals import Refusal
from bot.core.tables import Aid
from bot.daily import entry
from bot.games import closing
from bot.games.calendar import Period
from bot.games.saving import save
from bot.play import dealing, moves
from oddeven import choices
from oddeven.game import Game
from oddeven.grading import Difficulty
from oddeven.moves import FLIP
from storage import dailies, games, servers
from storage.games import State
from storage.revisions import ConflictError
from tests.bot.club import DAY, OTHER_SERVER, SERVER, asked, confirmed, resign, said
from tests.recorded import WON


@pytest.fixture
def ann(club):
    return club.visit(1)


@pytest.fixture
async def own(club, ann):
    """The board of her own game, one move in."""
    await club.deal(ann, WON)
    return await moves.command(club.app, ann, FLIP)


def until_finish(game):
    count = next(n for n in range(len(game.moves)) if choices.finish(game.up_to(n).position))
    return game.moves[:count]


async def daily_until_finish(club, visit):
    await entry.enter(club.app, visit)
    game = Game((await club.stored(visit)).game.deal, (await club.winning_line(visit),))
    return await club.play(visit, until_finish(game))


async def played_and_won(club, visit):
    record = await stats.of_player(club.app, visit, visit.user_id)
    return record.overall.played, record.overall.won


@pytest.mark.parametrize("ending", ["win_daily", "lose_daily", "resign"])
async def test_the_game_waits_for_the_daily_and_its_board_then_works(club, ann, own, ending):
    daily = await entry.enter(club.app, ann)
    assert "waits" in said(daily)
    meanwhile = await moves.press(club.app, ann, own.game_id, own.revision, FLIP)
    assert (meanwhile.game_id, meanwhile.table) == (daily.game_id, daily.table)
    ended = await getattr(club, ending)(ann)
    assert (ended.game_id, ended.result.has_other_game) == (daily.game_id, True)
    back = await moves.press(club.app, ann, own.game_id, own.revision, FLIP)
    assert (back.game_id, back.table.stock_size) == (own.game_id, 93)
    assert (await played_and_won(club, ann))[0] == 1


async def test_the_game_comes_back_after_a_daily_that_an_admin_or_damage_has_ended(club, ann, own):
    await entry.enter(club.app, ann)
    await confirmed(resetting.reset, club.app, club.admin, ann.user_id)
    back = await dealing.play(club.app, ann)
    assert (back.game_id, "ended your attempt" in said(back)) == (own.game_id, True)
    club.time += DAY
    await entry.enter(club.app, ann)
    await club.db.run("UPDATE games SET steps = 'oops' WHERE is_current = 1")
    assert (await dealing.play(club.app, ann)).table == own.table


async def test_two_servers_dailies_take_turns_and_cost_nothing(club, ann, own):
    elsewhere = club.visit(1, OTHER_SERVER)
    here, there = await entry.enter(club.app, ann), await entry.enter(club.app, elsewhere)
    assert (await entry.enter(club.app, ann)).game_id == here.game_id
    await club.win_daily(ann)
    assert (await dealing.play(club.app, ann)).game_id == there.game_id
    await club.win_daily(elsewhere)
    assert (await dealing.play(club.app, ann)).game_id == own.game_id
    assert await club.table() == await club.table(server_id=OTHER_SERVER) == [(1, 1, 104)]


async def test_a_new_game_in_the_daily_names_the_loss_of_the_one_that_waits(club, ann, own):
    await entry.enter(club.app, ann)
    question = await asked(dealing.new, club.app, ann, Difficulty.RANDOM)
    assert "The game that waits is abandoned too" in str(question)
    await dealing.new(club.app, ann, Difficulty.RANDOM, question.consent)
    assert await played_and_won(club, ann) == (2, 0)


async def test_reset_all_clears_the_games_that_wait_too(club, ann, own):
    await entry.enter(club.app, ann)
    assert await confirmed(resetting.reset_all, club.app, club.admin) == 2
    assert (await dealing.play(club.app, ann)).game_id != own.game_id


async def test_a_game_left_with_finish_on_offer_is_won_without_a_question(club, ann):
    for leave in (resign, lambda *who: dealing.new(*who[:2], Difficulty.RANDOM, None)):
        await club.deal(ann, WON)
        await club.play(ann, until_finish(WON))
        assert "counts as won" in said(await leave(club.app, ann, None))
    assert await played_and_won(club, ann) == (2, 2)


@pytest.mark.parametrize("who_notices", ["the bot", "the player"])
async def test_a_daily_that_closes_with_finish_on_offer_was_won(club, ann, own, who_notices):
    board = await daily_until_finish(club, ann)
    club.time += DAY
    if who_notices == "the bot":
        await closing.close_overdue(club.app, SERVER)
    ended = await moves.press(club.app, ann, board.game_id, board.revision, FLIP)
    assert (ended.state, ended.counts_for_rank) == (State.WON, True)
    (line,) = (await club.page(ann, date="yesterday")).listing.lines
    assert (line.points, line.turned) == (104, board.turned + board.view.finish.count(FLIP))
    assert await club.table(Period.ALL) == [(1, 1, 154)]
    assert (await club.streak(ann)).length == 1
    assert (await dealing.play(club.app, ann)).game_id == own.game_id


async def test_finish_in_the_daily_names_the_count_that_it_ends_on(world, bob):
    await bob.slash("daily")
    stored = await bob.stored()
    game = Game(stored.game.deal, (await dailies.winning_line(world.db, stored.daily.daily_id),))
    board = await bob.jump_to(game, len(until_finish(game)))
    label = board.button_for("finish").label
    await bob.press(board, label)
    assert label == f"Finish at {(await bob.stored()).game.cards_turned} turned"


async def test_no_command_lands_on_the_waiting_game_before_it_has_been_shown(club, ann, own):
    ended = await club.lose_daily(ann)
    for action in (Aid.UNDO, FLIP):
        assert (await moves.command(club.app, ann, action)).game_id == ended.game_id
    back = await dealing.play(club.app, ann)
    assert (back.game_id, back.revision) == (own.game_id, own.revision)


async def test_a_closed_daily_can_be_played_on_though_another_game_waits(club, ann, own):
    daily = await entry.enter(club.app, ann)
    club.time += DAY
    await asked(dealing.new, club.app, ann, Difficulty.RANDOM)  # and then Cancel
    assert (await dealing.play(club.app, ann)).game_id == daily.game_id
    played = await moves.command(club.app, ann, FLIP)
    assert (played.game_id, played.state, played.revision) == (daily.game_id, State.PLAYING, 1)


async def test_closed_dailies_do_not_pile_up_and_none_ends_unasked(club, ann, own):
    first = await entry.enter(club.app, ann)
    club.time += DAY
    question = await asked(entry.enter, club.app, ann)
    assert "counts as a loss, at 0/104" in str(question)
    assert (await club.stored(ann)).id == first.game_id
    second = await entry.enter(club.app, ann, question.consent)
    assert await games.under_way(club.db, ann.user_id) == [second.game_id, own.game_id]


@pytest.mark.parametrize("everyone", [False, True])
async def test_a_waiting_game_that_an_admin_resets_says_so_once(club, ann, own, everyone):
    await club.lose_daily(ann)
    if everyone:
        await confirmed(resetting.reset_all, club.app, club.admin)
    else:
        await resetting.reset(club.app, club.admin, ann.user_id)
    assert "An admin reset your waiting game" in said(await dealing.play(club.app, ann))
    assert "reset" not in said(await dealing.play(club.app, ann))


@pytest.mark.parametrize("minutes_late", [None, 2])
@pytest.mark.parametrize("power", ["reset", "reset-all", "reset-daily"])
async def test_no_reset_takes_a_win_that_was_on_offer(club, ann, power, minutes_late):
    await dealing.play(club.app, club.visit(2))
    await daily_until_finish(club, ann)
    if minutes_late:
        club.time += DAY // 2 + 60 * minutes_late
    with suppress(Refusal):  # after the close, there is nothing of hers to reset
        if power == "reset":
            await resetting.reset(club.app, club.admin, ann.user_id)
        elif power == "reset-all":
            await confirmed(resetting.reset_all, club.app, club.admin)
        elif minutes_late:
            await resetting.reset_daily(club.app, club.admin, ann.user_id)
        else:
            await confirmed(resetting.reset_daily, club.app, club.admin, ann.user_id)
    assert (await club.stored(ann)).state is State.WON
    assert await club.table(Period.ALL) == [(1, 1, 154)]
    assert ((await club.streak(ann)).length, (await servers.get(club.db, SERVER)).streak) == (1, 1)


async def test_a_finish_that_is_saved_just_after_the_close_still_wins(club, ann):
    board = await daily_until_finish(club, ann)
    stored = await club.stored(ann)
    club.time += DAY
    with pytest.raises(ConflictError):
        await save(club.app, stored, stored.game.take(board.view.finish), State.WON)
    await moves.press(club.app, ann, board.game_id, board.revision, Aid.FINISH)
    assert await club.table(Period.ALL) == [(1, 1, 154)]


async def test_a_closed_daily_with_finish_on_offer_makes_way_as_a_win(club, ann, own):
    await entry.enter(club.app, ann)
    game = Game((await club.stored(ann)).game.deal, (await club.winning_line(ann),))
    club.time += DAY
    late = await club.play(ann, until_finish(game))
    assert "counts as won" in said(await entry.enter(club.app, ann))
    assert (await games.by_id(club.db, late.game_id)).state is State.WON
