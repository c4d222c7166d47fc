"""A crowd plays on through an admin's reset, the day's close and a backup."""

import random
import sys

import pytest
import pytest_asyncio

from .boards import read_board
from .crowd import more_tables, playing
from .inspection import query
from .ledger import Ledger
from .players import Player
from .stage import SHARES_A_BOT
from .waiting import PATIENT

pytestmark = SHARES_A_BOT


@pytest.fixture
def ledger(stage):
    """An earlier test's answers may still be arriving, in its own server."""
    return Ledger(stage.loopback, stage.guild.channel)


@pytest_asyncio.fixture(loop_scope="module")
async def crowd(stage, ledger):
    """Each has begun the server's daily."""
    players = [
        Player(stage.person(f"Player {n}"), ledger, random.Random(n), wants_daily=True)
        for n in range(4)
    ]
    for player in players:
        await player.act()
    return players


async def test_a_reset_in_the_middle_of_play_ends_a_game_for_good(stage, ledger, crowd):
    ledger.servers_reset.add(stage.guild.id)
    async with playing(crowd):
        for player in crowd:
            await more_tables(ledger, 10)
            done = await stage.admin.slash("solitaire-admin reset", member=player.person)
            assert "has been cleared" in (await stage.admin.press(done, "Confirm")).text
        await more_tables(ledger, 20)
    states = stage.query(
        "SELECT state FROM games WHERE kind = 'daily' AND server_id = ?", stage.guild.id
    )
    assert states == [("reset",)] * len(crowd)
    assert ledger.discrepancies(stage.database) == []


async def test_the_close_ranks_games_in_play_once_and_lets_them_go_on(stage, ledger, crowd):
    attempts = """SELECT outcome, score FROM attempts JOIN dailies ON id = daily_id
        WHERE server_id = ? ORDER BY user_id"""
    async with playing(crowd):
        await more_tables(ledger, 20)
        stage.clock.to_next_noon()
        await stage.admin.slash("solitaire leaderboard")
        at_the_close = stage.query(attempts, stage.guild.id)
        await more_tables(ledger, 40)
    assert [outcome for outcome, _ in at_the_close] == ["unfinished"] * len(crowd)
    assert stage.query(attempts, stage.guild.id) == at_the_close
    assert any("unranked" in player.message.text for player in crowd)
    assert ledger.discrepancies(stage.database) == []


async def test_a_backup_in_the_middle_of_play_holds_all_shown_before_it(stage, ledger, crowd):
    copy = stage.loopback.folder / "copy.db"
    backup = stage.loopback.bot((sys.executable, "-m", "bot", "backup", copy))
    async with playing(crowd):
        await more_tables(ledger, 20)
        before = ledger.so_far()
        await backup.launch()
        assert await backup.exited(within=2 * PATIENT) == 0, backup.log
        await more_tables(ledger, 10)
    assert ledger.discrepancies(stage.database) == []
    assert before.discrepancies(copy) == []


@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        ("UPDATE games SET steps = '', revision = 0", "shown, and lost"),
        ("UPDATE games SET steps = 'f,f', revision = 2", "nobody asked"),
        ("UPDATE games SET steps = 'f f'", "not those asked for"),
        ("UPDATE games SET deal = substr(deal, 4) || ' ' || substr(deal, 1, 2)", "shown wrongly"),
        ("DELETE FROM games", "not stored"),
        ("INSERT INTO totals SELECT server_id, 'all', user_id, 0, 0, 1 FROM games", "totals"),
    ],
)
async def test_the_ledger_notices_a_database_that_is_wrong(stage, ledger, sabotage, complaint):
    board = await stage.ann.slash("solitaire play")
    ledger.ask(read_board(board), "f")
    await stage.ann.press(board, "Flip")
    copy = stage.loopback.folder / f"{stage.ann.id}.db"
    stage.query("VACUUM INTO ?", str(copy))
    assert ledger.discrepancies(copy) == []
    query(copy, f"{sabotage} WHERE user_id = ?", stage.ann.id)
    assert complaint in "\n".join(ledger.discrepancies(copy))
