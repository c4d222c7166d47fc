"""A button pressed twice acts once, wherever in the first press's work the second one lands."""

from dataclasses import replace
from itertools import count

import pytest

from bot.daily import entry
from bot.play import dealing, moves
from oddeven.grading import Difficulty
from oddeven.moves import FLIP
from oddeven.notation import write_deal
from tests.bot.club import asked, resign
from tests.bot.interrupted import Interrupted
from tests.recorded import LOST, WON


async def under_way(club, visit):
    await club.deal(visit, WON)
    return await moves.command(club.app, visit, FLIP)


async def lost(club, visit):
    await club.deal(visit, LOST)
    return await club.play(visit, LOST.moves)


async def play(club, visit):
    return lambda app: dealing.play(app, visit)


async def flip(club, visit):
    board = await under_way(club, visit)
    return lambda app: moves.press(app, visit, board.game_id, board.revision, FLIP)


async def daily(club, visit):
    return lambda app: entry.enter(app, visit)


async def daily_during_a_game(club, visit):
    await under_way(club, visit)
    return await daily(club, visit)


async def new_game(club, visit):
    board = await lost(club, visit)
    return lambda app: dealing.again(app, visit, board.game_id, None)


async def play_this_deal(club, visit):
    code = await dealing.code_for(club.app, write_deal(WON.deal))
    return lambda app: dealing.chosen(app, visit, code, None)


async def retry_from_here(club, visit):
    board = await lost(club, visit)
    return lambda app: dealing.retry(app, visit, board.game_id, board.revision, 5, None)


def confirm(use_case, *arguments):
    async def set_up(club, visit):
        await under_way(club, visit)
        question = await asked(use_case, club.app, visit, *arguments)
        return lambda app: use_case(app, visit, *arguments, question.consent)

    return pytest.param(set_up, id=f"confirm_{use_case.__name__}")


@pytest.mark.parametrize(
    "set_up",
    [
        play,
        flip,
        daily,
        new_game,
        play_this_deal,
        retry_from_here,
        daily_during_a_game,
        confirm(dealing.new, Difficulty.RANDOM),
        confirm(resign),
    ],
)
async def test_both_presses_show_the_table_that_the_first_to_finish_made(club, set_up):
    for moment in count(1):
        visit = club.visit(moment)
        press = await set_up(club, visit)
        db = Interrupted(club.db, moment, lambda: press(club.app))  # noqa: B023
        slower = await press(replace(club.app, db=db))
        if db.result is None:
            break
        stored = await club.stored(visit)
        for board in (db.result, slower):
            assert (board.game_id, board.revision) == (stored.id, stored.revision), moment
    assert moment > 2
