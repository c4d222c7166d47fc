"""What players were shown survives kill -9, and the ledger would notice if it did not."""

import random

from oddeven.notation import write_deal
from tests.loopback import until
from tests.recorded import WON

from .boards import read_board
from .inspection import query, revision_of
from .ledger import Ledger
from .ordeal import Ordeal
from .players import Player
from .tampering import LAUNCHER, Clock
from .waiting import PATIENT


async def test_a_game_is_won_by_buttons_across_a_kill(loopback):
    loopback.ack_window = PATIENT
    ann = loopback.person("Ann", loopback.add_guild().channel)
    bot = await loopback.bot(PRESS_LIMIT=0).start()
    board = await ann.slash("solitaire new", deal=write_deal(WON.deal))

    for number, move in enumerate(WON.moves):
        custom_id = read_board(board).actions[str(move)]
        if number == len(WON.moves) // 2:
            # The worst moment: the move is saved, and its picture never arrives.
            loopback.faults.next("delay", "callback", seconds=600)
            press = ann.press(board, custom_id=custom_id)
            await until(lambda: press.requests and revision_of(loopback.database, ann) > number)  # noqa: B023
            await bot.kill()
            await bot.start()
        board = await ann.press(board, custom_id=custom_id)
        assert read_board(board).revision in (number + 1, None)

    assert "104/104" in board.text
    assert {message.id for message in ann.seen} == {board.id}
    assert query(loopback.database, "SELECT state, revision FROM games") == [
        ("won", len(WON.moves))
    ]


async def test_the_ledger_notices_a_closed_daily_that_ends_unasked(loopback):
    loopback.ack_window = PATIENT
    ledger, clock, database = Ledger(loopback), Clock(loopback), loopback.database
    ann = Player(loopback.person("Ann", loopback.add_guild().channel), ledger, random.Random(1))
    await loopback.bot(LAUNCHER).start()
    for _ in range(2):
        await ann.act()
    for _ in range(2):
        clock.to_next_noon()
        ann.wants_daily = True
        await ann.act()
    assert ledger.discrepancies(database) == []
    daily = ledger.given_up.pop()
    assert ledger.discrepancies(database) == [f"game {daily}: it was resigned unasked"]


async def test_a_crowd_loses_nothing_to_kills_and_spoilt_requests(loopback):
    ordeal = Ordeal(loopback, players=8, seed=1, fault_rate=0.02, kills_a_day=2)
    outcome = await ordeal.run(kills=2)
    assert outcome.discrepancies == []
    assert (outcome.tables_shown > 50, outcome.restores) == (True, 1)
    assert sum(outcome.faults.values()) > 0
